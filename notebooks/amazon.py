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
# # Amazon: what the missing AUC hides
#
# The `amazon` graph has 334,863 products, and joins two of them if customers often buy them
# together {cite:p}`yang2015`. {cite:t}`menand2024` report two predictors on this graph with nearly
# the same {term}`AUC`, 0.83 and 0.81. Yet for lists of ten, the first has a {term}`VCMPR` of 0.51
# and the second has 0.00. Their best predictor has an AUC of 0.96, which sounds only a sliver short
# of perfect. What does that missing sliver mean for a list, and how can equal AUCs hide such
# unequal lists?
#
# :::{admonition} In this chapter
# :class: overview
# **You will learn** to translate an AUC into a position in a list, which part of an ROC curve a
# short list depends on, and why a heuristic and an embedding can be level by AUC and far apart by
# VCMPR.
#
# **You need** {doc}`datasets`.
#
# **It runs in** about 5 seconds, from recorded results. With another `seed`, or a `k` other than
# 10, 20 or 50, it downloads the graph and needs about half an hour of processor time. Most of that
# is for HOP-Rec, which you can leave out of `methods`.
# :::

# %% tags=["parameters"]
seed = 0
k = 10
methods = ["adamic_adar", "ppr", "hoprec", "netmf"]
protocol = "exact"
live = False

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

import lplib
from lplib import plots
from lplib.errors import require_whole
from lplib.experiments import is_recorded, recorded, results
from lplib.experiments.study import scorecard

require_whole("k", k)  # this chapter counts the places of a list
at_defaults = (seed, k, protocol, live) == (0, 10, "exact", False)
at_defaults &= methods == ["adamic_adar", "ppr", "hoprec", "netmf"]

# %% [markdown]
# ## One or two edges among a third of a million
#
# This graph is large and very sparse. A product has 5.5 neighbours on average, so when we hide a
# fifth of the edges, most products lose one or two, or none at all.

# %%
facts = recorded("graphs").loc["amazon"]
counts = np.array(facts.test_degree_counts)  # products with 0, 1, 2, ...
share = counts[1:] / counts[1:].sum()

print(f"Of the {counts[1:].sum():,} products that have a test edge,")
print(f"{share[0]:.0%} have one, {share[1]:.0%} have two,")
print(f"and {share[:k].sum():.1%} have at most {k}.")

# %% [markdown]
# For a product with at most $k$ test edges, VCMPR@$k$ is {term}`recall`: the share of its hidden
# edges that appear in its list. So the task is to take a product, rank about 335,000
# {term}`candidates <candidate>`, and get the one or two right ones near the very top.
#
# By default we follow two {term}`heuristics <heuristic>` and two {term}`embeddings <embedding>`.
# {term}`Adamic-Adar` {cite:p}`adamic2003` counts common neighbours, and so it sees two steps from a
# product. {term}`Personalised PageRank <personalised PageRank>` {cite:p}`andersen2006` follows
# random walks, and sees somewhat further. {term}`HOP-Rec` {cite:p}`yang2018` trains vectors to rank
# nearby vertices above random ones, and {term}`NetMF` {cite:p}`qiu2018` gets its vectors by
# factorising a matrix. Three of the four are in the paper, and {numref}`tab-amazon-published`
# compares its values with ours.

# %% tags=["hide-input"]
cells = scorecard().query("dataset == 'amazon' and scope == 'test'")
cells = cells.set_index("method")
lists = cells.query("metric == 'vcmpr' and k == 10")
areas = cells.query("metric == 'roc_auc'")
beside = pd.DataFrame(
    {
        "VCMPR@10, published": lists.published,
        "VCMPR@10, ours": lists.lplib,
        "AUC, published": areas.published,
        "AUC, ours": areas.lplib,
    }
).loc[["adamic_adar", "hoprec", "netmf"]]
plots.table(
    beside.rename(index=plots.label).rename_axis(None),
    "VCMPR@10 and AUC on `amazon`, as published in the paper's Table 6 and "
    "from `lplib`'s models under the `published` protocol, recorded on one "
    "split. The best value in each column is in bold.",
    name="tab-amazon-published",
    best=list(beside),
)

# %% [markdown]
# Adamic-Adar, which has no settings, agrees with the paper to within 0.01. Our two embeddings are
# our own implementations, and each has a VCMPR about 0.05 above the published one. The puzzle is
# the same in both sets of numbers: Adamic-Adar and NetMF are level by AUC, and far apart by VCMPR.
# The paper's other twelve predictors are in {ref}`the appendix <paper-amazon>`.

