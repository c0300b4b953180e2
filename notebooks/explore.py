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
# # Three figures to play with
#
# The other chapters choose their examples for you. Here you choose them. You can open up any one
# vertex's list, push an AUC towards 1 by hand, and look up any result that the book has recorded.
# The figures run in your browser, with a mouse or a finger.
#
# :::{admonition} In this chapter
# :class: overview
# **You will learn** how hits, misses and ties add up to a VCMPR, how far AUC and VCMPR can come
# apart, and how much the order of the methods depends on what is measured.
#
# **You need** {doc}`vcmpr`, and the charting library Altair if you run the notebook. No download.
#
# **It runs in** about 10 seconds.
# :::

# %% tags=["parameters"]
seed = 0
k = 5  # the length of the lists in the first figure
folder = ""  # your own records from `lplib reproduce`, or empty for the book's

# %% tags=["hide-input"]
import altair as alt
import networkx as nx
import numpy as np
import pandas as pd
from IPython.display import Markdown, display
from sklearn.metrics import roc_auc_score, roc_curve

import lplib
from lplib import plots
from lplib.experiments import recorded
from lplib.plots.styles import family

BLUE, ORANGE = plots.COLORS[:2]
at_defaults = (seed, k, folder) == (0, 5, "")


def show(chart, caption, alt, name):
    """Like `plots.show`. The site draws the chart, and needs no kernel."""
    size = {"type": "fit-x", "resize": True}
    chart = chart.properties(width="container", autosize=size)
    chart = chart.configure_view(stroke=None).configure_text(fontSize=13)
    chart = chart.configure_axis(
        labelFontSize=12,
        titleFontSize=13,
        titleFontWeight="normal",
        tickCount=5,
    )
    details = {"caption": caption, "alt": alt, "name": name}
    display(chart, metadata={"lplib": details | {"chart": chart.to_dict()}})
    display(Markdown(caption), metadata={"lplib": "caption"})


# %% [markdown]
# ## Hits, misses and ties
#
# Our first graph is a karate club of 34 people, whose friendships were recorded by
# {cite:t}`zachary1977`. We hide a fifth of its edges. Then {term}`Adamic-Adar`
# {cite:p}`adamic2003`, which scores a pair by a weighted count of its common neighbours, ranks all
# the {term}`candidates <candidate>` of every person.

# %%
club = lplib.load(nx.Graph(list(nx.karate_club_graph().edges)))
split = lplib.split(club, test_size=0.2, seed=seed)
lists = lplib.predict(split.train, "adamic_adar", k=33)  # the whole ranking

# %% [markdown]
# A {term}`hit` is a {term}`test edge` among a person's top $k$ candidates, and {term}`VCMPR` is the
# number of hits divided by the most that there could be. In so small a graph many candidates
# {term}`tie`, and a tied group may not fit into the places that are left. We then put the
# group in a random order, and count the hits that we expect. If 7 candidates tie for the last 3
# places, each has a chance of $3/7$ to be in the list, and a test edge among them counts as $3/7$
# of a hit. {numref}`fig-explore-lists` does this sum for whichever vertex you choose.

# %% tags=["hide-input"]
lists = lists.astype({"source": int, "target": int})
lists["hit"] = split.test.has_edges(lists[["source", "target"]].to_numpy())
tied = lists.groupby(["source", "score"])["rank"]
lists["first"], lists["size"] = tied.transform("min"), tied.transform("size")
lists["room"] = (k + 1 - lists["first"]).clip(0, lists["size"])
lists["chance"] = lists.room / lists["size"]
listed = lists[lists.room > 0]
hits = (lists.hit * lists.chance).groupby(lists.source).sum()
possible = np.minimum(k, split.test.degrees)


def working(vertex):
    """A row for each score that reaches the vertex's list, under the heads."""
    yield "place", "score", "who", "hits"
    for first, group in listed[listed.source == vertex].groupby("first"):
        size, room, found = len(group), group.room.iloc[0], group.hit.sum()
        who = ", ".join(map(str, sorted(group.target)))
        yield (
            f"{first}" if size == 1 else f"{first}–{first + size - 1}",
            f"{group.score.iloc[0]:.2f}",
            who if size < 5 else f"{size} are tied",
            f"{found} × {room}/{size}"
            if found and room < size
            else f"{found}",
        )


