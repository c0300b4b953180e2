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
# # Recommending: users, items and directed edges
#
# {cite:t}`menand2024` argue for grading each vertex's list because that is how a recommender is
# used. Yet their graphs have one kind of vertex, and edges that run both ways. A real recommender
# usually offers *items* to *users*, or suggests whom to follow, and following need not be mutual.
#
# The field of recommender systems has its own metrics and its own benchmarks. How does
# {term}`VCMPR` relate to them? And when one model stands above another on a leaderboard, how much
# of that is due to the way in which they were measured?
#
# :::{admonition} In this chapter
# :class: overview
# **You will learn** to measure a recommender, to translate between VCMPR and the field's metrics,
# why sampling the negatives can reorder models, how to check a benchmark's split, and what changes
# when edges have a direction.
#
# **You need** {doc}`vcmpr` and {doc}`challenge`. No download.
#
# **It runs in** about 5 seconds, from recorded results. `k` may be 5, 10, 20, 50 or 100.
# :::

# %% tags=["parameters"]
k = 20

# %% tags=["hide-input"]
from importlib.resources import files

import numpy as np
import pandas as pd
from scipy.stats import hypergeom

import lplib
from lplib import plots


def record(run, table):
    folder = files("lplib.experiments") / "data" / "recommenders"
    return pd.read_csv(folder / run / f"{table}.csv")


def at_k(run, table="summary", column="value"):
    """A row for each method, and a column for each metric."""
    rows = record(run, table)
    rows = rows[rows.k.isna() | (rows.k == k)]
    return rows.pivot_table(column, "method", "metric", sort=False)


def leads(run, first, second, metric):
    """Whether the paired 95% interval puts one method above another."""
    low, high = (at_k(run, "paired", end)[metric] for end in ("low", "high"))
    if f"{first} - {second}" in low:
        return low[f"{first} - {second}"] > 0
    return high[f"{second} - {first}"] < 0


if k not in (5, 10, 20, 50, 100):
    raise lplib.InputError(
        "This chapter's records have k = 5, 10, 20, 50, 100."
    )
at_defaults = k == 20
titles = {
    "reranker": "Reranker",
    "graph_filter": "Graph filter",
    "l3": "L3",
    "als": "ALS",
    "bpr": "BPR",
    "degree": "Popularity",
}

# %% [markdown]
# ## A table of visits is a graph
#
# Six people have told an app which places they have visited. The people are the users, and the
# places are the items. We hold back four of the visits as {term}`test edges <test edge>`, and ask
# which places the app should suggest to Ann.

# %%
people = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
places = ["café", "park", "zoo", "museum", "pool", "gym", "bar"]
visits = np.array(
    [
        [1, 1, 0, 0, 0, 0, 0],
        [1, 1, 1, 1, 0, 0, 0],
        [1, 0, 1, 0, 1, 0, 0],
        [0, 1, 1, 1, 1, 0, 0],
        [1, 0, 0, 0, 0, 1, 0],
        [0, 0, 0, 0, 0, 1, 1],
    ]
)
test = [(0, 3), (0, 5), (2, 3), (4, 6)]  # (person, place)

# %% tags=["hide-input"]
figure, (grid, drawing) = plots.canvas(2, height=3.3)
known = {"color": plots.COLORS[0]}
held = {"color": plots.COLORS[1], "markerfacecolor": "none"}
grid.plot(*np.argwhere(visits).T[::-1], "o", ms=11, label="training", **known)
grid.plot(*np.transpose(test)[::-1], "o", ms=11, mew=2, label="test", **held)
grid.set_xticks(range(7), places, rotation=40)
grid.set_yticks(range(6), people)
grid.set(xlim=(-0.5, 6.5), ylim=(5.5, -0.5), title="As a table")
for person, place in np.argwhere(visits):
    drawing.plot([0, 1], [person + 0.5, place], lw=1.2, **known)
for person, place in test:
    drawing.plot([0, 1], [person + 0.5, place], "--", lw=1.5, **held)
for side, names in enumerate([people, places]):
    for row, name in enumerate(names):
        height = row + 0.5 * (1 - side)
        drawing.plot(side, height, "os"[side], color="#555555", ms=7)
        drawing.text(
            1.12 * side - 0.06,
            height,
            name,
            ha=["right", "left"][side],
            va="center",
        )
drawing.set(xlim=(-0.35, 1.45), ylim=(6.4, -0.4), title="As a graph")
drawing.set_axis_off()
figure.legend(loc="outside lower center", ncols=2)
plots.show(
    figure,
    "Visits of six people to seven places. Each mark in the table is an edge "
    "of the graph. The test edges are hollow on the left and dashed on the "
    "right.",
    alt="A table with a row for each person and a column for each place, "
    "beside a graph with people on the left and places on the right. Ann has "
    "training edges to the café and the park, and test edges to the museum "
    "and the gym.",
    name="fig-recommending-table",
)