# %% tags=["remove-cell"]
assert (facts.vertices, round(facts.mean_degree, 1)) == (334_863, 5.5)
assert counts[:3].sum() > 0.85 * counts.sum() and len(lists) == 15
assert list(beside["VCMPR@10, published"]) == [0.51, 0.56, 0.0]
assert list(beside["AUC, published"]) == [0.83, 0.96, 0.81]
assert areas.published.max() == 0.96 and lists.published.max() == 0.56
for part in (lists, areas):
    assert abs(part.lplib - part.published)["adamic_adar"] < 0.01
assert (
    (lists.lplib - lists.published)[["hoprec", "netmf"]]
    .between(0.04, 0.06)
    .all()
)
assert abs(areas.lplib["netmf"] - areas.lplib["adamic_adar"]) < 0.01

# %% [markdown]
# ## The experiment
#
# Here are the three steps: load, split and evaluate. Every product that has a {term}`test edge`
# gets a full ranking of its candidates. Beside our own `k` we measure a few other lengths, for use
# later on.

# %%
lengths = sorted({k, 10, 20, 50})

if live or not is_recorded("amazon", methods, lengths, seed):
    graph = lplib.load("amazon")
    split = lplib.split(graph, test_size=0.2, seed=seed)
    result = lplib.evaluate(
        split, methods, lengths, protocol=protocol, seed=seed
    )
else:  # the same three steps, run earlier and shipped with lplib
    result = results("amazon", methods, lengths, seed, protocol)

summary = result.summary()

# %% tags=["hide-input"]
how = (
    f"The protocol is `{protocol}`, embeddings have Hadamard scoring, and "
    f"{summary.vertices.iloc[0]:,} vertices are measured."
)
plots.show(
    plots.panels(result.curves(), [("roc", None), ("vcmpr", k)]),
    f"ROC curves and VCMPR plots on `amazon`. {how}",
    alt=f"The ROC curve of each predictor, beside its VCMPR plot for lists of "
    f"{k}.",
    name="fig-amazon-curves",
)

# %% [markdown] tags=["at-defaults"]
# Look first at the right of {numref}`fig-amazon-curves`. A product with one test edge can score
# only 0 or 1, and a product with two can also score one half. That is why each {term}`VCMPR plot`
# is nearly flat after its first drop, with its largest later step in the middle. (The plots of
# HOP-Rec and personalised PageRank almost coincide.) Adamic-Adar finds something for 64% of the
# products, and NetMF for 5%.
#
# On the left, the {term}`ROC curves <ROC curve>` of Adamic-Adar and NetMF enclose about the same
# area, but they have different shapes, and they cross. Adamic-Adar's jumps straight up and then
# continues as a straight line, while NetMF's climbs gradually. (The small step halfway along both
# embeddings' curves comes from products that lost all their edges to the test set. Their vectors
# are zero, so all their pairs tie.) To see why the shape matters so much, we need to know what an
# AUC says about a list.

# %% tags=["remove-cell"]
curves = result.curves()
roc = curves.query("curve == 'roc'").pivot_table("y", "x", "method")
if at_defaults:
    plot = curves.query("curve == 'vcmpr' and k == 10 and x > 0")
    plot = plot.pivot_table("y", "x", "method")
    assert np.allclose(plot.diff().idxmin(), 0.51)
    assert list(plot.iloc[0][["adamic_adar", "netmf"]].round(2)) == [
        0.64,
        0.05,
    ]
    assert (plot.hoprec - plot.ppr).abs().max() < 0.02
    above = (roc.netmf - roc.adamic_adar).iloc[1:-1]
    assert above.iloc[0] < -0.3 and above.max() > 0.1

# %% [markdown]
# ## AUC is a mean position
#
# Take one product, and rank its candidates. By {prf:ref}`lem-auc`, its {term}`per-vertex AUC`
# {cite:p}`zhao2024` is the chance that one of its test edges outscores one of its non-edges, with a
# {term}`tie` counted as half. Suppose that it has $r$ test edges and $N$ non-edges, and that $u_e$
# non-edges are ranked above test edge $e$, again counting ties as half. Of the $rN$ contests
# between a test edge and a non-edge, the test edges lose $\sum_e u_e$, and so
#
# $$
# \mathrm{AUC} = 1 - \frac{1}{rN} \sum_e u_e.
# $$
#
# Rearranging this gives a meaning to the missing part of the AUC.