def verdict(vertex):
    count = split.test.degrees[vertex]
    if count == 0:
        return [f"Vertex {vertex} has no test edge,", "so it is not graded."]
    share = hits[vertex] / possible[vertex]
    return [
        f"Vertex {vertex} has {count} test edge{'s' if count > 1 else ''}.",
        f"VCMPR@{k} = hits / possible = {round(hits[vertex], 2):g} / "
        f"{possible[vertex]} = {share:.2f}",
    ]


# Across, the chart runs from 0 to 1. Down, it is measured in pixels.
places = np.array(list(nx.kamada_kawai_layout(club.to_networkx()).values()))
for _ in range(200):  # push apart the vertices that would crowd a phone
    places = (places - places.min(axis=0)) / np.ptp(places, axis=0)
    gaps = places[:, None] - places
    distances = np.linalg.norm(gaps, axis=2, keepdims=True) + 1e-9
    push = gaps / distances * np.maximum(0.16 - distances, 0)
    places += 0.3 * push.sum(axis=1)
places = (places - places.min(axis=0)) / np.ptp(places, axis=0)
places = places * [0.88, 310] + [0.06, 66]
people = pd.DataFrame(places, columns=["x", "y"]).assign(vertex=range(34))
verdicts = people.assign(x=0, y=10, text=people.vertex.map(verdict))
rings = people.iloc[listed.target].assign(
    vertex=listed.source.to_numpy(), sure=listed.chance.to_numpy() == 1
)
sums = pd.DataFrame(
    {"vertex": vertex, "x": x, "y": 418 + 20 * row, "text": text}
    for vertex in people.vertex
    for row, texts in enumerate(working(vertex))
    for x, text in zip([0, 0.18, 0.36, 0.76], texts, strict=True)
)

picked = alt.selection_point(
    "picked",
    fields=["vertex"],
    value=[{"vertex": 0}],
    bind=alt.binding_select(options=people.vertex.tolist(), name="vertex "),
    on="symbol:click",
    clear=False,
    toggle=False,
)


def lines(edges, **look):
    ends = places[edges].reshape(-1, 4)
    ends = pd.DataFrame(ends, columns=["x", "y", "x2", "y2"])
    chart = alt.Chart(ends.assign(vertex=edges[:, 0])).mark_rule(**look)
    return chart.encode(x2="x2", y2="y2")


def of_picked(rows):
    return alt.Chart(rows).transform_filter(picked)


hidden = np.vstack([split.test.edges, split.test.edges[:, ::-1]])
dashed = lines(hidden, color=ORANGE, strokeDash=[5, 3], strokeWidth=2.5)
disc = {"filled": True, "opacity": 1, "stroke": "#333333", "strokeWidth": 1}
fill = alt.condition(picked, alt.value("#f7c9a5"), alt.value("white"))
words = {"align": "left", "text": alt.expr("datum.text")}
layers = [
    lines(split.train.edges, color="#cccccc"),
    dashed.transform_filter(picked),
    of_picked(rings[rings.sure]).mark_circle(size=1100, color=BLUE, opacity=1),
    of_picked(rings[~rings.sure]).mark_point(
        size=950, color=BLUE, strokeDash=[3, 3], opacity=1
    ),
    alt.Chart(people)
    .mark_point(cursor="pointer", size=560, **disc)
    .encode(fill=fill)
    .add_params(picked),
    alt.Chart(people).mark_text(fontSize=12).encode(text="vertex"),
    of_picked(verdicts).mark_text(lineHeight=19, fontWeight="bold", **words),
    of_picked(sums[sums.y == 418]).mark_text(fontWeight="bold", **words),
    of_picked(sums[sums.y > 418]).mark_text(**words),
]
height = int(sums.y.max()) + 10
at = {
    "x": alt.X("x:Q", axis=None).scale(domain=[0, 1]),
    "y": alt.Y("y:Q", axis=None).scale(domain=[height, 0], nice=False),
}
show(
    alt.layer(*layers).encode(**at).properties(height=height),
    "Tap a vertex of the karate club, or choose it from the menu. Its test "
    f"edges are dashed. A solid ring marks a candidate that is in its top {k} "
    "under Adamic-Adar, and a broken ring one that ties for the last places. "
    "The rows below the graph add up the hits.",
    alt="The karate club's training graph, above the ranked list of the "
    "chosen vertex.",
    name="fig-explore-lists",
)