# %% [markdown]
# {numref}`fig-recommending-table` shows that the table is a {term}`bipartite` graph: it has two
# sides, and every edge joins one side to the other. Two things change from the earlier chapters.
# Only the users get lists. And a user's {term}`candidates <candidate>` are only the items, less
# those that she has in training. A {term}`negative` is likewise a user and an item. If we let pairs
# of users count as negatives, a model would earn {term}`AUC` merely for knowing that Bo is not a
# place.
#
# Our usual baseline fails here. Ann's neighbours are places and the zoo's neighbours are people, so
# the two can have no {term}`common neighbours`. The shortest path between them has three edges:
# Ann went to the café, so did Bo, and Bo went to the zoo. We can count such paths with the table of
# training edges, `visits`, which we write $B$. The product $BB^\top$ counts the places that two
# people share. So $BB^\top B$ lets each person vote for his or her own places, once for each place
# shared with Ann.

# %%
scores = visits @ visits.T @ visits

for place in np.flatnonzero(visits[0] == 0):
    print(f"Paths from Ann to the {places[place]}: {scores[0, place]}")

# %% [markdown]
# Recommending by the choices of similar users is called *collaborative filtering*. The heuristic
# {term}`L3` {cite:p}`kovacs2019` counts these same paths, and discounts those that pass through a
# busy place or a busy person.
#
# (recommending-metrics)=
# ## The field's metrics
#
# With $k = 3$, Ann's list is the zoo, the museum and the pool. Her $r = 2$ test edges are the
# museum, in second position, and the gym, in fourth. So her list has $t = 1$ {term}`hit`. Papers on
# recommending grade such a list in four ways.
#
# - {term}`Precision <precision>` is $t/k$, which is $1/3$ for Ann.
# - {term}`Recall <recall>` is $t/r$, which is $1/2$.
# - NDCG gives a hit in position $s$ the gain $1/\log_2(s + 1)$, and divides by the gain of a
#   perfect list {cite:p}`jarvelin2002`. It is exactly our {term}`VCNDCG`. Ann gets $0.63 / (1 +
#   0.63) = 0.39$.
# - The mean reciprocal rank, or {term}`MRR`, has no $k$. Each test edge earns 1 divided by its
#   position. We use the *filtered* position, which leaves out the user's other test edges, so that
#   one right answer cannot push down another. The gym then moves up to third, and Ann gets the mean
#   of $1/2$ and $1/3$. (Some libraries count only a user's first hit, under the same name.)
#
# To check these with `lplib`, we say that the graph is bipartite and name the metrics. A
# `RowScorer` wraps any function that returns the scores of some users for all of the items.

# %%
small = lplib.Split(np.argwhere(visits), test, bipartite=True)
paths = lplib.RowScorer(lambda users: scores[users])
metrics = ["precision", "recall", "vcndcg", "mrr", "vcmpr"]

each = lplib.evaluate(small, paths, k=3, metrics=metrics).per_vertex()
for row in each.query("vertex == '0'").itertuples():
    print(f"Ann's {row.metric:10} {row.value:.2f}")

# %% tags=["remove-cell"]
assert list(scores[0, 2:]) == [4, 3, 2, 1, 0]
gain = 1 / np.log2(3)
assert np.allclose(
    each.query("vertex == '0'").value,
    [1 / 3, 1 / 2, gain / (1 + gain), 5 / 12, 1 / 2],
)

# %% [markdown]
# Her VCMPR is $t / \min(k, r)$, the larger of her precision and her recall. It *is* recall for
# every user with at most $k$ test edges. Whether mean VCMPR is close to mean recall therefore
# depends on the data, so we turn to a real table.
#
# ## Six recommenders on Gowalla
#
# Gowalla was an app in which people checked in at places {cite:p}`cho2011`. The version of
# {cite:t}`wang2019` has 29,858 users, 40,981 places and about a million edges. It comes with an
# official {term}`split`, on which later papers report recall and NDCG for lists of 20. We measure
# six models on it.
#
# - *Popularity* offers everybody the places with the most visitors. It is `lplib`'s `degree`, which
#   also multiplies each score by the user's own degree. That changes no list.
# - L3 counts paths, as above.
# - {term}`ALS` {cite:p}`hu2008` is an {term}`embedding`. It gives each user and each place a
#   vector, and fits their dot products to the table by weighted least squares.
# - {term}`BPR` {cite:p}`rendle2009` trains such vectors to score a visited place above a random
#   one.
# - The {term}`graph filter` smooths a user's row of the table over the graph. Like L3, it lets
#   similar users vote, but it mixes paths of many lengths. It is our implementation of ChebyCF
#   {cite:p}`kim2025`, with its authors' settings for Gowalla, and is the strongest rival to the
#   reranker that we have measured on this graph.
# - The {term}`reranker` of {doc}`the challenge <challenge>` shortlists 211 places for each user
#   (its default at this size), and orders them with a small neural network. Every other place gets
#   a lower score, which depends on little but the degrees of the user and the place.
#
# ALS and BPR come from the library `implicit`, with 128 dimensions. In ALS's least squares a
# visit has the weight of 40 that its authors suggest, where an empty cell has 1. We tuned neither,
# so the results say little about the best that these two methods can do. The experiment has the
# usual three steps. It takes minutes, so this page reads its results from files that ship with
# `lplib`.
#
# ```python
# graph = lplib.load("gowalla")
# split = lplib.split(graph)  # the official one
# methods = ["degree", "l3", "graph_filter", "reranker"]
# result = lplib.evaluate(split, methods, k=20, metrics=metrics)
# ```
#
# {doc}`The manual <../book/manual/recommenders>` shows how to add a model from `implicit`.

