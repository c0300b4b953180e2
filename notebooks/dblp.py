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
# # DBLP: why co-authors look easy to predict
#
# DBLP is a bibliography of computer science. The graph `dblp` {cite:p}`yang2015` has a vertex for
# each of 317,080 authors, and joins two of them if they have written a paper together. It is very
# sparse, with fewer than seven co-authors to an author, so a list has to pick a few right names out
# of 317,000. Yet here {cite:t}`menand2024` report a {term}`VCMPR` of 0.70 for lists of ten, their
# highest on any sparse graph, and it belongs to a simple count of shared co-authors.
#
# Can we really foresee seven in ten of a scientist's collaborations? Not on this evidence. This
# chapter shows what the number measures instead, and then which authors it speaks for.
#
# :::{admonition} In this chapter
# :class: overview
# **You will learn** why a random split makes co-authorship easy to predict, and how to read VCMPR
# by degree, including the vertices that have no test edge or no training edge.
#
# **You need** {doc}`vcmpr` and {doc}`predictors`. No download.
#
# **It runs in** about 10 seconds, from recorded results. With `live = True`, or with a `seed` or
# `k` that was not recorded, it downloads the graph and takes several minutes.
# :::

# %% tags=["parameters"]
seed = 0
k = 10
methods = ["adamic_adar", "hoprec", "walklets", "netmf"]
protocol = "exact"
live = False

# %% tags=["hide-input"]
from itertools import combinations

import numpy as np
import pandas as pd
import seaborn as sns

import lplib
from lplib import plots
from lplib.experiments import (
    is_recorded,
    published,
    recorded,
    results,
)
from lplib.experiments.study import scorecard

story = ["adamic_adar", "hoprec", "walklets", "netmf"]

# %% tags=["remove-cell"]
settings = (seed, k, methods, protocol, live)
at_defaults = settings == (0, 10, story, "exact", False)

about = recorded("graphs").loc["dblp"]
assert about.vertices == 317_080 and 6 < about.mean_degree < 7
sparse = published().query(
    "scope == 'test' and metric == 'vcmpr' and k == 10"
    " and dataset != 'ogbl-ddi'"
)
highest = sparse[sparse.value == sparse.value.max()]
assert set(highest.dataset) == {"dblp"} and set(highest.value) == {0.70}
assert "adamic_adar" in set(highest.method)

# %% [markdown]
# ## The experiment
#
# We compare a {term}`heuristic` with three {term}`embeddings <embedding>`. {term}`Adamic-Adar`
# {cite:p}`adamic2003` counts the co-authors that two people share, giving less weight to the
# prolific ones. {term}`HOP-Rec` {cite:p}`yang2018` and {term}`Walklets` {cite:p}`perozzi2017` learn
# their vectors from random walks, and {term}`NetMF` {cite:p}`qiu2018` factorises a matrix.
#
# The experiment has the usual three steps: load the graph, hide a random fifth of its edges, and
# ask each method for them back. Fitting the embeddings takes minutes, so by default we read the
# {term}`recorded result` of those same steps.

# %%
if live or not is_recorded("dblp", methods, k, seed):
    graph = lplib.load("dblp")
    split = lplib.split(graph, test_size=0.2, seed=seed)
    result = lplib.evaluate(split, methods, k, protocol=protocol, seed=seed)
else:  # the same three steps, run earlier and shipped with lplib
    result = results("dblp", methods, k, seed, protocol)

# %% tags=["hide-input"]
summary = result.summary()
value = summary.pivot_table("value", "method", "metric", sort=False)
heads = {"vcmpr": f"VCMPR@{k}", "roc_auc": "AUC"}
plots.table(
    value[list(heads)]
    .rename(index=plots.label, columns=heads)
    .rename_axis(index="Method", columns=None),
    f"Mean VCMPR@{k} and AUC on dblp, under the {protocol} protocol. The mean "
    f"is over {summary.vertices.iloc[0]:,} authors, and the embeddings use "
    "Hadamard scoring.",
    name="tab-dblp-main",
    best=list(heads.values()),
)

# %% [markdown] tags=["at-defaults"]
# In {numref}`tab-dblp-main`, the {term}`AUC` hardly separates the four methods: all lie between
# 0.88 and 0.96. Their lists are very different. Adamic-Adar, which has nothing to fit, puts about
# seven in ten of an author's hidden co-authors into a list of ten. NetMF, with an AUC only a few
# points lower, manages fewer than one in ten.

# %% [markdown]
# Do we find what the paper found? To compare like with like, {numref}`tab-dblp-paper` measures the
# four methods under the `published` {term}`protocol`, which follows the authors' code.

