# ---
# jupyter:
#   jupytext:
#     formats: ipynb,py:percent
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---
# %% [markdown]
# # The paper's tables and figures, run again
#
# The chapters tell each graph's story with a few methods. This appendix has everything else: every
# table of results of {cite:t}`menand2024` and its supplement with our runs beside the published
# numbers, the paper's figures redrawn, and our own complete table for each graph. It is for looking
# things up. {doc}`The scorecard <scorecard>` counts the agreements and explains the misses, and
# {doc}`the index <../book/paper-index>` finds an item by its number in the paper.
#
# :::{admonition} In this chapter
# :class: overview
# **You will learn** what the paper reports for any of its methods on any of its graphs, and what we
# got when we ran it again.
#
# **You need** {doc}`vcmpr` for the metrics, and {doc}`predictors` for the methods. No download.
#
# **It runs in** about 20 seconds, from recorded results.
# :::

# %% [markdown]
# ## How to read this page
#
# **The paper's tables.** A caption begins with this book's number, and then gives the paper's. Each
# cell holds three numbers, such as "0.66 / 0.72 / 0.68".
#
# 1. The first is the **published** value. A question mark means that it is doubtful in
#    our copy of the paper: it is hard to read, repeats another cell, or is at odds with its
#    neighbour.
# 2. The second is our run of the model from {term}`karateclub` {cite:p}`rozemberczki2020`, the
#    library that made eight of the paper's embeddings.
# 3. The third is our run of `lplib`'s own version of the method. For an embedding it often has
#    other defaults than the paper's, and so need not agree.
#
# A dash stands for a number that we do not have: the published cell is illegible, karateclub has no
# such model, or its run exceeded our limit of 10 minutes or 16 GB. Where the published value is
# illegible, the whole cell is one dash. On a narrow screen, the tables scroll sideways.
#
# Both of our numbers use the *published* {term}`protocol`, which imitates the authors' code, and
# embeddings use {term}`Hadamard scoring`. karateclub's models ran at one seed. `lplib`'s numbers
# are means over three seeds, or one on `amazon` and `dblp`. Its DeepWalk and Node2Vec have the same
# numbers, because at the paper's settings Node2Vec takes DeepWalk's walks.
#
# **The paper's figures.** The paper's curves are not available as numbers, so every curve here is
# from a run of ours, at seed 0 and under the published protocol. We draw karateclub's model where
# the paper used it, and `lplib`'s version of the heuristics, HOP-Rec, HPE and GraphSAGE. If we have
# no run of karateclub's model, its curve is missing, and the caption says so. Our HPE and GraphSAGE
# score well above the paper's on several graphs, as the tables show. A {term}`VCMPR plot` gives,
# for each value on its horizontal axis, the share of vertices whose {term}`VCMPR` is at least that
# value. In every panel a higher curve is better.
#
# **The entire graph.** The supplement repeats its measurements with nothing removed from a vertex's
# list, so that training edges count as hits too. We call this the {term}`scope` `all`. The authors'
# code has no such mode for the three heuristics, so in those tables their rows, and ours beside
# them, are for the test edges alone. In a column headed "@degree", each vertex's list is as long as
# its number of edges to be found.
#
# **Our tables.** The last table for each graph uses the *exact* protocol, in which every vertex
# with a test edge counts once. It has all of `lplib`'s recorded methods, at seed 0, with the best
# first. The two entries of {doc}`our challenge <challenge>` are not in the paper, and come last.
# For `amazon` and `dblp` their results are in that chapter alone. It also has three tuned
# recommenders, of which EASE has a higher VCMPR@10 than any method here on `ogbl-ddi`. Bold type
# marks the largest value in a column, even where its lead is within the noise.

# %% tags=["hide-input"]
from functools import cache

import pandas as pd

from lplib import plots
from lplib.experiments import is_recorded, published, recorded, results
from lplib.experiments.archive import RECORDS
from lplib.experiments.study import CELL, HEURISTICS, reruns, scorecard

paper = published().fillna({"k": ""})
ours = scorecard().set_index(CELL)[["karateclub", "lplib"]]
paper = paper.join(ours, on=CELL)
paper["head"] = list(map(plots.metric_label, paper.metric, paper.k))
shown = set()  # the rows of `paper` that some table has printed