# %% tags=["hide-input"]
facts = record("gowalla-official", "facts").iloc[0]
official = at_k("gowalla-official").loc[list(titles)]
heads = {
    "vcmpr": "VCMPR",
    "recall": "Recall",
    "precision": "Precision",
    "vcndcg": "NDCG",
    "mrr": "MRR",
    "roc_auc": "AUC",
    "vcauc": "Per-vertex AUC",
}
how = (
    f"All {facts.tested:,} users are measured, each against all of their "
    "candidates, and ALS and BPR are scored by dot products."
)


def show(values, metrics, caption, name, titles=titles):
    table = values[metrics].rename(index=titles, columns=heads)
    table = table.rename_axis(index=None, columns=None)
    plots.table(table, caption, name=name, best=list(table), digits=3)


show(
    official,
    ["vcmpr", "recall", "precision", "vcndcg", "mrr"],
    f"Four metrics of lists of {k}, and MRR, on Gowalla's official split. "
    f"{how} The best value in each column is in bold.",
    "tab-recommending-metrics",
)

# %% [markdown] tags=["at-defaults"]
# In {numref}`tab-recommending-metrics`, VCMPR and recall differ by less than 0.005 for every model,
# because 95% of the users have at most 20 test edges. So on this benchmark the field already
# reports something very close to VCMPR. Precision is far lower, since the median user has only four
# test edges with which to fill a list of twenty.
#
# The reranker and the graph filter are well ahead of the rest. Which of the two is better depends
# on the metric. The reranker leads by 0.008 in VCMPR and in recall (the table's rounded cells may
# differ by 0.001 more), which is several times the margin of error of a *paired* 95% interval, one
# that is computed from each user's difference between the two models. In NDCG the two are tied:
# that interval includes 0. And MRR puts the filter first. MRR gives most of its credit to the first
# few positions. It is also a mean over the test edges, where the others are means over the users,
# so it gives more weight to the most active users.

# %% tags=["remove-cell"]
users = record("gowalla-official", "users")
test_degrees = np.repeat(users.test_degree, users.users)
assert (facts.sources, facts.targets) == (29_858, 40_981)
assert round(facts.edges, -5) == 1_000_000
assert round((test_degrees <= 20).mean(), 2) == 0.95
assert test_degrees.median() == 4
if at_defaults:
    assert (official.vcmpr - official.recall).between(0, 0.005).all()
    assert (official.precision < official.recall / 2).all()
    pair = ["reranker", "graph_filter"]
    lists = official[["vcmpr", "recall", "precision", "vcndcg", "mrr"]]
    assert (lists.loc[pair].min() > 1.1 * lists.drop(pair).max()).all()
    lead, least = (
        at_k("gowalla-official", "paired", end).loc[" - ".join(pair)]
        for end in ("value", "low")
    )
    for metric in ("vcmpr", "recall"):
        assert round(lead[metric], 3) == 0.008
        assert lead[metric] > 4 * (lead[metric] - least[metric])
    assert not leads("gowalla-official", *pair, "vcndcg")
    assert not leads("gowalla-official", *pair[::-1], "vcndcg")
    low, high = (at_k("gowalla-official", column=c) for c in ("low", "high"))
    assert low.mrr["graph_filter"] > high.mrr.drop("graph_filter").max()

# %% [markdown]
# (recommending-auc)=
# ## Does AUC flatter here too?
#
# The paper's finding was that a high AUC can go with poor lists.
# {numref}`tab-recommending-auc` puts the same question to our six recommenders, with both the
# usual AUC and the {term}`per-vertex AUC` of {cite:t}`zhao2024`, which compares each user's test
# edges only with her own candidates.

# %% tags=["hide-input"]
show(
    official,
    ["vcmpr", "roc_auc", "vcauc"],
    f"VCMPR@{k} beside AUC, on Gowalla's official split. {how} The best value "
    "in each column is in bold.",
    "tab-recommending-auc",
)

# %% [markdown] tags=["at-defaults"]
# The gap is here too. Four of the models have an AUC above 0.92, and none of those has a VCMPR@20
# above 0.2. AUC also gets the order wrong. It puts L3 first, although the graph filter makes better
# lists. And BPR has a slightly higher AUC than ALS, with little more than half of its VCMPR. That
# is less surprising once we notice that BPR is trained to put a visited place above a random one,
# which is just what AUC asks.
#
# The reranker has the highest VCMPR, and yet only popularity is below it in either kind of AUC. On
# average, just under half of a user's test edges are on her shortlist. The others are ranked among
# some 40,000 places by little more than their popularity. AUC cares a great deal whether such an
# edge is in position 1,000 or 20,000. To a user who sees twenty places, it makes no difference.