# %% tags=["hide-input"]
cells = scorecard().query("dataset == 'dblp' and scope == 'test'")
lists = cells.query("metric == 'vcmpr' and k == 10").set_index("method")
areas = cells.query("metric == 'roc_auc'").set_index("method")
beside = pd.DataFrame(
    {
        "VCMPR@10, published": lists.published,
        "VCMPR@10, ours": lists.lplib,
        "AUC, published": areas.published,
        "AUC, ours": areas.lplib,
    }
).loc[story]
plots.table(
    beside.rename(plots.label).rename_axis("Method"),
    "Four rows of the paper's Table 5, beside our runs on dblp under the "
    "published protocol.",
    name="tab-dblp-paper",
    best=list(beside),
)

# %% [markdown]
# The first three rows agree to within 0.03. Our NetMF has better lists than the published one,
# although still poor ones. It is a slightly different model, as
# {doc}`the chapter on predictors <predictors>` explains, and our run of the implementation that the
# paper used falls between the two, at 0.07. The appendix has
# {ref}`all of the paper's methods on this graph <paper-dblp>`.

# %% tags=["remove-cell"]
for rows in (lists, areas):
    assert (rows.published - rows.lplib)[story[:3]].abs().max() < 0.03
netmf = lists.loc["netmf"]
assert netmf.published < netmf.karateclub < netmf.lplib < 0.15
assert round(netmf.karateclub, 2) == 0.07
if at_defaults:
    assert value.roc_auc.between(0.88, 0.96).all()
    assert round(value.vcmpr.adamic_adar, 1) == 0.7 and value.vcmpr.netmf < 0.1
    assert 0 < value.roc_auc.adamic_adar - value.roc_auc.netmf < 0.05

# %% [markdown]
# ## A paper is a clique
#
# To see why counting does so well, think about how the graph was made. Nobody added its edges one
# at a time. A paper with five authors joins each of them to all the others, which adds ten edges at
# once. Such a set of vertices, with every pair joined, is called a *clique*.


# %%
def coauthors(papers):
    """Every pair of people who share a paper."""
    return [pair for paper in papers for pair in combinations(paper, 2)]


# %% tags=["hide-input"]
two_papers = [(0, 1, 2, 3, 4), (4, 5)]
hidden = [(0, 2), (4, 5)]
shown = [pair for pair in coauthors(two_papers) if pair not in hidden]
turns = 2 * np.pi * np.arange(1, 6) / 5
places = [*zip(np.cos(turns), np.sin(turns), strict=True), (2.6, 0)]
figure, axes = plots.canvas(figsize=(5, 3.2))
plots.draw_graph(shown, hidden, labels="ABCDEF", positions=places, axes=axes)
plots.show(
    figure,
    "Two papers, one by the five authors A to E and one by E and F. Two of "
    "the eleven edges have been hidden.",
    alt="A to E are all joined to each other, and F is joined only to E. The "
    "edges A-C and E-F are dashed.",
    name="fig-dblp-clique",
)

# %% [markdown]
# The two {term}`test edges <test edge>` of {numref}`fig-dblp-clique` are not equally well hidden.
# With A–C gone, A and C still share the co-authors B, D and E, and the hole in the clique is plain
# to see. With E–F gone, nothing is left of the second paper.
#
# We can work out how often a trace remains. Take a hidden edge from a paper with $s$ authors. Each
# of the other $s - 2$ authors is still a common neighbour of its two ends if both of the edges to
# that author survive the split, which has probability $0.8^2 = 0.64$. These events involve
# different edges, so we may treat them as independent. The chance that at least one common
# neighbour remains is then
#
# $$
# 1 - (1 - 0.64)^{s - 2}.
# $$
#
# That is 0 for two authors, 0.64 for three, 0.87 for four and 0.95 for five. Two authors picked at
# random, on the other hand, almost never have a common neighbour. So a predictor can find the
# hidden edges of large papers without knowing anything about who is likely to work with whom.
#
# ### A world with nothing to foresee
#
# Let us test that claim where we know the truth. We invent 5,000 authors and 3,000 papers, and draw
# the authors of each paper uniformly at random. In this world there are no subjects, no
# departments and no friendships, so no method can know who will write the next paper.

# %%
rng = np.random.default_rng(seed)


def random_papers(size):
    return [rng.choice(5000, size, replace=False) for _ in range(3000)]


# %% [markdown]
# We hide a fifth of this world in two ways. The first is the usual one, a random fifth of the
# *edges*. The second hides a fifth of the *papers*, each with all of its edges, as the passing of
# time would.