# %% tags=["remove-cell"]
graded = lplib.evaluate(split, "adamic_adar", k).per_vertex()
graded = graded.query("metric == 'vcmpr'").astype({"vertex": int})
assert np.allclose(graded.value, (hits / possible)[graded.vertex])
if at_defaults:
    wanted = lists[lists.hit].set_index(["source", "target"])
    assert wanted.loc[0].chance.to_dict() == {1: 1, 21: 0, 11: 0}
    assert wanted.loc[0].score[[11, 21]].max() == 0
    assert split.train.degrees[11] == 0 and wanted.chance[11, 0] == 5 / 33
    assert wanted.loc[1]["rank"].tolist() == [1]
    assert wanted.loc[20][["first", "size"]].values.tolist() == [[1, 9]]

# %% [markdown] tags=["at-defaults"]
# Try these vertices in turn.
#
# - **Vertex 0** has three test edges. The one to vertex 1 ends at a solid ring, and is a hit. The
#   other two lead to people with whom vertex 0 has no neighbour in common. They score 0, and are
#   missed. One hit out of a possible three gives 0.33.
# - **Vertex 1** has a single test edge, in first place. Its other four suggestions are wrong, and
#   still it gets 1, since no list could have held more hits.
# - **Vertex 20** has nine candidates tied for first place, and only five places to give them. Its
#   test edge is one of the nine, and so it gets $5/9$.
# - **Vertex 11** lost its only edge to the test set. The predictor knows nothing about it, and all
#   33 candidates tie at 0. Its grade of $5/33$ is what guessing would earn. Had we broken the tie
#   by the vertices' numbers, vertex 0 would have come first, and luck would have earned a 1.

# %% [markdown]
# ## AUC towards 1, with VCMPR at 0
#
# The second figure shows how the {term}`AUC` can rise while no list improves. Put $n$ vertices
# evenly round a circle, and score a pair by the dot product of its two points. The nearer two
# vertices are, the higher they score, so a vertex's top ten are those from 1 to 5 steps away on
# either side. Now join each vertex to those that are 6, 7 and 13 steps away, and let all of these
# be test edges. The nearest of them just miss the top ten, and since $6 + 7 = 13$ they form
# triangles, as friendships do. Every vertex sees the same thing, so we need to look at only one.


# %%
def view_from_a_vertex(n):
    """Which of the other vertices are its neighbours, and their scores."""
    steps = np.minimum(np.arange(1, n), np.arange(n - 1, 0, -1))
    return np.isin(steps, [6, 7, 13]), np.cos(2 * np.pi * steps / n)


is_edge, scores = view_from_a_vertex(1001)
top_ten = np.argsort(-scores)[:10]
print(f"The AUC is {roc_auc_score(is_edge, scores):.3f}.")
print(f"The top ten hold {is_edge[top_ten].sum()} hits.")

# %% [markdown]
# In {numref}`fig-explore-circle` you choose $n$. The slider sets its logarithm, and $n$ is then
# rounded to an odd number. Before you move the slider, guess how many vertices it takes to reach an
# AUC of 0.99.

# %% tags=["hide-input"]
curves, squares = [], []
for power in np.arange(10, 33) / 2:
    n = int(2**power) | 1
    is_edge, scores = view_from_a_vertex(n)
    ranked = is_edge[np.argsort(-scores)]
    auc, vcmpr = roc_auc_score(is_edge, scores), ranked[:10].sum() / 6
    assert list(np.flatnonzero(ranked) + 1) == [11, 12, 13, 14, 25, 26]
    assert np.isclose(auc, 1 - 40 / (3 * (n - 7)))
    assert (auc > 0.99) == (n > 1340)
    across, up, _ = roc_curve(is_edge, scores)
    reading = f"n = {n:,}: AUC = {auc:.4f}, VCMPR@10 = {vcmpr:.0f}"
    curves += [
        {"power": power, "x": x, "y": y, "reading": reading}
        for x, y in zip(across, up, strict=True)
    ]
    squares += [
        {"power": power, "x": (place + 0.5) / 28, "edge": edge}
        for place, edge in enumerate(ranked[:28])
    ]