# %% tags=["remove-cell"]
if at_defaults:
    flattered = official[official.roc_auc > 0.92]
    assert len(flattered) == 4 and flattered.vcmpr.max() < 0.2
    assert low.roc_auc["l3"] > high.roc_auc.drop("l3").max()
    assert leads("gowalla-official", "graph_filter", "l3", "vcmpr")
    assert low.roc_auc["bpr"] > high.roc_auc["als"]
    assert 0.5 < official.vcmpr["bpr"] / official.vcmpr["als"] < 0.56
    assert official.vcmpr.idxmax() == "reranker"
    for metric in ("roc_auc", "vcauc"):
        lowest = official[metric].nsmallest(2).index
        assert list(lowest) == ["degree", "reranker"]
    own = record("gowalla-official", "recall").query("method == 'reranker'")
    assert 0.45 < np.interp(211, own.k, own.recall) < 0.5

# %% [markdown]
# (recommending-sampled)=
# ## Sampled negatives reorder the models
#
# Ranking 40,981 places for every user takes time, and a shortcut has been popular. Take each test
# edge, draw $m$ of the user's other candidates at random (often 100), and rank the test edge among
# those alone. They are called *sampled negatives*. The test edge counts as a hit if it comes in the
# top $k$. This looks like an estimate of recall. {cite:t}`krichene2020` showed that it is not, and
# we can see why with one formula.
#
# Suppose that a test edge is in position $s$ of the full list, with any ties broken at random, and
# that there are $N$ other candidates. Then $s - 1$ of them beat it. Let $X$ be the number of these
# that fall into the sample. We are drawing $m$ balls from an urn of $N$, of which $s - 1$ are
# marked, so $X$ has the hypergeometric distribution. Each of the $m$ draws is marked with chance
# $(s - 1)/N$, and so the mean is
#
# $$
# \mathrm{E}[X] = m \, \frac{s - 1}{N}.
# $$
#
# The test edge is a sampled hit when $X \le k - 1$. SciPy's `hypergeom.cdf` gives the chance of
# that.


# %%
def chance_of_hit(position, m, k):
    others = 40_981 - 1  # nearly: a user's training places are left out
    return hypergeom.cdf(k - 1, others, np.round(position) - 1, m)


for position in [1, 1_000, 5_000, 10_000, 15_000]:
    chance = chance_of_hit(position, m=100, k=20)
    print(f"Position {position:6,}: a hit with chance {chance:.2f}")

# %% [markdown]
# With 100 negatives, a test edge in position 5,000 is nearly as sure of the "top 20" as one at the
# very top. The chance falls through one half about where $\mathrm{E}[X] = k$, which is at $s
# \approx kN/m$. So sampled recall is roughly the true recall of a list that is $N/m$ times as long:
# here, of some 8,000 places.
#
# To find the sampled recall that we should expect of a model, we need to know only where it puts
# its test edges. Suppose that an imaginary model puts 20% of them in position 1, 50% in position
# 5,000, and 30% in position 15,000. Its true Recall@20 is 0.2. For its sampled recall, we multiply
# each share by the chance of a hit that we have just printed, and add:
#
# $$
# \begin{aligned}
# &0.2 \cdot 1.00 + 0.5 \cdot 0.98 \\
# &\quad + 0.3 \cdot 0.00 = 0.69.
# \end{aligned}
# $$
#
# For a real model, we can read the shares from its true recall at every length of list, which is on
# the left of {numref}`fig-recommending-sampled`. If recall were 0.2 for lists of 20 and 0.3 for
# lists of 50, then a tenth of the test edges would lie in positions 21 to 50. (Each user is
# weighted equally in these shares, as in recall itself.) In the code, `record` reads one of the
# stored tables. It holds recall at only some lengths, so we give each share the chance of the
# position midway between its two lengths.

# %%
curves = record("gowalla-official", "recall")
recall = curves.pivot(index="k", columns="method", values="recall")


def sampled_recall(m, k):
    ends = recall.index.to_numpy()  # the lengths at which recall is stored
    middles = (np.append(0, ends[:-1]) + 1 + ends) / 2
    shares = np.diff(recall, axis=0, prepend=0)
    return pd.Series(chance_of_hit(middles, m, k) @ shares, recall.columns)


# %% tags=["hide-input"]
sizes = np.geomspace(100, 40_980, 25).round().astype(int)
sampled = pd.DataFrame({m: sampled_recall(m, k) for m in sizes}).T
looks = {
    method: plots.style(method, list(titles)) | {"label": title}
    for method, title in titles.items()
}
for method, color in zip(
    ["graph_filter", "als", "bpr"], plots.COLORS[:3], strict=True
):
    looks[method]["color"] = color

figure, (left, right) = plots.canvas(2, height=3.7, sharey=True)
for method in titles:
    left.plot(recall[method], **looks[method])
    right.plot(sampled[method], **looks[method])
left.set(
    xscale="log",
    xlabel="length of the list",
    ylabel="mean recall",
    title="All places ranked",
)
right.set(
    xscale="log",
    xlabel="negatives sampled for each test edge",
    title=f"Lists of {k}, from a sample",
)
left.xaxis.set_major_formatter("{x:,.0f}")
right.set_xticks(
    [100, 1000, 10_000, 40_980], ["100", "1,000", "10,000", "all"]
)
left.legend(loc="upper left")
plots.show(
    figure,
    "Recall on Gowalla's official split. Left: the true recall, as the lists "
    f"grow. Right: the expected Recall@{k} when each test edge is ranked only "
    "among sampled negatives, computed from the curves on the left.",
    alt="The recall of six models against the length of the list, beside "
    "their sampled recall against the number of negatives. The second panel "
    "is roughly a mirror image of the first.",
    name="fig-recommending-sampled",
)