# %%
def hide_edges(papers):
    graph = lplib.Graph.from_edges(coauthors(papers), vertices=5000)
    return lplib.split(graph, test_size=0.2, seed=seed)


def hide_papers(papers):
    train, test = coauthors(papers[600:]), coauthors(papers[:600])
    return lplib.Split(train, test, vertices=5000)


# %% [markdown]
# Now we give both splits to Adamic-Adar, for papers of two to six authors.


# %%
def mean_vcmpr(split):
    found = lplib.evaluate(split, "adamic_adar", k).summary()
    return found.query("metric == 'vcmpr'").value.item()


sizes = [2, 3, 4, 5, 6]
worlds = [random_papers(size) for size in sizes]
by_edges = [mean_vcmpr(hide_edges(papers)) for papers in worlds]
by_papers = [mean_vcmpr(hide_papers(papers)) for papers in worlds]

# %% tags=["hide-input"]
figure, axes = plots.canvas()
curves = {"edges are hidden": by_edges, "whole papers are hidden": by_papers}
for (words, heights), color in zip(curves.items(), plots.COLORS, strict=False):
    sns.lineplot(x=sizes, y=heights, marker="o", color=color, ax=axes)
    axes.text(6, heights[-1] + 0.05, words, color=color, ha="right")
axes.set(
    xlabel="authors of each paper",
    ylabel=f"mean VCMPR@{k}",
    xticks=sizes,
    ylim=(-0.04, 1.12),
    yticks=np.linspace(0, 1, 6),
)
plots.show(
    figure,
    "Adamic-Adar on 3,000 papers whose authors are drawn at random from "
    "5,000, when a fifth of the edges is hidden and when a fifth of the "
    "papers is, under the exact protocol.",
    alt=f"With six authors to a paper, VCMPR is {by_edges[-1]:.2f} when edges "
    f"are hidden and {by_papers[-1]:.2f} when papers are.",
    name="fig-dblp-random-papers",
)

# %% [markdown] tags=["at-defaults"]
# The lower curve of {numref}`fig-dblp-random-papers` tells the truth about this world: it stays
# below 0.01. The upper curve comes from the same papers and the same predictor. It passes 0.6 as
# soon as papers have three authors, and 0.8 when they have five. Pure chance, split by edges,
# scores as well as the real `dblp` does.

# %% [markdown]
# **A random split hides edges, but the world adds papers.** On a graph made of cliques, a predictor
# can score well by completing papers that it has already partly seen.

# %% [markdown]
# This does not show that real collaborations are random. It shows that the score could be this high
# even if they were, so the score is no evidence that we can foresee them. Completing cliques is the
# right task if you are repairing a database with lost entries. If you want to suggest new
# collaborators, you need a split by time, which is the subject of {doc}`the next chapter <collab>`.

# %% tags=["remove-cell"]
chances = [round(1 - 0.36 ** (size - 2), 2) for size in sizes[:4]]
assert chances == [0, 0.64, 0.87, 0.95]
if at_defaults:
    assert max(by_papers) < 0.01 and by_edges[0] < 0.01
    assert min(by_edges[1:]) > 0.6 and min(by_edges[3:]) > 0.8
    assert by_edges[1] < value.vcmpr.adamic_adar < by_edges[3]

# %% [markdown]
# ## Who is served?
#
# If the score comes from what is left of an author's papers, it should depend on how much is left.
# So we now take the mean apart by {term}`degree`. The first step is to ask who is in the mean at
# all.

# %% tags=["hide-input"]
about = recorded("graphs").loc["dblp"]
untested = about.test_degree_counts[0]
stranded = about.tested_without_training
groups = pd.Series(
    {
        "No test edge": untested,
        "Test edges, but no training edge": stranded,
        "Both test and training edges": about.vertices - untested - stranded,
    }
)
plots.table(
    pd.DataFrame(
        {
            "Authors": groups,
            "Share": groups / about.vertices,
            "In the mean": [False, True, True],
        }
    ).rename_axis("After the split"),
    "The authors of dblp, after a random fifth of the edges is hidden at "
    "seed 0.",
    name="tab-dblp-groups",
)

# %% [markdown]
# The first row of {numref}`tab-dblp-groups` holds two authors in five. They have nothing to find,
# so their VCMPR would be $0/0$, and the metric is defined only for the other vertices. That is the
# sensible choice: counting them as 0 would hold even a perfect predictor below 0.6, and counting
# them as 1 would reward a predictor for nothing. But it does tilt the mean. An author of degree $d$
# loses no edge with probability $0.8^d$, so those left out are mostly the ones with few co-authors.
#
# The second row is the opposite case, that of F in {numref}`fig-dblp-clique`. These authors lost
# *all* their edges to the test set. The training graph cannot tell one of them from another, and
# yet they count. The next figure groups the measured authors by their number of
# {term}`training edges <training edge>`, and these authors are its first group, at degree 0.