# %% [markdown]
# :::{prf:lemma} AUC is a mean position
# :label: lem-amazon-position
# If a vertex has $N$ non-edges among its candidates, then the mean number of them that are ranked
# above one of its test edges is
#
# $$
# \frac1r \sum_e u_e = (1 - \mathrm{AUC})\, N,
# $$
#
# where AUC is the vertex's own.
# :::

# %% [markdown]
# The factor $N$ is what makes a sliver large. On this graph $N$ is almost exactly the number of
# products, whichever product we take, so we can apply the lemma to the mean over the products. In a
# summary, that mean of the per-vertex AUC is called `vcauc`.

# %%
own_auc = summary.query("metric == 'vcauc'").set_index("method").value
wrong_above = (1 - own_auc) * facts.vertices

# %% tags=["hide-input"]
vcmpr = summary.query("metric == 'vcmpr' and k == @k").set_index("method")
auc = summary.query("metric == 'roc_auc'").set_index("method").value
main = pd.DataFrame(
    {
        f"VCMPR@{k}": vcmpr.value,
        "AUC": auc,
        "Per-vertex AUC": own_auc,
        "Non-edges above a test edge": wrong_above.round(-2).astype(int),
    }
).sort_values("AUC", ascending=False)
plots.table(
    main.rename(index=plots.label).rename_axis(None),
    f"VCMPR@{k} and AUC on `amazon`, with the best values in bold, and the "
    "mean number of non-edges that outrank a test edge in its list, to the "
    f"nearest hundred. {how}",
    name="tab-amazon-main",
    best=[f"VCMPR@{k}", "AUC", "Per-vertex AUC"],
    digits={f"VCMPR@{k}": 2, "AUC": 3, "Per-vertex AUC": 3},
)

# %% [markdown] tags=["at-defaults"]
# HOP-Rec has the best AUC in {numref}`tab-amazon-main`, and its average test edge lies below more
# than 15,000 wrong products. To bring that average into the top ten would take an AUC of
# $1 - 10/N$, which is 0.99997.
#
# This might suggest that HOP-Rec's lists are hopeless. But its VCMPR@10 is 0.61, so most of its
# test edges *are* in the top ten. Both facts can hold only if the positions are extremely uneven:
# most test edges are at the very top, and the others are, on average, tens of thousands of places
# down. A mean of such numbers is decided almost entirely by the large ones. Moving a test edge from
# place 100,000 to place 50,000 helps no customer, yet it adds as much AUC as moving fifty test
# edges from place 1,000 to the top.

# %% tags=["remove-cell"]
assert round(1 - 10 / facts.vertices, 5) == 0.99997
assert facts.max_degree < 0.002 * facts.vertices
# The lemma, by counting, against lplib's per-vertex AUC on a small graph.
small = lplib.split(lplib.graphs.sbm(4, 15, 0.4, 0.05))
known, hidden = small.train.adjacency.toarray(), small.test.adjacency.toarray()
scores, absent = known @ known, known + hidden + np.eye(60) == 0
each = lplib.evaluate(small, "common_neighbors").per_vertex()
for row in each.query("metric == 'vcauc'").itertuples():
    vertex = int(row.vertex)
    own, wrong = scores[vertex], absent[vertex]
    signs = np.sign(own[wrong] - own[hidden[vertex] > 0, None])
    positions = ((signs + 1) / 2).sum(axis=1)
    assert np.isclose(positions.mean(), (1 - row.value) * wrong.sum())
if at_defaults:
    assert auc.idxmax() == own_auc.idxmax() == "hoprec"
    assert 15_000 < wrong_above["hoprec"] < 16_000
    assert round(vcmpr.value["hoprec"], 2) == 0.61
    assert wrong_above["hoprec"] / (1 - vcmpr.value["hoprec"]) > 20_000

# %% [markdown]
# ## The part of the ROC curve that a list uses
#
# The factor $N$ also shows on the ROC curve. A threshold with a false positive rate of $x$ lets
# through about $xN$ non-edges for each product. A list of ten has room for at most ten, which
# corresponds to a rate of $10/N$, or 0.00003. In {numref}`fig-amazon-curves`, everything that
# matters to such a list is hidden in the thickness of the vertical axis.
#
# A logarithmic axis opens that region up. Our ROC curves are stored in steps of 0.01, which is too
# coarse, but {term}`Hits@k` supplies points further to the left. It is the share of test edges that
# outscore the $k$-th best in a pool of random non-edges. With a pool of 100,000, Hits@10 is thus
# the height of the ROC curve at a false positive rate of about 0.0001. That lets through about 33
# non-edges for each product, which is as near to a list of ten as these points take us.