# %% [markdown] tags=["at-defaults"]
# The right of {numref}`fig-recommending-sampled` is roughly a mirror image of the left, because a
# smaller sample acts like a longer list. Only its right-hand end is the true Recall@20.
#
# Sampling would do little harm if the model with the best short lists also had the best long ones.
# But the curves on the left cross. The reranker's curve is the highest for lists of 20. It bends
# sharply near 211, where its shortlist ends, and four of the other models pass it. The graph
# filter, ALS and L3 run too close together to tell apart, so {numref}`fig-recommending-turns`
# subtracts the filter's curve from each.

# %% tags=["hide-input"]
gaps = recall.sub(recall["graph_filter"], axis=0).loc[10:12_000]
figure, axes = plots.canvas(height=3.4)
for method in ["reranker", "graph_filter", "als", "l3"]:
    axes.plot(gaps[method], **looks[method])
for m in (2000, 1000, 100):
    if (length := k * 40_980 / m) < 12_000:
        axes.axvline(length, color="#999999", lw=0.8)
        words = f"{m:,} negatives"
        axes.text(length, 0.078, words, rotation=90, ha="right", va="top")
axes.set(
    xscale="log",
    xlabel="length of the list",
    ylabel="recall, less the graph filter's",
    ylim=(-0.045, 0.08),
)
axes.grid(visible=False)
axes.xaxis.set_major_formatter("{x:,.0f}")
figure.legend(loc="outside upper center", ncols=4)
plots.show(
    figure,
    "The true recall of four models on Gowalla's official split, less that "
    "of the graph filter, whose own curve is therefore flat. The reranker's "
    "leaves the frame soon after its shortlist ends. A vertical line marks "
    f"the length that a sampled top {k} acts like.",
    alt="The reranker is highest for short lists, then the graph filter, "
    "then ALS, and L3 for long lists.",
    name="fig-recommending-turns",
)

# %% [markdown] tags=["at-defaults"]
# Four models take turns at the top. By our rule that a sampled top $k$ acts like a list of $kN/m$,
# samples of 2,000, 1,000 and 100 negatives grade lists of about 400, 800 and 8,000 places. At those
# three lengths the highest curves are the graph filter's, ALS's and L3's. So we predict a different
# winner for each size of sample, and {numref}`tab-recommending-sampled` puts that to the test.

# %% tags=["hide-input"]
reordered = pd.DataFrame(
    {
        "All places": official.recall,
        "2,000 negatives": sampled_recall(2000, k),
        "1,000 negatives": sampled_recall(1000, k),
        "100 negatives": sampled_recall(100, k),
    }
).loc[list(titles)]
show(
    reordered,
    list(reordered),
    f"Recall@{k} on Gowalla's official split: exact, and as expected with "
    "sampled negatives. The best value in each column is in bold.",
    "tab-recommending-sampled",
)

# %% [markdown] tags=["at-defaults"]
# {numref}`tab-recommending-sampled` has four columns and four different winners, as predicted. The
# reranker is first when all places are ranked, the graph filter with 2,000 negatives, ALS
# (narrowly) with 1,000, and L3 with 100. With 100 negatives the reranker is fifth of the six, and
# BPR has just passed the graph filter, whose real lists find more than twice as much. The whole
# order is then that of the per-vertex AUC in {numref}`tab-recommending-auc`. That is no accident:
# like AUC, a small sample asks only whether a test edge beats most random candidates. Exercise 2
# works out the extreme case, a list of one against a single negative.
#
# These are expected values, so the trouble is not noise, and averaging over more samples would not
# cure it. The sampled metric measures something else. This is why `lplib` ranks every candidate.
# When that is too slow, sample the *users*, with `sample=1000`, which adds noise but no bias.

# %% tags=["remove-cell"]
assert np.allclose(sampled_recall(40_980, k)[list(titles)], official.recall)
chances = chance_of_hit(np.array([1, 5_000, 15_000]), 100, 20)
assert list(chances.round(2)) == [1, 0.98, 0]
assert round(chances @ [0.2, 0.5, 0.3], 2) == 0.69
assert chance_of_hit(7_500, 100, 20) > 0.5 > chance_of_hit(8_500, 100, 20)
if at_defaults:
    winners = ["reranker", "graph_filter", "als", "l3"]
    at = recall.reindex(range(1, 40_982)).interpolate()
    assert list(at.loc[[20, 410, 820, 8196]].idxmax(axis=1)) == winners
    assert np.ptp(at[winners[1:]].to_numpy(), axis=1).max() < 0.05
    before, after = np.diff(at.reranker[[111, 211, 311]])
    assert after < before / 5
    assert (at.loc[5000] > at.reranker[5000]).sum() == 4
    assert list(reordered.idxmax()) == winners
    assert np.ptp(reordered["1,000 negatives"].nlargest(2)) < 0.01
    hundred = reordered["100 negatives"]
    assert hundred.rank(ascending=False)["reranker"] == 5
    assert 0 < hundred["bpr"] - hundred["graph_filter"] < 0.005
    assert official.recall["graph_filter"] > 2 * official.recall["bpr"]
    assert hundred.rank().equals(official.vcauc.rank())