slider = alt.binding_range(min=5, max=16, step=0.5, name="log₂ n ")
size = alt.param("size", 5, slider)
roc, strip = (
    alt.Chart(pd.DataFrame(rows).reset_index()).transform_filter(
        alt.datum.power == size
    )
    for rows in (curves, squares)
)
across = alt.X("x:Q", title="share of non-edges above a threshold")
up = alt.Y("y:Q", title="share of test edges above it", stack=None)
once = roc.transform_aggregate(groupby=["reading"])
shade = alt.condition("datum.edge", alt.value(ORANGE), alt.value("#cccccc"))
layers = [
    roc.mark_area(color=BLUE, opacity=0.15).encode(across, up),
    roc.mark_line(color=BLUE, strokeWidth=3).encode(across, up, order="index"),
    strip.mark_square(size=75, opacity=1, y=-26).encode(across, color=shade),
    once.mark_rule(y=-36).encode(x=alt.datum(0), x2=alt.datum(10 / 28)),
    once.mark_text(text="the top ten", align="left", y=-46).encode(
        x=alt.datum(0)
    ),
    once.mark_text(align="left", fontWeight="bold", x=-40, y=-74).encode(
        text="reading:N"
    ),
]
show(
    alt.layer(*layers).add_params(size).properties(height=280),
    "Drag the slider to add vertices to the circle. The squares are the first "
    "28 places of a vertex's list, with its six test edges in colour. Below "
    "them is the ROC curve, whose shaded area is the AUC.",
    alt="As the circle grows, the ROC curve moves into the top left corner. "
    "The list does not change, and has no test edge in its top ten.",
    name="fig-explore-circle",
)

# %% [markdown]
# Watch the squares as you drag: they never change. The same ten non-edges come first, and the test
# edges stay in places 11 to 14, 25 and 26. The slider only adds distant vertices to the far end of
# the list. Each of them is a non-edge that every test edge beats, and AUC counts each as a success.
# So the {term}`ROC curve` is squeezed into the corner, and the AUC climbs from below a half to
# above 0.99, which it passes at about 1,340 vertices. {doc}`triangle_embedding` turns this example
# into a theorem.
#
# ## Every recorded result
#
# The chapters on datasets each pick a few methods. The last figure has them all. It is drawn from
# one table, with a row for every number that `lplib reproduce` recorded.

# %%
table = recorded(folder=folder) if folder else recorded()
first_seed = table.seed.min()
table = table[(table.scope == "test") & (table.seed == first_seed)]

# %% [markdown]
# Two of the menus in {numref}`fig-explore-results` need a word. The {term}`protocol` says who is
# averaged: `exact` counts every vertex with a test edge once, and `published` follows the paper's
# code, which favours vertices with many test edges. The *scoring* says how an {term}`embedding`
# turns two vectors into a score: by the paper's trained classifier ({term}`Hadamard scoring`), or
# by a plain dot product. A method that has only one way to score appears under both.
#
# The {term}`reranker` and {term}`propagation` are our own predictors, from
# {doc}`the challenge <challenge>`. Their results on `amazon` and `dblp`, and those of their tuned
# rivals, are in that chapter and not in this figure. A name marked {term}`karateclub` is that
# library's implementation of the method, which is the one that the paper ran.

# %% tags=["hide-input"]
SCORINGS = {"hadamard": "Hadamard", "dot": "dot product", "own": "its own"}
ways = table.groupby(["dataset", "method"]).scoring.transform("nunique")
rows = table.assign(
    k=table.k.fillna("").astype(str),
    method=table.method.map(plots.label),
    metric=table.metric.map(plots.metric_label),
    scoring=table.scoring.replace(SCORINGS),
    only=(ways == 1).astype(int),
)
families = {plots.label(name): family(name) for name in table.method.unique()}
families = pd.DataFrame(families.items(), columns=["method", "family"])


def menu(name, options, value):
    options = list(options)
    choices = alt.binding_select(options=options, name=f"{name} ")
    value = value if value in options else options[0]
    return alt.param(f"{name}_menu", value, choices)