# %% tags=["hide-input"]
pool = 100_000 if protocol == "exact" else facts.edges // 10
hits = summary.query("metric == 'hits'").astype({"k": int})
hits = hits.pivot_table("value", "k", "method")
zoomed = pd.concat([hits.set_axis(hits.index / pool), roc.iloc[1:]])
zoomed = zoomed.sort_index()

marks = {"marker": "o", "markersize": 4, "markevery": slice(len(hits) + 1)}
figure, axes = plots.canvas(height=4)
for method in methods:
    axes.plot(
        zoomed[method],
        **plots.style(method, methods) | marks,
    )
axes.axvspan(0.01, 1, color="#999999", alpha=0.15, lw=0)
axes.text(0.1, 0.04, "99% of the width\nof an ordinary plot", ha="center")
axes.set(
    xscale="log",
    xlabel="false positive rate",
    ylabel="share of the test edges found",
    ylim=(0, 1.02),
)
top = axes.secondary_xaxis(
    "top",
    functions=(lambda x: x * facts.vertices, lambda x: x / facts.vertices),
)
top.set_xlabel("non-edges let through, for each product")
top.xaxis.set_major_formatter("{x:,.0f}")
axes.legend(frameon=False, loc="center left", bbox_to_anchor=(0, 0.4))
plots.show(
    figure,
    "The ROC curves on `amazon` again, with the false positive rate on a "
    "logarithmic scale. Left of the shaded region only the marked points are "
    f"measured, by Hits@$k$. The protocol is `{protocol}`.",
    alt="The share of test edges that each predictor finds, as the false "
    "positive rate grows from about 0.0001 to 1.",
    name="fig-amazon-logarithmic",
)

# %% [markdown]
# The shaded region of {numref}`fig-amazon-logarithmic` makes up 99% of the width of an ordinary ROC
# plot, so whatever happens to the left of it can change the AUC by at most 0.01. But the shaded
# region begins where each product already has over 3,000 wrong suggestions. AUC is decided in one
# part of the curve, and a short list in another. (The match with VCMPR is not exact, because an ROC
# curve uses one threshold for all products, whereas each list has its own.)

# %% [markdown] tags=["at-defaults"]
# This solves the puzzle. At the left edge, Adamic-Adar has already found 66% of the test edges, and
# NetMF only 8%. NetMF catches up when each product is allowed about 90,000 wrong suggestions, and
# it stays ahead from there on. Its scores are good enough for a test edge to beat most random
# pairs, and far too rough to pick ten candidates out of a third of a million.

# %% tags=["remove-cell"]
if at_defaults:
    assert list(hits.loc[10, ["adamic_adar", "netmf"]].round(2)) == [
        0.66,
        0.08,
    ]
    crossing = above.index[above > 0][0]
    assert 80_000 < crossing * facts.vertices < 100_000
    assert (above.loc[crossing:] > 0).all()

# %% [markdown]
# ## Heuristics against embeddings
#
# It remains to explain why Adamic-Adar, with such good lists, has so modest an AUC. It gives a
# score of exactly 0 to every pair with no common neighbour, and in so sparse a graph that includes
# nearly every non-edge. Suppose that a share $f$ of the test edges do have a common neighbour in
# the training graph. Those beat nearly every non-edge. The others tie with nearly every non-edge,
# and get half a point each, so
#
# $$
# \mathrm{AUC} \approx f + \tfrac12 (1 - f) = \frac{1 + f}{2}.
# $$
#
# We can read $f$ from the records. Fewer than 50 non-edges in the pool have a common neighbour, so
# the fiftieth best of them scores 0, and Hits@50 counts exactly the test edges whose score is above
# 0.

# %%
counting = results("amazon", "adamic_adar", k=50).summary()
counting = counting.set_index("metric").value
f = counting["hits"]

print(f"Test edges with a common neighbour: {f:.1%}")
print(f"AUC by the formula: {(1 + f) / 2:.4f}")
print(f"AUC as measured:    {counting['roc_auc']:.4f}")

# %% [markdown]
# The formula is right to three decimal places. So on this graph, Adamic-Adar's AUC measures just
# one thing: how many test edges it can see at all. The way in which it orders the pairs that it
# does see, which is what makes its lists, plays no part. Exercise 1 puts this to a test.
#
# An embedding is in a different position. It gives every pair a score, however far apart the two
# vertices are, and AUC rewards it for any success in ordering the distant pairs. To see whether
# this pattern goes beyond our few predictors, {numref}`fig-amazon-all` plots both metrics for all
# six heuristics of {doc}`predictors`, and for our versions of all the paper's embeddings.