# %% [markdown]
# (recommending-split)=
# ## Gowalla's official split is not uniform
#
# A leaderboard also depends on which edges were hidden. {cite:t}`wang2019` write in their Section
# 4.1 that they "randomly select 80% of historical interactions of each user" for training. If every
# visit of a user is equally likely to be chosen, we call the split *uniform*. That is something we
# can test, by looking from the side of the places.
#
# Let $p_u$ be the share of user $u$'s visits that are hidden, which is close to a fifth. In a
# uniform split, each visitor of a place tosses a coin with that chance, independently of the other
# visitors. The number $h$ of the place's hidden visits is the number of heads. Summing over its
# visitors gives the mean and the variance of $h$:
#
# $$
# \begin{aligned}
# \mu &= \sum_u p_u, \\
# \sigma^2 &= \sum_u p_u (1 - p_u).
# \end{aligned}
# $$
#
# So $(h - \mu)^2 / \sigma^2$ should be about 1 on average. As a control we drew a uniform split
# ourselves, which hides exactly as many visits of each user as the official split does. We compare
# the two on the *busy* places, by which we mean those with at least 300 visitors.

# %%
for name in ["official", "uniform"]:
    busy = record(f"gowalla-{name}", "places").query("visitors >= 300")
    ratio = ((busy.hidden - busy.expected) ** 2 / busy.variance).mean()
    print(f"{name:8} split: {ratio:4.1f} on average over {len(busy)} places")

# %% tags=["hide-input"]
splits = {"official": "The official split", "uniform": "A uniform split"}
counts = {name: record(f"gowalla-{name}", "places") for name in splits}
overall = facts.test_edges / facts.edges
visitors = np.geomspace(100, 2500)
spread = 3 * np.sqrt(overall * (1 - overall) / visitors)

figure, panels = plots.canvas(2, height=3.5, sharey=True)
for axes, (name, table) in zip(panels, counts.items(), strict=True):
    band = overall - spread, overall + spread
    axes.fill_between(visitors, *band, color="#999999", alpha=0.3, lw=0)
    share = table.hidden / table.visitors
    axes.plot(table.visitors, share, "o", ms=3, alpha=0.7, mew=0)
    axes.set(xscale="log", xlabel="visitors of the place", title=splits[name])
    axes.set_xticks([100, 300, 1000, 2000], ["100", "300", "1,000", "2,000"])
    axes.minorticks_off()
panels[0].set(ylabel="share of its visits that are hidden")
plots.show(
    figure,
    f"Each point is one of Gowalla's {len(table):,} places with at least 100 "
    "visitors. The band is three standard deviations either side of the "
    f"overall share, {overall:.0%}, for a uniform split.",
    alt="Under the official split many places lie far above or below the "
    "band. Under a uniform split nearly all lie inside it.",
    name="fig-recommending-split",
)

# %% [markdown]
# Our control behaves as the coins predict, and the official split does not: its squared deviations
# are about 39 times too large. In {numref}`fig-recommending-split`, more than a fifth of the
# official split's points lie over three standard deviations from their mean, some above and some
# below. Eleven of the twelve most visited places have between 31% and 40% of their visits hidden,
# and the other has 9%. Taken together, the busy places have 27% hidden, against 21% in the control.
#
# The files have no dates, and do not tell us how this came about. Hiding each user's *latest*
# visits could have such an effect, as places come into fashion and go out of it, and that would be
# a perfectly reasonable test. But it would be a different test from the uniform one. To see how
# much the difference matters, we train and measure all six models again on our control.

# %% tags=["remove-cell"]
for name, ratio, share in [("official", 39, 0.27), ("uniform", 1, 0.21)]:
    table = counts[name]
    squares = (table.hidden - table.expected) ** 2 / table.variance
    busy = table[table.visitors >= 300]
    assert round(squares[busy.index].mean()) == ratio
    assert round(busy.hidden.sum() / busy.visitors.sum(), 2) == share
    outside = (squares > 9).mean()
    assert outside > 0.2 if name == "official" else outside < 0.005
twelve = counts["official"].nlargest(12, "visitors")
shares = sorted((twelve.hidden / twelve.visitors).round(2))
assert (shares[0], shares[1], shares[-1]) == (0.09, 0.31, 0.4)
assert record("gowalla-uniform", "users").equals(users)

# %% tags=["hide-input"]
uniform = at_k("gowalla-uniform").loc[list(titles)]
board = pd.DataFrame(
    {
        f"{heads[metric]}, {name}": values[metric]
        for metric in ("recall", "vcndcg")
        for name, values in (("official", official), ("uniform", uniform))
    }
)
show(
    board,
    list(board),
    f"Recall@{k} and NDCG@{k} of the same six models, trained and measured "
    f"on Gowalla's official split and on one uniform split. {how} The best "
    "value in each column is in bold.",
    "tab-recommending-splits",
)