menus = [
    menu("dataset", sorted(rows.dataset.unique()), "blogcatalog"),
    menu("metric", rows.metric.unique(), "VCMPR"),
    menu("k", filter(None, rows.k.unique()), "10"),
    menu("protocol", rows.protocol.unique(), "exact"),
    menu("scoring", ["Hadamard", "dot product"], "Hadamard"),
    menu("methods", ["All", *sorted(families.family.unique())], "All"),
]
numbers = dict.fromkeys(["value", "low", "high", "vertices", "only"], "number")
columns = ["dataset", "protocol", "method", "metric", "k", "scoring", *numbers]
data = alt.InlineData(
    values=rows[columns].to_csv(index=False),
    format={"type": "csv", "parse": numbers},
)
chosen = (
    alt.Chart(data)
    .transform_filter(
        "datum.dataset == dataset_menu && datum.protocol == protocol_menu"
        " && datum.metric == metric_menu"
        " && (datum.k == k_menu || datum.k == '')"
        " && (datum.scoring == scoring_menu || datum.only)"
    )
    .transform_lookup("method", alt.LookupData(families, "method", ["family"]))
    .transform_filter("methods_menu == 'All' || datum.family == methods_menu")
    .transform_calculate(
        details="[datum.method + ': ' + format(datum.value, '.3f'),"
        " '95% interval ' + format(datum.low, '.3f')"
        " + ' to ' + format(datum.high, '.3f'),"
        " format(datum.vertices, ',') + ' vertices, '"
        " + datum.scoring + ' scoring']"
    )
)
followed = alt.selection_point(
    "followed",
    fields=["method"],
    value=[{"method": "Adamic-Adar"}],
    on="rect:click",
    clear=False,
    toggle=False,
    empty=False,
)
order = alt.EncodingSortField("value", "max", "descending")
bars = chosen.encode(y=alt.Y("method:N", title=None, sort=order))
value = alt.X("value:Q", title="value of the metric").scale(domain=[0, 1])
shade = alt.condition(followed, alt.value(ORANGE), alt.value(BLUE))
layers = [
    bars.mark_bar(opacity=0.5).encode(x=value, color=shade),
    bars.mark_rule(strokeWidth=2).encode(x="low:Q", x2="high:Q"),
    bars.mark_text(align="left", dx=4, fontSize=12)
    .encode(x="high:Q", text=alt.Text("value:Q", format=".3f"))
    .properties(name="values"),
    # A whole row takes the tap, with its name, since a bar may have no length.
    bars.mark_rect(opacity=0, cursor="pointer")
    .encode(x=alt.value(-130), x2=alt.value("width"))
    .add_params(followed),
    chosen.transform_filter(followed)
    .mark_text(align="left", x=-125, y=-54, lineHeight=17)
    .encode(text="details:N"),
]
show(
    alt.layer(*layers).add_params(*menus).properties(height=alt.Step(22)),
    f"The recorded results on the test edges, at seed {first_seed}. The short "
    "lines are 95% intervals. Tap a method to see its details, and to follow "
    "it as you change the menus. A method that is missing has no record here "
    "for that dataset. The AUCs ignore k, and Hits has no value at k = degree.",
    alt="A bar for each method, from the best down, on the chosen dataset and "
    "metric.",
    name="fig-explore-results",
)


# %% tags=["remove-cell"]
def bars_at(dataset, metric="VCMPR", scoring="Hadamard", protocol="exact"):
    view = rows[rows.k.isin(["10", ""]) & (rows.metric == metric)]
    view = view[(view.dataset == dataset) & (view.protocol == protocol)]
    view = view[(view.scoring == scoring) | (view.only == 1)]
    return view.set_index("method").value


if not folder:
    aucs, blogs = bars_at("blogcatalog", "ROC-AUC"), bars_at("blogcatalog")
    assert (aucs > 0.9).mean() > 0.5 and blogs.max() < 1 / 3
    assert (aucs.round(2)["Degree"], blogs.round(2)["Degree"]) == (0.95, 0.16)
    assert bars_at("amazon")["Degree"] < 0.01
    dots = bars_at("blogcatalog", scoring="dot product")
    assert list(blogs[["HPE", "HOP-Rec"]].round(2)) == [0.19, 0.22]
    assert list(dots[["HPE", "HOP-Rec"]].round(2)) == [0.02, 0.25]
    theirs = bars_at("blogcatalog", protocol="published")["Adamic-Adar"]
    assert (round(blogs["Adamic-Adar"], 2), round(theirs, 2)) == (0.18, 0.26)