# %% tags=["hide-input"]
every = recorded().query(
    "dataset == 'amazon' and protocol == 'exact' and scope == 'test' "
    "and scoring != 'dot' and seed == 0"
)
points = pd.DataFrame(
    {
        "auc": every.query("metric == 'roc_auc'").set_index("method").value,
        "vcmpr": every.query("metric == 'vcmpr' and k == 10")
        .set_index("method")
        .value,
    }
)
counters = [
    "common_neighbors",
    "adamic_adar",
    "resource_allocation",
    "jaccard",
]
heuristics = points.loc[[*counters, "l3", "ppr"]]
embeddings = points.loc[every.query("scoring == 'hadamard'").method.unique()]
embeddings = embeddings[~embeddings.index.str.contains("/")]

figure, axes = plots.canvas(height=4)
axes.plot(heuristics.auc, heuristics.vcmpr, "s", label="heuristics")
axes.plot(embeddings.auc, embeddings.vcmpr, "o", label="embeddings")
for method in ["adamic_adar", "ppr", "hoprec", "netmf", "deepwalk"]:
    on_left = method in ("adamic_adar", "ppr", "netmf")
    axes.annotate(
        plots.label(method),
        tuple(points.loc[method]),
        xytext=(-7 if on_left else 7, 0),
        textcoords="offset points",
        ha="right" if on_left else "left",
        va="center",
    )
axes.set(
    xlabel="AUC", ylabel="mean VCMPR@10", xlim=(0.65, 1.01), ylim=(0, 0.7)
)
figure.legend(loc="outside upper center", ncols=2, frameon=False)
plots.show(
    figure,
    f"AUC against VCMPR@10 on `amazon` for {len(heuristics)} heuristics and "
    f"{len(embeddings)} of `lplib`'s embeddings, from the recorded runs at "
    "seed 0. The protocol is `exact`, and embeddings have Hadamard scoring. "
    "A few points coincide.",
    alt="The heuristics all have a VCMPR above 0.45, at AUCs from 0.83 to "
    "0.91. Embeddings in that range of AUC have a VCMPR below 0.3. HOP-Rec "
    "has the highest AUC, and the same VCMPR as personalised PageRank.",
    name="fig-amazon-all",
)

# %% [markdown]
# Among the embeddings, a higher AUC does tend to go with better lists. Between a heuristic and an
# embedding, AUC misleads. Twelve of the thirteen embeddings have a higher AUC than Adamic-Adar, and
# only one of them has a higher VCMPR@10.
#
# That one, HOP-Rec, is a real success: with 128 numbers for each product, it makes
# clearly better lists than Adamic-Adar. But the strongest heuristic, personalised PageRank, has the
# same VCMPR@10 of 0.61, with an AUC of 0.91 against HOP-Rec's 0.96. For a shop that shows ten
# products, that lead in AUC is worth nothing.

# %% tags=["remove-cell"]
assert abs((1 + f) / 2 - counting["roc_auc"]) < 0.0005
flat = results("amazon", "adamic_adar", [10, 50]).summary()
assert flat.query("metric == 'hits'").value.nunique() == 1
assert embeddings.auc.corr(embeddings.vcmpr, method="spearman") > 0.8
assert points.vcmpr["degree"] < 0.01
reference = points.loc["adamic_adar"]
assert len(embeddings) == 13 and (embeddings.auc > reference.auc).sum() == 12
assert list(embeddings.index[embeddings.vcmpr > reference.vcmpr]) == ["hoprec"]
assert embeddings.vcmpr[embeddings.auc <= heuristics.auc.max()].max() < 0.3
assert heuristics.vcmpr.min() > 0.45 and heuristics.vcmpr.idxmax() == "ppr"
assert points.loc[["ppr", "hoprec"]].round(2).to_numpy().tolist() == [
    [0.91, 0.61],
    [0.96, 0.61],
]
tops = every.query("metric == 'vcmpr' and k == 10").set_index("method")
margin = (tops.high - tops.low) / 2
pair = ["hoprec", "adamic_adar"]
assert tops.value["hoprec"] - tops.value["adamic_adar"] > margin[pair].sum()
assert tops.low["ppr"] < tops.value["hoprec"] < tops.high["ppr"]