KARATECLUB = ["deepwalk", "node2vec", "walklets", "role2vec"]
KARATECLUB += ["netmf", "grarep", "boostne", "randne"]
SAGES = ["graphsage_mean", "graphsage_pool", "graphsage_lstm"]
ORDER = [*HEURISTICS, *KARATECLUB, "hoprec", "hpe", *SAGES]
ENTRIES = ["reranker", "propagation"]
SECOND_K = {"sbm": 20, "blogcatalog": 50, "amazon": 20, "dblp": 20}
SECOND_K |= {"collab-2019": 20, "ogbl-ddi": 50, "bioplex": 50, "hi-ii-14": 50}
GRAPHS = [name for name in SECOND_K if name != "collab-2019"]
GAP = "\u2007–\u2007\u2008"  # a dash as wide as a number, to keep columns


def joined(*values):
    words = (GAP if pd.isna(value) else f"{value:.2f}" for value in values)
    return "\xa0/\xa0".join(words)


def paper_table(number, about, name, graphs=None):
    """A table of the paper, or its columns for some graphs, with our runs."""
    rows = paper[paper.table == number]
    if graphs:
        rows = rows[rows.dataset.isin(graphs)]
        rows = rows.assign(head=rows.dataset + ", " + rows["head"])
    shown.update(rows.index)
    cells = {}
    for row in rows.itertuples():
        text = f"{row.value:.2f}" + "?" * ("doubtful" in row.note)
        if row.dataset != "ogbl-collab":
            text += "\xa0/\xa0" + joined(row.karateclub, row.lplib)
        cells.setdefault(row.head, {})[row.method] = text
    table = pd.DataFrame(cells)
    table = table.reindex(
        [method for method in ORDER if method in table.index]
    )
    if not graphs:
        table = table[sorted(table, key=lambda head: "VCMPR" not in head)]
    key = "Each cell is published / karateclub / lplib."
    if set(rows.dataset) == {"ogbl-collab"}:
        key = "Published values only: we have not reproduced them."
    elif "ogbl-collab" in set(rows.dataset):
        key += " For `ogbl-collab` there is only the published value."
    caption = f"The paper's Table {number}: {about}. {key}"
    plots.table(table.rename(index=plots.label), caption, name)


def exact_table(graph, name):
    """Every recorded method of lplib on a graph, under the exact protocol."""
    k = SECOND_K[graph]
    rows = results(graph, k=[10, k, 50]).summary()
    vertices = int(rows.vertices[rows.metric == "vcmpr"].max())
    rows["head"] = list(map(plots.metric_label, rows.metric, rows.k))
    heads = ["VCMPR@10", f"VCMPR@{k}", "VCNDCG@10", "ROC-AUC", "PR-AUC"]
    table = rows.pivot(index="method", columns="head", values="value")
    table = table[[*heads, "Hits@50"]].sort_values(heads[0], ascending=False)
    entries = table.filter(ENTRIES, axis=0)
    table = pd.concat([table.drop(entries.index), entries])
    table.index = [
        plots.label(method) + " (challenge)" * (method in ENTRIES)
        for method in table.index
    ]
    plots.table(
        table.rename_axis(columns=None),
        f"`lplib`'s methods on `{graph}` under the exact protocol. The vertex "
        f"metrics are means over {vertices:,} vertices. The paper's embeddings "
        "use Hadamard scoring. The best value of each column is in bold.",
        name,
        best=list(table),
        digits=3,
    )


def models(graph):
    """Our nearest run to each of the paper's methods, and those we lack."""
    source = "ogbl-collab" if graph == "collab-2019" else graph
    used = set(paper.method[paper.dataset == source])
    names = ["karateclub/" * (m in KARATECLUB) + m for m in ORDER if m in used]
    ran = [name for name in names if is_recorded(graph, [name])]
    return ran, [name.split("/")[-1] for name in names if name not in ran]


@cache
def curves(graph, scope):
    ks, (ran, _) = [10, 20, 50, "degree"], models(graph)
    if scope == "all":  # the paper's code has no such mode for heuristics
        ran = [name for name in ran if name not in HEURISTICS]
    found = results(graph, ran, ks, protocol="published", scope=scope).curves()
    found["method"] = found.method.str.removeprefix("karateclub/")
    return found