# %% [markdown] tags=["at-defaults"]
# Here is a short tour. Each step starts from the figure as it first appears: VCMPR@10 on
# `blogcatalog`, with the `exact` protocol and Hadamard scoring.
#
# 1. **Change the metric** to ROC-AUC. More than half of the methods pass 0.9, although none reached
#    a third on VCMPR.
# 2. **Tap Degree**, which suggests the same popular vertices to everyone. It gets 0.16, not far
#    behind Adamic-Adar's 0.18. Now change the dataset to `amazon`, where it finds almost nothing.
# 3. **Tap HPE** {cite:p}`chen2016`, and change the scoring to the dot product. The same vectors
#    fall from 0.19 to 0.02, while those of HOP-Rec {cite:p}`yang2018` rise from 0.22 to 0.25. A
#    number belongs to an embedding and its scoring together.
# 4. **Tap Adamic-Adar**, and change the protocol to `published`. It moves from 0.18 to 0.26, with
#    no change to the predictor.

# %% [markdown]
# ## Takeaways
#
# - VCMPR grades something that you can look at: one vertex's short list. A test edge in a tie at
#   the end of the list counts as a fraction of a hit.
# - Adding easy non-edges drives AUC to 1, and leaves the top of every list as it was.
# - A claim that one method is best needs its dataset, its metric, its $k$, its scoring and its
#   protocol.

# %% [markdown]
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (predict).** On the circle, what is VCMPR@$k$ for $k$ = 12, 14 and 26? Does it depend
# on $n$?

# %% tags=["solution"]
is_edge, scores = view_from_a_vertex(1001)
found = np.cumsum(is_edge[np.argsort(-scores)])
for length in (12, 14, 26):
    print(f"VCMPR@{length} = {found[length - 1]}/6")

# %% [markdown] tags=["solution"]
# The list takes two vertices at each distance, so distances 6, 7 and 13 are complete at those
# lengths. The order, and so the VCMPR, is the same for every $n > 26$.

# %% [markdown] tags=["exercise"]
# **Exercise 2 (prove).** Show that, for odd $n > 26$, the AUC on the circle is
#
# $$
# 1 - \frac{40}{3(n - 7)}.
# $$

# %% [markdown] tags=["solution"]
# We count the non-edges that beat each test edge. A vertex has $n - 1$ candidates, of which 6 are
# test edges and $n - 7$ are non-edges. An edge of 6 or 7 steps is beaten by the 10 non-edges of 1
# to 5 steps. An edge of 13 steps is beaten by these, and by the 10 of 8 to 12 steps. No edge ties
# with a non-edge. So the share of contests that the edges lose is
#
# $$
# \frac{(10 + 10 + 20)/3}{n - 7} = \frac{40}{3(n - 7)}.
# $$

# %% [markdown] tags=["exercise"]
# **Exercise 3 (code).** Use `table` to find the method with the highest ROC-AUC on each dataset,
# under the `exact` protocol and with either scoring. How much VCMPR@10 would you lose by choosing
# that method, and not the one with the highest VCMPR@10?

# %% tags=["solution"]
exact = table[(table.protocol == "exact") & (table.k.isna() | (table.k == 10))]
wide = exact.pivot_table("value", ["dataset", "method", "scoring"], "metric")
by_auc = wide.loc[wide.groupby("dataset").roc_auc.idxmax()]
by_auc = by_auc.reset_index(["method", "scoring"])
choice = {
    "Highest VCMPR@10": wide.groupby("dataset").vcmpr.max(),
    "VCMPR@10 if chosen by AUC": by_auc.vcmpr,
    "Chosen by AUC": by_auc.method.map(plots.label),
}
plots.table(
    pd.DataFrame(choice).rename_axis("Dataset"),
    "The VCMPR@10 of the best method in these records, and of the one with "
    "the highest ROC-AUC, under the exact protocol.",
    name="tab-explore-choice",
)

# %% [markdown] tags=["solution"]
# The loss is the difference between the two columns of numbers in {numref}`tab-explore-choice`. The
# first of them is a little optimistic, since it picks its winner on the test edges.

# %% [markdown] tags=["solution", "at-defaults"]
# On most of the graphs the loss is below 0.1, but on `dblp` it is more than 0.2.

# %% tags=["solution", "remove-cell"]
if not folder:
    loss = choice["Highest VCMPR@10"] - by_auc.vcmpr
    assert loss["dblp"] > 0.2 and (loss < 0.1).mean() > 0.5

# %% [markdown]
# ## Further reading
#
# VCMPR is from {cite:t}`menand2024`, who also prove that a high AUC can go with a VCMPR of 0.
# {cite:t}`aiyappa2025` study why a predictor that looks only at degrees does so well in the usual
# test. {doc}`predictors` describes the methods of the last figure, apart from the two that
# {doc}`challenge` builds, and {doc}`datasets` describes its graphs.