# %% [markdown] tags=["at-defaults"]
# In {numref}`tab-recommending-splits` the users are the same, and so is each user's number of test
# edges, yet every number moves. Popularity loses over a quarter of its recall on the uniform split,
# where fewer of the test edges are at busy places. The other five models gain, by unequal amounts.
# L3 is ahead of ALS on the official split, by more than the paired 95% interval, and on the uniform
# split that lead is gone.
#
# The reranker gains most. Its lead in recall over the graph filter grows from 0.008 to 0.029, and
# their tie in NDCG becomes a lead of 0.031. A likely reason is that the reranker learns by hiding
# some of its training edges uniformly at random. It has practised for one of these two tests, and
# not for the other. Any model that is tuned on a random part of the training edges is in the same
# position. The filter's settings, on the other hand, were published for the official split, and we
# did not choose them again for ours.

# %% tags=["remove-cell"]
if at_defaults:
    change = uniform.recall - official.recall
    assert 0.25 < -change["degree"] / official.recall["degree"] < 0.3
    assert (change.drop("degree") > 0.005).all()
    for metric in ("recall", "vcndcg"):
        assert leads("gowalla-official", "l3", "als", metric)
        assert not leads("gowalla-uniform", "l3", "als", metric)
    assert change.idxmax() == "reranker"
    wider = uniform.loc["reranker"] - uniform.loc["graph_filter"]
    assert list(wider[["recall", "vcndcg"]].round(3)) == [0.029, 0.031]
    for metric in ("recall", "vcndcg"):
        assert leads("gowalla-uniform", *pair, metric)
    ours = official.loc["graph_filter", ["recall", "vcndcg"]]
    assert list(ours.round(3)) == [0.194, 0.162]  # as published
    assert round(uniform.recall["graph_filter"], 3) == 0.221
    assert change["graph_filter"] > 2 * (0.194 - 0.183)

# %% [markdown]
# Papers often copy their rivals' results from earlier papers. {numref}`tab-recommending-published`
# gives three such published results, the last of them for the model that our graph filter
# implements. They are for lists of 20, and can be compared only with results for lists of that
# length.
#
# :::{table} Results on Gowalla's official split, as published by each model's authors.
# :name: tab-recommending-published
#
# | Model | Recall@20, published | NDCG@20, published |
# |---|---|---|
# | NGCF {cite:p}`wang2019`, revised version | 0.157 | 0.133 |
# | LightGCN {cite:p}`he2020` | 0.183 | 0.155 |
# | ChebyCF {cite:p}`kim2025` | 0.194 | 0.162 |
# :::

# %% [markdown] tags=["at-defaults"]
# On the official split, our graph filter matches the published row of ChebyCF to all three
# decimals. Now suppose that we had drawn our own uniform split, and copied the published rows
# beside it. With a recall of 0.221 against 0.194, ChebyCF would have seemed to beat *itself*. That
# false advance is more than twice the published step from LightGCN to ChebyCF, which is 0.011 and
# took five years. So compare models only on the very same split, and trust a small lead more if it
# survives another.

# %% [markdown]
# (recommending-direction)=
# ## When edges have a direction
#
# In the graph `wiki-vote`, an edge $i \to j$ says that the Wikipedia editor $i$ voted in the
# election of $j$ as an administrator {cite:p}`leskovec2010`. This is a {term}`directed` graph, in
# which $i \to j$ and $j \to i$ are different edges. Of its 103,689 edges, only 6% are matched by
# one in the other direction.
#
# A directed graph is much like a table of users and items in which everybody appears twice: in a
# row as a voter, and in a column as someone to vote on. The list of $i$ is for the edges that leave
# $i$. So our paths of three edges carry over. With $A$ for the table, $AA^\top A$ counts the paths
#
# $$
# i \to a \leftarrow b \to j,
# $$
#
# in which $b$ voted in one of the same elections as $i$, and also in that of $j$.
#
# We hide a random fifth of the edges, and compare three versions of L3. The first counts the paths
# above, in which each arrow must point as drawn. The middle one points backwards on purpose: it
# leads from the election to another of its voters. The second, which is `lplib`'s `l3`, ignores
# them and counts any path of three edges. The third has them backwards, and gives $i \to j$ the
# score that the first gives $j \to i$.

# %% tags=["hide-input"]
wiki = record("wiki-vote", "facts").iloc[0]
versions = {
    "reranker": "Reranker",
    "directed_l3": "L3, heeding the arrows",
    "l3": "L3, ignoring them",
    "reversed_l3": "L3, backwards",
    "degree": "Popularity",
}
votes = at_k("wiki-vote").loc[list(versions)]
show(
    votes,
    ["vcmpr", "roc_auc", "vcauc"],
    "Predicting who votes on whom in `wiki-vote`, on one random split. The "
    f"{wiki.tested:,} voters with a test edge are each measured against all "
    f"of their candidates, and VCMPR is for lists of {k}. The reranker and "
    "popularity use the directions. The best value in each column is in "
    "bold.",
    "tab-recommending-direction",
    versions,
)

# %% [markdown] tags=["at-defaults"]
# In {numref}`tab-recommending-direction`, ignoring the arrows costs L3 nearly half of its VCMPR,
# and having them backwards costs nearly all of it. AUC notices the second mistake, but hardly the
# first: it falls only from 0.97 to 0.96. Even popularity has an AUC of 0.95. Only a third of the
# editors ever receive a vote, so it can dismiss most random pairs at a glance.
#
# That leaves AUC little room in which to tell good lists from poor ones. The reranker's VCMPR is
# more than four times that of popularity, and its AUC is higher by only 0.02. Unlike on Gowalla,
# the reranker has the highest AUC in the table. Its shortlists are longer on smaller graphs, and
# here each has room for 384 of only 7,115 editors.