# %% [markdown]
# ## Takeaways
#
# - The missing part of a vertex's AUC, times its number of non-edges, is the mean number of them
#   that outrank a test edge. On `amazon`, each 0.01 of AUC is over 3,000 places.
# - That mean is decided by the test edges that are ranked worst, and a short list by those that are
#   ranked best. A predictor can do well at either and badly at the other.
# - A heuristic gives distant pairs a score of 0, and loses AUC through the ties. An embedding can
#   win AUC on those pairs without making a better list.
# - On `amazon`, the best of the paper's embeddings and personalised PageRank, a heuristic, make
#   equally good lists of ten.

# %% [markdown]
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (predict).** {term}`Common neighbours <common neighbours>`, Adamic-Adar,
# {term}`resource allocation` {cite:p}`zhou2009` and {term}`Jaccard` weigh the common neighbours of
# a pair in four different ways. How much will their AUCs differ on `amazon`? And their VCMPRs?

# %% [markdown] tags=["solution"]
# All four are positive on exactly the same pairs, those with a common neighbour. They therefore
# share the same $f$, and have the same AUC to three decimal places. VCMPR does depend on the order
# of those pairs, and it tells the four apart.

# %% tags=["solution"]
names = ["common_neighbors", "adamic_adar", "resource_allocation", "jaccard"]
found = results("amazon", names, k=10).summary()
for name in names:
    values = found[found.method == name].set_index("metric").value
    print(
        f"{plots.label(name):20} AUC {values['roc_auc']:.3f}, "
        f"VCMPR@10 {values['vcmpr']:.3f}"
    )

# %% tags=["solution", "remove-cell"]
assert points.auc[names].round(3).nunique() == 1
assert np.ptp(points.vcmpr[names]) > 0.07

# %% [markdown] tags=["exercise"]
# **Exercise 2 (prove).** Suppose that every vertex has one test edge and $N$ non-edges, and that
# there are no ties. Show that if the mean per-vertex AUC is $\alpha$, then
#
# $$
# \mathrm{VCMPR}@k \ge 1 - \frac{(1 - \alpha)\, N}{k}.
# $$
#
# How high must $\alpha$ be on `amazon` for this to promise a VCMPR@10 of one half?

# %% [markdown] tags=["solution"]
# A vertex misses its test edge exactly when $u \ge k$ non-edges are ranked above it. By
# {prf:ref}`lem-amazon-position`, the mean of $u$ over the vertices is $(1 - \alpha) N$. Markov's
# inequality then gives
#
# $$
# \Pr[u \ge k] \le \frac{(1 - \alpha)\, N}{k},
# $$
#
# and the VCMPR is 1 minus this probability. To promise one half at $k = 10$ we need
# $(1 - \alpha) N \le 5$, or $\alpha \ge 0.999985$. Even an AUC of 0.99997 promises nothing: a
# predictor that puts every test edge in eleventh place has that AUC, and a VCMPR@10 of 0.

# %% tags=["solution", "remove-cell"]
assert round(1 - 5 / facts.vertices, 6) == 0.999985

# %% [markdown] tags=["exercise"]
# **Exercise 3 (code).** A VCMPR@10 of 0.6 on this graph does not mean that six suggestions in ten
# are right. Use `share` to compute the mean {term}`precision` of a *perfect* predictor's lists of
# ten. Would precision be a helpful metric here?

# %% tags=["solution"]
test_degrees = np.arange(1, len(counts))
perfect = share @ np.minimum(test_degrees, 10) / 10
print(f"Perfect lists of ten have a mean precision of {perfect:.2f}.")

# %% [markdown] tags=["solution"]
# Even a perfect list is more than four fifths wrong, because there are so few edges to find.
# Precision would make every predictor look poor. This is why VCMPR divides by the most hits that a
# list could hold.

# %% tags=["solution", "remove-cell"]
assert perfect < 0.2

# %% [markdown]
# ## Further reading
#
# The experiment is Table 6 and Fig. 6 of {cite:t}`menand2024`, which
# {ref}`the appendix <paper-amazon>` shows in full. The discussion after their Lemma 0.3
# explains how a sparse graph lets many non-edges outrank the test edges at little cost in AUC.
# {cite:t}`zhao2024` introduced per-vertex AUC into this debate. {cite:t}`krichene2020` study the
# same divide in recommender systems, and show that metrics of the top of a list behave more and
# more like AUC when they are computed on a small sample of the candidates. That is a reason to rank
# all the candidates, as we did here.