# %%
by_degree = result.by_degree().query("vertices >= 20")

# %% tags=["hide-input"]
plots.show(
    plots.by_degree(by_degree),
    f"Mean VCMPR@{k} on dblp by training degree, with 95% intervals, under "
    f"the {protocol} protocol. The groups are the degrees 0, 1, 2 to 3, 4 to "
    "7, and so on. A group of fewer than 20 authors is left out.",
    alt="One curve for each method, of mean VCMPR against training degree.",
    name="fig-dblp-degree",
)

# %% [markdown] tags=["at-defaults"]
# Read {numref}`fig-dblp-degree` from left to right. At degree 0 all four methods score less than
# 0.001. Adamic-Adar, HOP-Rec and Walklets then climb to a first peak at degrees 2 to 7, where an
# author's few papers leave only a few plausible candidates. From there the three curves sink
# until degrees 32 to 63, as more and more co-authors of co-authors compete for the ten places.
# Finally they turn upwards again, and all four curves reach their highest point in the last group,
# which holds just 63 very prolific authors.
#
# NetMF has no first peak. It stays below 0.12 up to degree 31, and catches up with Walklets only in
# the last two groups. This explains its poor mean, because 97% of the measured authors have a
# training degree below 32. The mean is decided on the left of the figure.

# %% tags=["remove-cell"]
assert round(untested / about.vertices, 1) == 0.4
assert 1 - untested / about.vertices < 0.6
if at_defaults:
    curve = by_degree.pivot_table("value", "train_degree", "method")
    count = by_degree.groupby("train_degree").vertices.first()
    assert (curve.loc[0] < 0.001).all() and (curve.idxmax() == 128).all()
    assert count.loc[128] == 63
    three = curve[story[:3]]
    assert three.loc[:32].idxmax().isin([2, 4]).all()
    assert (three.loc[4:32].diff().dropna() < 0).all(axis=None)
    assert (curve.loc[32:].diff().dropna() > 0).all(axis=None)
    assert curve.netmf.loc[:16].max() < 0.12
    behind = curve.walklets - curve.netmf
    assert behind.loc[1:32].min() > 0.1 and behind.loc[64:].max() < 0.03
    assert round(count.loc[:16].sum() / summary.vertices[0], 2) == 0.97

# %% [markdown]
# ### Are prolific authors easier to predict?
#
# With lists of ten, the rise at the largest degrees invites that conclusion, but look first at the
# metric. VCMPR divides the hits by $\min(k, r)$, where $r$ is the author's {term}`test degree`.
# While $r \le k$, VCMPR is {term}`recall`, and a perfect score needs *every* hidden co-author. Once
# $r > k$ it is {term}`precision`, and any $k$ of them will do. An author with 160 training edges
# has about 40 test edges, and gets full marks at $k = 10$ for finding the easiest quarter.
#
# The split leaves about four training edges for each test edge, so the change from recall to
# precision comes near a training degree of $4k$. If that change causes the rise, then longer lists
# should push the rise to the right. The records let us check.

# %%
lengths = results("dblp", ["adamic_adar"], k=[10, 20, 50]).by_degree()

# %% tags=["hide-input"]
sweep = lengths.query("train_degree > 0 and vertices >= 20").pivot_table(
    "value", "train_degree", "k"
)
figure, axes = plots.canvas()
steps = np.arange(len(sweep))
for length, color in zip(sweep, plots.COLORS, strict=False):
    heights = sweep[length].to_numpy()
    sns.lineplot(x=steps, y=heights, marker="o", color=color, ax=axes)
    words = f"$k$ = {length}"
    axes.text(steps[-1] + 0.15, heights[-1], words, color=color, va="center")
axes.set_xticks(steps, [f"{floor:.0f}" for floor in sweep.index])
axes.set(
    xlabel="training degree (from this value up to the next)",
    ylabel="mean VCMPR@$k$",
    xlim=(-0.3, steps[-1] + 1),
    ylim=(0.5, 1),
)
plots.show(
    figure,
    "Adamic-Adar on dblp by training degree, for three lengths of list, under "
    "the exact protocol at seed 0. The vertical axis starts at 0.5.",
    alt="All three curves peak at degrees 4 to 7 and then fall. The curve for "
    "k = 10 rises again steeply, that for 20 less, and that for 50 not at all.",
    name="fig-dblp-lengths",
)