# %% tags=["remove-cell"]
assert (wiki.targets, wiki.edges) == (7_115, 103_689)
assert round(wiki.returned_edges / wiki.edges, 2) == 0.06
assert round(wiki.receivers / wiki.targets, 2) == 0.33
if at_defaults:
    kept = votes.vcmpr / votes.vcmpr["directed_l3"]
    assert 0.5 < kept["l3"] < 0.55 and kept["reversed_l3"] < 0.1
    areas = votes.roc_auc.round(2)
    assert list(areas[["directed_l3", "l3", "degree"]]) == [0.97, 0.96, 0.95]
    assert areas["reversed_l3"] < 0.65
    assert votes.vcmpr["reranker"] > 4 * votes.vcmpr["degree"]
    assert (
        round(votes.roc_auc["reranker"] - votes.roc_auc["degree"], 2) == 0.02
    )
    assert votes.roc_auc.idxmax() == "reranker"

# %% [markdown]
# Direction matters to embeddings too. One vector for each vertex gives $x_i \cdot x_j = x_j \cdot
# x_i$, and so cannot tell an edge from its reverse. A model of a directed graph needs a score that
# is not symmetric, such as $x_i \cdot y_j$, with one vector for voting and another for being voted
# on.

# %% [markdown]
# ## Takeaways
#
# - A table of users and items is a bipartite graph. Only users get lists, and only items are on
#   them.
# - VCMPR is recall for a user with at most $k$ test edges, and VCNDCG is the field's NDCG. On
#   Gowalla too, an AUC above 0.9 goes with a VCMPR@20 below 0.2.
# - Ranking among $m$ sampled negatives grades a list about $N/m$ times as long as the one you asked
#   for, and can change the winner.
# - Gowalla's official split is not uniform. Results on it cannot be compared with results on a
#   split of your own.
# - In a directed graph, both the model and the measurement must keep the directions.

# %% [markdown]
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (predict).** Many papers hide exactly one item of each user. In that case, how are
# precision, recall and VCMPR related? Can they put two models in different orders? Can NDCG?

# %% [markdown] tags=["solution"]
# With $r = 1$, recall and VCMPR are both 1 for a hit and 0 for a miss, and precision is that number
# divided by $k$. The three always agree on the order. NDCG can disagree, because it also asks where
# the hit is. A model that always puts the item third has a Recall@3 of 1 and an NDCG@3 of
# $1/2$. One that puts it first for 60% of the users, and misses for the rest, has 0.6 for both.

# %% [markdown] tags=["exercise"]
# **Exercise 2 (prove).** Suppose that each user has one test edge, and that there are no ties. Show
# that with a single sampled negative, the expected sampled Recall@1 is the per-vertex AUC.

# %% [markdown] tags=["solution"]
# *Plan:* we write both as the same fraction. Let the test edge be in position $s$, among $N$
# non-edges. It is a sampled hit unless the one negative is among the $s - 1$ above it, so
#
# $$
# \Pr[\text{hit}] = 1 - \frac{s - 1}{N}.
# $$
#
# This is the share of the user's non-edges that the test edge beats, which is the user's AUC.
# Averaging over the users gives the claim. At the smallest sample, then, a metric of the top of the
# list has turned into AUC.

# %% [markdown] tags=["exercise"]
# **Exercise 3 (code).** Use `sampled_recall` to find how many negatives it takes for the sampled
# Recall@20 to put all six models in their true order. Try 100, 200, 500, 1,000 and so on. Is the
# value of the recall right by then?

# %% tags=["solution"]
truth = recall.loc[20]
for m in [100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000]:
    found = sampled_recall(m, k=20)
    order = "right" if found.rank().equals(truth.rank()) else "wrong"
    excess = found["l3"] / truth["l3"]
    print(f"{m:6,}: {order} order, L3 {excess:.1f} times too high")

# %% [markdown] tags=["solution"]
# Of these sizes, the first to give the right order is 10,000, which is a quarter of all the places.
# Even then, the sampled recall of L3 is nearly twice the true one. Little work has been saved, and
# we could not have known that the order was right without ranking everything.

# %% tags=["solution", "remove-cell"]
tried = [100, 200, 500, 1_000, 2_000, 5_000, 10_000]
agree = [sampled_recall(m, 20).rank().equals(truth.rank()) for m in tried]
assert agree == [False] * 6 + [True]
assert 1.85 < sampled_recall(10_000, 20)["l3"] / truth["l3"] < 2

# %% [markdown]
# ## Further reading
#
# {cite:t}`krichene2020` analyse sampled metrics in general, and propose corrections for when
# sampling cannot be avoided. {cite:t}`cremonesi2010` showed how much a few very popular items can
# sway the measured quality of a recommender. {cite:t}`hu2008` and {cite:t}`rendle2009` are the
# classic papers on learning from visits and clicks, where nobody records a dislike.
# {doc}`The manual <../book/manual/recommenders>` shows how to measure a table and a model of your
# own.