def draw(panels, caption, name, columns=3, scope="test"):
    """A panel for each (graph, curve, k), and one legend for all."""
    rows = -(-len(panels) // columns)
    figure, grid = plots.canvas(
        columns, rows, figsize=(8, 1.1 + 2.35 * rows), squeeze=False
    )
    lines, graphs = {}, list(dict.fromkeys(panel[0] for panel in panels))
    for axes, (graph, curve, k) in zip(grid.flat, panels, strict=False):
        found = curves(graph, scope)
        found = found[
            (found.curve == curve) & (found.k.isna() | (found.k == k))
        ]
        steps = "default" if curve == "roc" else "steps-pre"
        for method, line in found.groupby("method"):
            look = plots.style(method) | {"linewidth": 1.2, "drawstyle": steps}
            (lines[method],) = axes.plot(line.x, line.y, **look)
        across, up = plots.metric_label(curve, k), "share of vertices"
        title = graph if len(graphs) > 1 else f"{across} plot"
        if curve == "roc":
            title = "ROC curve"
            across, up = "false-positive rate", "true-positive rate"
        else:
            across += " of at least"
        axes.set(title=title, xlabel=across, ylabel=up)
        axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
        axes.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    for axes in grid.flat[len(panels) :]:
        axes.remove()
    keys = [lines[method] for method in ORDER if method in lines]
    place = {"loc": "outside lower center", "ncols": 4, "handlelength": 3}
    figure.legend(handles=keys, frameon=False, fontsize=9, **place)
    alt = f"{len(panels)} panels, each with a curve for every method."
    caption += " The curves are our runs, under the published protocol."
    for graph in graphs:
        if lacking := ", ".join(map(plots.label, models(graph)[1])):
            caption += f" Missing on `{graph}`: {lacking}."
    plots.show(figure, caption, alt=alt, name=name)


def paper_figure(number, graph):
    """The paper's usual figure: ROC curves beside two VCMPR plots."""
    panels = [("roc", None), ("vcmpr", 10), ("vcmpr", SECOND_K[graph])]
    where = f"on `{graph}`"
    if graph == "collab-2019":
        where = "**on a stand-in**, `collab-2019`, and not on `ogbl-collab`"
    draw(
        [(graph, *panel) for panel in panels],
        f"The paper's Fig. {number}, redrawn {where}.",
        f"fig-paper-{number}",
    )


# %% [markdown]
# (paper-graphs)=
# ## The graphs
#
# The paper's Table 3 and Fig. 3 describe the graphs themselves, as does
# {doc}`the chapter on datasets <datasets>`. Here the published value is followed by our own count.
# {term}`Transitivity <transitivity>` is the share of the paths of two edges whose ends are joined.

# %% tags=["hide-input"]
as_published = pd.DataFrame(
    {
        "sbm": ["10K", "75K", "15", "0.29", "0.29", "105K"],
        "blogcatalog": ["10K", "333K", "64", "0.46", "0.09", "5.61M"],
        "amazon": ["334K", "925K", "5", "0.39", "0.21", "667K"],
        "dblp": ["317K", "1.04M", "6", "0.63", "0.31", "2.24M"],
        "ogbl-collab": ["235K", "1.28M", "9", "0.71", "0.34", "3.66M"],
        "ogbl-ddi": ["4.27K", "1.33M", "625", "0.63", "0.57", "27.3M"],
        "bioplex": ["11K", "56.6K", "10", "0.10", "0.06", "29.3K"],
        "hi-ii-14": ["4.3K", "14K", "6", "0.05", "0.03", "6.62K"],
    },
    ["vertices", "edges", "mean_degree", "mean_clustering"]
    + ["transitivity", "triangles"],
).T
statistics = recorded("graphs").loc[GRAPHS]


def short(value):
    """A count as the paper writes it, with K for thousand and M for million."""
    for size, unit in [(1e6, "M"), (1e3, "K")]:
        if value >= size:
            return f"{value / size:.3g}{unit}"
    return f"{value:.2f}" if value < 1 else f"{value:.1f}"


counted = statistics[as_published.columns].map(short)
counted = counted.reindex(as_published.index, fill_value="–")
plots.table(
    (as_published + "\xa0/\xa0" + counted).rename(
        columns=lambda head: head.replace("_", " ").capitalize()
    ),
    "The paper's Table 3: the graphs. Each cell is published / ours. K is a "
    "thousand and M a million.",
    "tab-paper-3",
)

# %% [markdown]
# Most of the small differences arise because the paper truncates where we round, and our `sbm` is
# another draw of the same random graph. Two are larger. Our copy of `hi-ii-14` has 13,350 edges
# once those from a vertex to itself are dropped, and `ogbl-ddi` has ten times as many triangles as
# are printed.

# %% tags=["remove-cell"]
assert statistics.edges["hi-ii-14"] == 13_350
assert round(statistics.triangles["ogbl-ddi"] / 27.3e6) == 10

# %% tags=["hide-input"]
points = statistics[["density", "mean_clustering"]].copy()
points.loc["ogbl-collab (published)"] = 2 * 1.28e6 / 235e3**2, 0.71
figure, axes = plots.canvas(height=3.2)
axes.plot(points.density, points.mean_clustering, "o")
for graph, point in points.iterrows():
    lift = {"bioplex": 2, "hi-ii-14": -5}.get(graph, -3)
    axes.annotate(graph, point, (7, lift), textcoords="offset points")
axes.set(xscale="log", xlim=(1e-5, 1), ylim=(0, 0.8))
axes.set_xlabel("density: the share of pairs that are edges")
axes.set_ylabel("mean clustering coefficient")
plots.show(
    figure,
    "The paper's Fig. 3, redrawn from our counts. The point for "
    "`ogbl-collab` is computed from the published Table 3.",
    alt="The two protein graphs have by far the lowest clustering, and "
    "ogbl-ddi by far the highest density.",
    name="fig-paper-3",
)

# %% [markdown]
# (paper-sbm)=
# ## The block model
#
# The graph `sbm` is a {term}`stochastic block model` {cite:p}`holland1983` with 200 groups of 50
# vertices. It is the only graph on which the paper runs GraRep. {doc}`Its chapter <sbm>` explains
# why so many methods stop at the same VCMPR.

# %% tags=["hide-input"]
paper_figure(7, "sbm")

# %% tags=["hide-input"]
paper_table(4, "the test edges of `sbm`", "tab-paper-4")

# %% tags=["hide-input"]
paper_table(16, "the entire graph of `sbm`", "tab-paper-16")

# %% tags=["hide-input"]
exact_table("sbm", "tab-paper-exact-sbm")

# %% [markdown]
# (paper-blogcatalog)=
# ## BlogCatalog
#
# BlogCatalog {cite:p}`tang2009` is a social network of bloggers, and the paper's leading example.
# {doc}`Its chapter <blogcatalog>` asks how much of a good score is popularity.

# %% tags=["hide-input"]
paper_figure(1, "blogcatalog")

# %% tags=["hide-input"]
paper_table(1, "the test edges of `blogcatalog`", "tab-paper-1")

# %% tags=["hide-input"]
paper_table(13, "the entire graph of `blogcatalog`", "tab-paper-13")

# %% tags=["hide-input"]
exact_table("blogcatalog", "tab-paper-exact-blogcatalog")

# %% [markdown]
# (paper-amazon)=
# ## Amazon
#
# In `amazon` {cite:p}`yang2015` an edge joins two products that are often bought together; see
# {doc}`its chapter <amazon>`. The graph is large, so several of karateclub's models exceeded our
# limits. Here and on `dblp`, our runs on the entire graph rank a sample of 10,000 vertices. Two
# rows of the paper's Table 14 are illegible in our copy, and are left out.

# %% tags=["hide-input"]
paper_figure(6, "amazon")

# %% tags=["hide-input"]
paper_table(6, "the test edges of `amazon`", "tab-paper-6")

# %% tags=["hide-input"]
paper_table(14, "the entire graph of `amazon`", "tab-paper-14")

# %% tags=["hide-input"]
exact_table("amazon", "tab-paper-exact-amazon")

# %% [markdown]
# (paper-dblp)=
# ## DBLP
#
# In `dblp` {cite:p}`yang2015` an edge joins two authors who have written a paper together; see
# {doc}`its chapter <dblp>`. Only two of karateclub's models finished within our limits, and
# `lplib`'s GraRep needs more memory than we had.

# %% tags=["hide-input"]
paper_figure(5, "dblp")

# %% tags=["hide-input"]
paper_table(5, "the test edges of `dblp`", "tab-paper-5")

# %% tags=["hide-input"]
paper_table(15, "the entire graph of `dblp`", "tab-paper-15")

# %% tags=["hide-input"]
exact_table("dblp", "tab-paper-exact-dblp")

# %% [markdown]
# (paper-collab)=
# ## Collab
#
# **We have not reproduced the paper's results on `ogbl-collab`** {cite:p}`hu2020`, because its
# edges up to 2017 were not available to us. The next two tables give the published values alone.
# So do its columns in the paper's Tables 10 to 12, under {ref}`paper-across`.

# %% tags=["hide-input"]
paper_table(2, "the test edges of `ogbl-collab`", "tab-paper-2")

# %% tags=["hide-input"]
paper_table(17, "the entire graph of `ogbl-collab`", "tab-paper-17")

# %% [markdown]
# Everything else in this section is on a stand-in, `collab-2019`, which trains on the benchmark's
# edges of 2018 and tests on those of 2019. With one year of history in place of many it is a much
# harder task, and its numbers cannot be compared with those above. {doc}`Its chapter <collab>`
# describes it.

# %% tags=["hide-input"]
paper_figure(2, "collab-2019")

# %% tags=["hide-input"]
runs = reruns().loc["collab-2019", "test"]
runs = runs.apply(lambda row: joined(row.karateclub, row.lplib), axis=1)
runs = runs.unstack(["metric", "k"]).loc[ORDER]
runs.columns = [plots.metric_label(*head) for head in runs]
plots.table(
    runs[["VCMPR@10", "ROC-AUC", "PR-AUC", "Hits@50"]]
    .rename(index=plots.label)
    .rename_axis(None),
    "The measurements of the paper's Table 2 on the stand-in, `collab-2019`, "
    "under the published protocol. Each cell is karateclub / lplib.",
    "tab-paper-stand-in",
)

# %% tags=["hide-input"]
exact_table("collab-2019", "tab-paper-exact-collab")

# %% [markdown]
# (paper-ddi)=
# ## Drug interactions
#
# The graph `ogbl-ddi` {cite:p}`hu2020,wishart2018` joins drugs that interact. It is the paper's
# one dense graph; see {doc}`its chapter <ddi>`. It comes with an official split, so our seeds
# change the training and not the test edges.

# %% tags=["hide-input"]
paper_figure(8, "ogbl-ddi")

# %% tags=["hide-input"]
paper_table(7, "the test edges of `ogbl-ddi`", "tab-paper-7")

# %% tags=["hide-input"]
paper_table(18, "the entire graph of `ogbl-ddi`", "tab-paper-18")

# %% tags=["hide-input"]
exact_table("ogbl-ddi", "tab-paper-exact-ddi")

# %% [markdown]
# (paper-proteins)=
# ## Proteins
#
# The paper has two graphs of interacting proteins, which {doc}`one chapter <proteins>` discusses
# together. The published BoostNE on both, and the published HOP-Rec on the second, look like runs
# that failed.
#
# ### BioPlex
#
# The first is `bioplex` {cite:p}`huttlin2017`.

# %% tags=["hide-input"]
paper_figure(9, "bioplex")

# %% tags=["hide-input"]
paper_table(8, "the test edges of `bioplex`", "tab-paper-8")

# %% tags=["hide-input"]
paper_table(19, "the entire graph of `bioplex`", "tab-paper-19")

# %% tags=["hide-input"]
exact_table("bioplex", "tab-paper-exact-bioplex")

# %% [markdown]
# ### HI-II-14
#
# The second is `hi-ii-14` {cite:p}`rolland2014`.

# %% tags=["hide-input"]
paper_figure(10, "hi-ii-14")

# %% tags=["hide-input"]
paper_table(9, "the test edges of `hi-ii-14`", "tab-paper-9")

# %% tags=["hide-input"]
paper_table(20, "the entire graph of `hi-ii-14`", "tab-paper-20")

# %% tags=["hide-input"]
exact_table("hi-ii-14", "tab-paper-exact-hi")

# %% [markdown]
# (paper-dot-products)=
# ## Dot products
#
# The paper's Fig. 4 looks inside DeepWalk, Walklets and Role2Vec on BlogCatalog. For each of 1,000
# vertices it divides the mean dot product of the vertex's test edges by that of its fifty best
# non-edges, and it finds that this ratio is below 1 for most vertices.
#
# That figure needs the vectors themselves, and our records hold only summaries. So **our version,
# {numref}`fig-dots-significance` in {doc}`the chapter on dot products <dot_products>`, is drawn on
# a stand-in**: a generated graph, with `lplib`'s models. It shows the same effect, but it is not a
# reproduction of the paper's figure. Run that chapter with `live = True` to draw it on BlogCatalog.
#
# (paper-across)=
# ## Across the graphs
#
# The supplement gathers four more measurements for all the graphs at once. We print each of its
# wide tables in two halves. Its figures also have panels for `ogbl-collab`, which we leave out.
#
# ### VCNDCG
#
# {term}`VCNDCG` gives more credit to a hit near the top of a list. The paper takes $k = 50$ on the
# two graphs of high degree, and $k = 10$ on the others.

# %% tags=["hide-input"]
draw(
    [
        (graph, "vcndcg", 50 if graph in ("blogcatalog", "ogbl-ddi") else 10)
        for graph in GRAPHS
    ],
    "The paper's Fig. 12, redrawn: the distribution of VCNDCG.",
    "fig-paper-12",
)

# %% tags=["hide-input"]
FIRST, REST = GRAPHS[:4], ["ogbl-collab", *GRAPHS[4:]]
paper_table(10, "mean VCNDCG, first half", "tab-paper-10", FIRST)

# %% tags=["hide-input"]
paper_table(10, "mean VCNDCG, second half", "tab-paper-10b", REST)

# %% [markdown]
# ### VCMPR beside Hits
#
# {term}`Hits@k` compares every test edge with one pool of negatives for the whole graph, so its
# $k$ has another meaning than that of VCMPR. Hits@k reproduces less well than the other metrics,
# for reasons that {doc}`the scorecard <scorecard>` examines.

# %% tags=["hide-input"]
paper_table(
    11, "VCMPR and Hits, first half", "tab-paper-11", ["sbm", "ogbl-collab"]
)

# %% tags=["hide-input"]
paper_table(
    11, "VCMPR and Hits, second half", "tab-paper-11b", ["ogbl-ddi", "bioplex"]
)

# %% [markdown]
# ### Lists as long as the degree
#
# Here $k$ differs from vertex to vertex. We follow the authors' code, in which it is the vertex's
# {term}`test degree`. {ref}`The corrections <corrections-code>` compare that with the paper's
# formula.

# %% tags=["hide-input"]
draw(
    [(graph, "vcmpr", "degree") for graph in GRAPHS],
    "The paper's Fig. 11, redrawn: VCMPR plots with lists as long as the "
    "test degree.",
    "fig-paper-11",
)

# %% tags=["hide-input"]
paper_table(12, "mean VCMPR@degree, first half", "tab-paper-12", FIRST)

# %% tags=["hide-input"]
paper_table(12, "mean VCMPR@degree, second half", "tab-paper-12b", REST)

# %% [markdown]
# ### The entire graph
#
# These are the distributions behind the paper's Tables 13 to 20, which are in the sections above.
# A training edge counts as a hit, so they mostly show how well an embedding remembers the graph
# that it was given. They leave out the heuristics.


# %% tags=["hide-input"]
def entire(graphs):
    return [(g, "vcmpr", k) for g in graphs for k in (10, SECOND_K[g])]


draw(
    entire(GRAPHS[:5]),
    "The paper's Fig. 13, redrawn: VCMPR plots on the entire graph.",
    "fig-paper-13",
    columns=2,
    scope="all",
)

# %% tags=["hide-input"]
draw(
    entire(GRAPHS[5:]),
    "The paper's Fig. 14, redrawn: the same for the two protein graphs.",
    "fig-paper-14",
    columns=2,
    scope="all",
)

# %% tags=["remove-cell"]
assert shown == set(paper.index), "a published cell is in no table"
assert len(set(models("dblp")[0]) - set(ORDER)) == 2
assert set(paper.dataset[paper.method == "grarep"]) == {"sbm"}
rival = pd.read_csv(RECORDS.with_name("leaderboard") / "runs.csv")
top_ten = "dataset == 'ogbl-ddi' and protocol == 'exact' and scope == 'test'"
top_ten += " and metric == 'vcmpr' and k == 10"
rival = rival.query("graph == 'ogbl-ddi' and method == 'ease'")[
    "vcmpr@10"
].item()
assert rival > results("ogbl-ddi").summary().query(top_ten).value.max()
assert paper.method[paper.table == 14].nunique() == 15 - 2