# %% [markdown]
# That is what happens in {numref}`fig-dblp-lengths`. With lists of 20 the recovery is slower, and
# with lists of 50 the curve falls from its peak all the way to the last group. So the rise does not
# show that prolific authors are easier to predict. A short list simply asks less of them.

# %% tags=["remove-cell"]
recovery = sweep.loc[64:] - sweep.loc[32]
assert (recovery[10] > recovery[20]).all() and (recovery[20] > 0).all()
assert (sweep[50].loc[4:].diff().dropna() < 0).all()
assert (sweep.loc[:32].idxmax() == 4).all()

# %% [markdown]
# ## Takeaways

# %% [markdown]
# - Each paper is a clique, and a random split hides only part of it. A high VCMPR can then come
#   from completing known papers, even when the next paper is pure chance.
# - Vertices with no test edge are left out of the mean, so say how many were averaged.
# - Vertices with no training edge are in the mean, although the graph says nothing about them.
# - Along a plot by degree, VCMPR changes from recall to precision. Try another $k$ before you
#   conclude that some vertices are easier than others.

# %% [markdown]
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (predict).** In the world of random papers with four authors each, we hide half of
# the edges instead of a fifth. Are more authors measured, or fewer? Does the VCMPR of Adamic-Adar
# rise or fall? Guess, and then run it.

# %% tags=["solution"]
# worlds[2] is the world whose papers have four authors.
four = lplib.Graph.from_edges(coauthors(worlds[2]), vertices=5000)
for share in (0.2, 0.5):
    harder = lplib.split(four, test_size=share, seed=seed)
    measured = np.count_nonzero(harder.test.degrees)
    score = mean_vcmpr(harder)
    print(f"{share:.0%} hidden: {measured:,} authors, VCMPR {score:.2f}")

# %% [markdown] tags=["solution"]
# More are measured, because an author of degree $d$ is now left out with probability $0.5^d$ and
# not $0.8^d$. But less of each clique remains. A common neighbour survives with probability
# $1 - (1 - 0.5^2)^2 = 0.44$, down from 0.87, so many more test edges leave no trace. Scores from
# splits of different sizes cannot be compared.

# %% tags=["solution", "remove-cell"]
assert measured > np.count_nonzero(hide_edges(worlds[2]).test.degrees)
if at_defaults:
    assert score < by_edges[2] - 0.2

# %% [markdown] tags=["exercise"]
# **Exercise 2 (prove).** Each edge is hidden independently with probability $p$. Given that a
# vertex of degree $d$ is measured, what is the chance that it has no training edge? Work it out for
# $d = 1$ and $d = 2$ at $p = 0.2$.

# %% [markdown] tags=["solution"]
# The vertex is measured unless all $d$ edges stay, which happens with probability $(1 - p)^d$. It
# has no training edge if all $d$ are hidden, which has probability $p^d$, and then it is certainly
# measured. The conditional probability is therefore
#
# $$
# \frac{p^d}{1 - (1 - p)^d}.
# $$
#
# For $d = 2$ this is $0.04 / 0.36 = 1/9$. For $d = 1$ it is 1: an author with a single co-author
# enters the mean only when there is nothing to go on.

# %% [markdown] tags=["exercise"]
# **Exercise 3 (code).** Does AUC see through the illusion? Compute the AUC of Adamic-Adar on the
# random papers of four authors, under both ways of hiding. Explain the first value from the 0.87
# that we derived for such papers.

# %% tags=["solution"]
area = {}
for hide in (hide_edges, hide_papers):
    found = lplib.evaluate(hide(worlds[2]), "adamic_adar").summary()
    area[hide] = found.query("metric == 'roc_auc'").value.item()
    print(f"{hide.__name__}: AUC {area[hide]:.2f}")

# %% [markdown] tags=["solution"]
# It does not. Nearly all negatives score 0. The 87% of the test edges that keep a common neighbour
# beat them, and the other 13% tie with them, so by {prf:ref}`lem-auc` the AUC is close to
# $0.87 + 0.13/2 = 0.935$. The fault lies in the split, and no choice of metric can mend it.

# %% tags=["solution", "remove-cell"]
assert abs(area[hide_edges] - 0.935) < 0.02
assert abs(area[hide_papers] - 0.5) < 0.02

# %% [markdown]
# ## Further reading
#
# {cite:t}`newman2001` measured the degrees and the clustering of co-authorship graphs in several
# sciences. {cite:t}`libennowell2007` posed link prediction on such graphs, and split them by time.
# {cite:t}`yang2015evaluating` examine how the design of an experiment, including its treatment of
# time and its choice of test pairs, changes what one concludes about a predictor.
