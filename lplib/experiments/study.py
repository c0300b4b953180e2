"""What the book's dataset chapters share: our results beside the paper's, as tables and figures."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from lplib import plots
from lplib.experiments.archive import RECORDS, Results, published, recorded, results
from lplib.metrics.measure import K
from lplib.predictors.registry import PEER

CELL = ["dataset", "scope", "method", "metric", "k"]
HEURISTICS = ["common_neighbors", "adamic_adar", "resource_allocation"]


@cache
def reruns(folder: Path = RECORDS) -> pd.DataFrame:
    """Means over seeds under the published protocol, with a column for each library."""
    runs = recorded(folder=folder).query("protocol == 'published'").fillna({"k": ""})
    runs = runs[runs.scoring != "dot"].astype({"k": str})  # the paper scores by its classifier
    side = np.where(runs.method.str.startswith(PEER), "karateclub", "lplib")
    runs = runs.assign(side=side, method=runs.method.str.removeprefix(PEER))
    return runs.pivot_table("value", CELL, "side").rename_axis(columns=None)


@cache
def scorecard() -> pd.DataFrame:
    """Each published cell once, beside lplib's and karateclub's means under the published protocol.

    ``control`` is lplib's model with a setting of the paper's program, where we tried one.
    A model that was not run has NaN.
    """
    paper = published().fillna({"k": ""}).drop_duplicates(CELL)
    # The paper's heuristics always rank test edges.
    scopes = paper.scope.mask(paper.note.str.contains("test edges only"), "test")
    keys = paper[CELL].assign(scope=scopes).astype({"k": str})
    controls = reruns(RECORDS.with_name("controls")).lplib.rename("control")
    controls = controls.rename(lambda label: label.partition("-")[0], level="method")
    ours = keys.join(reruns(), on=CELL).join(controls, on=CELL)
    table = paper.join(ours[["karateclub", "lplib", "control"]])
    table["doubtful"] = table.note.str.contains("doubtful")
    return table.rename(columns={"value": "published"}).reset_index(drop=True)


class Study:
    """One dataset at one seed. Results are read from the records, or else computed."""

    def __init__(
        self,
        dataset: str,
        methods: Sequence[str] = (),
        k: int = 10,
        seed: int = 0,
        protocol: str = "exact",
        second_k: int = 50,
        needs: Sequence[str] = ("adamic_adar",),
    ) -> None:
        """``needs`` are the methods that the chapter's text discusses. They join any choice."""
        self.methods = list(dict.fromkeys([*methods, *needs])) if methods else []
        self.dataset, self.k, self.second_k, self.protocol = dataset, k, second_k, protocol
        ks: list[K] = [k, second_k, "degree"]
        self._request = dataset, self.methods, ks, seed
        self.test = self.view(protocol, "test")

    def view(self, protocol: str, scope: str = "test") -> Results:
        """The same methods, measured another way."""
        return results(*self._request, protocol=protocol, scope=scope)

    @cached_property
    def entire(self) -> Results:
        return self.view(self.protocol, "all")

    def mean(self, method: str, metric: str = "vcmpr", k: K | None = None) -> float:
        """One number of the summary, by default at the study's k."""
        rows = self.test.summary()
        rows = rows[(rows.method == method) & (rows.metric == metric)]
        return rows.value[rows.k.isna() | (rows.k == (k or self.k))].item()

    def table(self) -> pd.DataFrame:
        """A row for each method, best first. The last column is for the entire graph."""
        first, second = self.k, self.second_k
        columns = [("roc_auc", None), ("pr_auc", None), ("hits", second), ("vcmpr", first)]
        columns += [("vcmpr", second), ("vcmpr", "degree"), ("vcndcg", first)]  # type: ignore[list-item]
        table = _wide(self.test.summary(), "value")
        table = table.reindex(columns=list(dict.fromkeys(plots.metric_label(*c) for c in columns)))
        main = plots.metric_label("vcmpr", first)
        table[f"{main}, entire graph"] = _wide(self.entire.summary(), "value")[main]
        table = table.sort_values(main, ascending=False).round(2)
        return table.rename(columns=lambda name: name.replace("@", " @"))  # so that heads wrap

    def show_curves(self, name: str) -> None:
        """ROC curves beside the VCMPR plots at both values of k."""
        wanted = [("roc", None), ("vcmpr", self.k), ("vcmpr", self.second_k)]
        plots.show(
            plots.panels(self.test.curves(), wanted),
            f"ROC curves and VCMPR plots of lplib's models on {self.dataset}. Higher is better.",
            "For each family of methods, an ROC curve and two VCMPR plots. The table below gives "
            "the area under each.",
            name,
        )

    def show_variants(self, name: str) -> None:
        """The paper's other views: PR curves, k = degree, VCNDCG and the entire graph."""
        entire = self.entire.curves().query("curve == 'vcmpr'").assign(curve="entire")
        wanted = [("pr", None), ("vcmpr", "degree"), ("vcndcg", self.k), ("entire", self.k)]
        plots.show(
            plots.panels(pd.concat([self.test.curves(), entire]), wanted),
            f"Four more views of {self.dataset}: precision against recall on sampled pairs, "
            "lists as long as the degree, VCNDCG, and VCMPR on the entire graph.",
            "For each family of methods, four curves. The table below gives the area under each.",
            name,
        )


def show_published(dataset: str, name: str) -> None:
    """The paper's ROC-AUC and VCMPR@10 on a dataset."""
    paper = published()
    paper = paper[(paper.dataset == dataset) & (paper.scope == "test") & (paper.table < 10)]
    plots.show(
        plots.auc_against_vcmpr(paper.assign(protocol="published"), k=10),
        f"The paper's Table {paper.table.iloc[0]}, as published: ROC-AUC and mean VCMPR@10 on "
        f"{dataset}, with the paper's models and protocol.",
        "For each predictor, a line from its VCMPR to its AUC. The table below has the values.",
        name,
    )


def show_redrawn(dataset: str, second_k: int, name: str) -> None:
    """The paper's kind of figure, from the recorded runs of its own models under its protocol."""
    ran = reruns().karateclub.dropna()[dataset].index.unique("method")
    models = [*HEURISTICS, *(PEER + ran)]
    curves = results(dataset, models, [10, second_k], protocol="published").curves()
    plots.show(
        plots.panels(curves, [("roc", None), ("vcmpr", 10), ("vcmpr", second_k)]),
        f"The paper's heuristics and karateclub's models, run again on {dataset} under the paper's "
        "protocol.",
        "ROC curves beside two VCMPR plots. The table above gives the areas under the first two.",
        name,
    )


def beside_published(dataset: str) -> pd.DataFrame:
    """ROC-AUC and VCMPR@10 as published, from karateclub's models run again, and from lplib's.

    On a graph that the paper does not have, the rows are the models of both libraries.
    """
    cells = scorecard()
    if dataset not in set(cells.dataset):
        cells = reruns().dropna().reset_index()
    cells = cells[(cells.dataset == dataset) & (cells.scope == "test")]
    sides = {
        side: _wide(cells, side) for side in ("published", "karateclub", "lplib") if side in cells
    }
    table = pd.concat(sides, axis=1).swaplevel(axis=1)[["ROC-AUC", "VCMPR@10"]]
    return table.dropna(axis=1, how="all").round(2)


def _wide(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    metrics = list(map(plots.metric_label, rows.metric, rows.k))
    values = rows[column].set_axis([rows.method.map(plots.label).to_list(), metrics])
    return values.unstack().reindex(values.index.unique(0))
