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
# # BlogCatalog: how far does popularity go?
#
# BlogCatalog was a website on which bloggers listed their blogs and named their friends. Its graph
# of 10,312 bloggers and 333,983 friendships {cite:p}`tang2009` is the opening example of
# {cite:t}`menand2024`. They report an {term}`AUC` as high as 0.96, and yet no {term}`VCMPR` above
# 0.27 for lists of ten. We shall repeat that experiment, and then ask what a predictor has to know
# in order to earn such numbers. Could it get them by recommending the same few celebrities to
# everybody?
#
# :::{admonition} In this chapter
# :class: overview
# **You will learn** how AUC and VCMPR compare on a real social network, how much of each is
# explained by popularity alone, and why two honest averages of the same lists can rank predictors
# differently.
#
# **You need** {doc}`datasets`.
#
# **It runs in** about 10 seconds, from recorded results. With another `seed`, or a `k` other than
# 10, 20 or 50, it downloads the graph and takes about half a minute.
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
from lplib.errors import require_choice, require_whole
from lplib.experiments import is_recorded, recorded, results
from lplib.experiments.study import scorecard

require_whole("k", k)  # this chapter counts the places of a list
require_choice("protocol", protocol, ["exact", "published"])
at_defaults = (seed, k, protocol, live) == (0, 10, "exact", False)
at_defaults &= methods == ["adamic_adar", "ppr", "hoprec", "netmf"]

# %% [markdown]
# ## The paper's headline
#
# We begin with the published result, and with whether it can be reproduced.
# {numref}`tab-blogcatalog-published` has three of the fifteen rows of the paper's Table 1, and the
# rest are in {ref}`the appendix <paper-blogcatalog>`. {term}`Adamic-Adar` {cite:p}`adamic2003` is a
# {term}`heuristic` that counts common neighbours. {term}`HOP-Rec` {cite:p}`yang2018` is an
# {term}`embedding` that is trained to rank nearby vertices above random ones, and it is the best
# embedding in that table. {term}`NetMF` {cite:p}`qiu2018` is an embedding from the middle of the
# table, which factorises a matrix of random-walk probabilities.

# %% tags=["hide-input"]
cells = scorecard().query("dataset == 'blogcatalog' and scope == 'test'")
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
    "VCMPR@10 and AUC on BlogCatalog, as published in the paper's Table 1 and "
    "from `lplib`'s models under the `published` protocol. Ours are recorded "
    "means over three splits. The best value in each column is in bold.",
    name="tab-blogcatalog-published",
    best=list(beside),
)

# %% [markdown]
# The headline holds. The two leading predictors prefer a {term}`test edge` to a random pair 19
# times out of 20, and still earn only about a quarter of the VCMPR that a perfect predictor would.
# Our values for them are within 0.025 of the published ones. Our NetMF does somewhat better than
# the paper's, because it is a different implementation. When we run the one that the paper used,
# from {term}`karateclub`, we get the published 0.09 and 0.85.

# %% tags=["remove-cell"]
facts = recorded("graphs").loc["blogcatalog"]
assert (facts.vertices, facts.edges) == (10_312, 333_983)
assert (len(lists), lists.published.max(), areas.published.max()) == (
    15,
    0.27,
    0.96,
)
leaders = ["adamic_adar", "hoprec"]
for part in (lists, areas):
    assert (part.published - part.lplib)[leaders].abs().max() < 0.025
    assert round(part.karateclub["netmf"], 2) == part.published["netmf"]
    assert part.lplib["netmf"] > part.published["netmf"]
    assert part.published["hoprec"] == part.published.max()
assert (lists.published["netmf"], areas.published["netmf"]) == (0.09, 0.85)

# %% [markdown]
# ## A graph with hubs
#
# To understand these numbers we need one fact about the graph: its friendships are spread very
# unevenly. The mean {term}`degree` is 65, but the most popular blogger has 3,992 friends. A random
# fifth of the edges is hidden, so the test edges are spread just as unevenly. Every test edge has
# two ends, and we can ask what share of all those ends belongs to the busiest bloggers.

# %%
counts = recorded("graphs").test_degree_counts["blogcatalog"]
# counts[r] is the number of bloggers who have r test edges.
test_degrees = np.repeat(np.arange(len(counts)), counts)

busiest_first = np.sort(test_degrees)[::-1]
share_of_ends = np.cumsum(busiest_first) / busiest_first.sum()
tenth = len(busiest_first) // 10
print(f"The busiest tenth hold {share_of_ends[tenth - 1]:.0%} of the ends.")

# %% tags=["hide-input"]
figure, axes = plots.canvas(height=3.5)
for name, color, place in [
    ("blogcatalog", plots.COLORS[0], (0.16, 0.92, "BlogCatalog")),
    ("sbm", plots.COLORS[1], (0.33, 0.68, "block model")),
]:
    tally = recorded("graphs").test_degree_counts[name]
    ends = np.repeat(np.arange(len(tally)), tally)[::-1]
    held = np.cumsum([0, *ends]) / ends.sum()
    axes.plot(np.linspace(0, 1, len(held)), held, color=color)
    axes.text(*place, color=color, ha="center")
axes.plot([0, 1], [0, 1], color="grey", linestyle=":")
axes.text(0.56, 0.48, "if all vertices were equal", color="grey")
axes.set(
    xlabel="share of the vertices, starting from the busiest",
    ylabel="share of the ends of test edges",
)
plots.show(
    figure,
    "How the test edges are concentrated on a few vertices, in BlogCatalog "
    "and, for comparison, in the block model. Both splits are those of seed "
    "0.",
    alt="BlogCatalog's curve rises steeply, to 60% of the ends at a "
    "tenth of the vertices. The block model's is much nearer the diagonal.",
    name="fig-blogcatalog-hubs",
)

# %% [markdown]
# {numref}`fig-blogcatalog-hubs` shows the whole curve. In the block model, whose vertices differ
# only by luck, the busiest tenth hold about a fifth of the ends. In BlogCatalog they hold three
# fifths.
#
# Now recall what AUC compares: a random test edge with a random non-edge. An end of a random test
# edge is usually one of the busiest tenth, whom we shall call the *hubs*. An end of a random
# non-edge is much like a random blogger, who is one of them only a tenth of the time. So a
# predictor could tell the two apart just by asking whether the vertices are popular, without asking
# whether they have anything to do with each other.
#
# The *degree* predictor does exactly that. If $d_i$ is the number of training edges at vertex $i$,
# it scores a pair by
#
# $$
# \operatorname{score}(i, j) = d_i \, d_j.
# $$
#
# This rule is also known as preferential attachment {cite:p}`libennowell2007`. Within the list of
# vertex $i$, the factor $d_i$ is the same for every candidate. So everybody who has a training edge
# is given the same advice: befriend the most popular bloggers whom you do not yet know.

# %% tags=["remove-cell"]
assert (round(facts.mean_degree), facts.max_degree) == (65, 3992)
assert (
    round(share_of_ends[tenth - 1], 1) == 0.6 and abs(held[1000] - 0.2) < 0.03
)

# %% [markdown]
# ## Popularity against real predictors
#
# Let us run the experiment with the degree predictor among the others. The default `methods` also
# include {term}`personalised PageRank` {cite:p}`andersen2006`, which scores a candidate by how
# often a short random walk from the vertex ends there. It is not in the paper, but under our
# protocol it makes better lists of ten on this graph than any other heuristic of {doc}`predictors`.
# We shall want the results under both protocols, and `evaluate` can give both from one fit of each
# predictor.

# %%
if "degree" not in methods:
    methods = [*methods, "degree"]
protocols = ["exact", "published"]

if live or not is_recorded("blogcatalog", methods, k, seed):
    graph = lplib.load("blogcatalog")
    split = lplib.split(graph, test_size=0.2, seed=seed)
    under = lplib.evaluate(split, methods, k, protocol=protocols, seed=seed)
else:  # the same three steps, run earlier and shipped with lplib
    under = {p: results("blogcatalog", methods, k, seed, p) for p in protocols}
result = under[protocol]

# %% tags=["hide-input"]
summary = result.summary()
how = (
    f"The protocol is `{protocol}`, embeddings have Hadamard scoring, and "
    f"VCMPR is averaged over {summary.vertices.iloc[0]:,} vertices."
)
plots.show(
    plots.panels(result.curves(), [("roc", None), ("vcmpr", k)]),
    "ROC curves and VCMPR plots on BlogCatalog, with the degree predictor "
    f"among the others. {how}",
    alt=f"The ROC curve of each predictor, beside its VCMPR plot for lists of "
    f"{k}.",
    name="fig-blogcatalog-curves",
)

# %% [markdown] tags=["at-defaults"]
# On the left of {numref}`fig-blogcatalog-curves`, the {term}`ROC curve` of the degree predictor
# lies almost on top of Adamic-Adar's, and well above NetMF's. On the right, the height of a
# {term}`VCMPR plot` just after 0 is the share of bloggers who get any {term}`hit` at all. Even the
# best of these predictors leaves more than a third of them with ten wrong suggestions.

# %% [markdown]
# The area under an ROC curve is the AUC, and the area under a VCMPR plot is the mean VCMPR.
# {numref}`tab-blogcatalog-main` gives both.

# %% tags=["hide-input"]
vcmpr = summary.query("metric == 'vcmpr'").set_index("method")
auc = summary.query("metric == 'roc_auc'").set_index("method").value
own_auc = summary.query("metric == 'vcauc'").set_index("method").value
main = pd.DataFrame(
    {
        f"VCMPR@{k}": vcmpr.value,
        "Margin": (vcmpr.high - vcmpr.low) / 2,
        "AUC": auc,
        "Per-vertex AUC": own_auc,
    }
).sort_values(f"VCMPR@{k}", ascending=False)
plots.table(
    main.rename(index=plots.label).rename_axis(None),
    f"VCMPR@{k}, the margin of its 95% interval, and both kinds of AUC on "
    f"BlogCatalog, with the best values in bold. {how}",
    name="tab-blogcatalog-main",
    best=[f"VCMPR@{k}", "AUC", "Per-vertex AUC"],
    digits=3,
)

# %% [markdown] tags=["at-defaults"]
# The degree predictor has an AUC of 0.95, and the best in the table is 0.96. On this graph, then,
# an AUC of 0.95 is no evidence that a predictor knows who belongs with whom. A rule that gives
# everybody the same list can reach it.

# %% [markdown] tags=["at-defaults"]
# We might hope to escape this with the {term}`per-vertex AUC` of {cite:t}`zhao2024`, which compares
# only the candidates of one vertex with each other. That removes the vertex's own popularity from
# the contest, but not the popularity of its candidates, and the degree predictor still scores 0.91.
#
# VCMPR separates the predictors more clearly. Personalised PageRank leads the degree predictor
# by only 0.01 in AUC, but its VCMPR is over 40% higher. Yet VCMPR is not immune to popularity
# either. The degree predictor has 0.16, which is nearly nine tenths of Adamic-Adar's value and
# twice NetMF's. This is no flaw in the metric, since bloggers really do befriend the hubs. It means
# that a VCMPR has to be read against this baseline, and not against 0.

# %% tags=["remove-cell"]
if at_defaults:
    rivals = recorded().query(
        "dataset == 'blogcatalog' and protocol == 'exact' and scope == 'test' "
        "and metric == 'vcmpr' and k == 10 and scoring == 'own' "
        "and method != 'reranker'"
    )
    assert rivals.groupby("method").value.mean().idxmax() == "ppr"
    curves = result.curves()
    roc = curves.query("curve == 'roc'").pivot_table("y", "x", "method")
    assert (roc.degree - roc.adamic_adar).abs().max() < 0.015
    assert (roc.degree >= roc.netmf).all()
    assert (roc.degree - roc.netmf).max() > 0.3
    assert curves.query("curve == 'vcmpr' and x > 0").y.max() < 2 / 3
    assert (round(auc["degree"], 2), round(auc.max(), 2)) == (0.95, 0.96)
    assert round(auc["ppr"] - auc["degree"], 2) == 0.01
    assert round(own_auc["degree"], 2) == 0.91
    assert round(vcmpr.value["degree"], 2) == 0.16
    ratio = vcmpr.value / vcmpr.value["degree"]
    assert 1.4 < ratio["ppr"] < 1.5 and round(1 / ratio["netmf"], 1) == 2
    assert 0.87 < 1 / ratio["adamic_adar"] < 0.9

# %% [markdown]
# ## Whose lists are averaged?
#
# Popularity enters the experiment in a second way, through the mean. The `exact` {term}`protocol`
# counts each blogger once. The `published` protocol follows the authors' code, which draws a random
# test *edge* and grades the list of one of its ends. As we have just seen, that favours the hubs.
# {numref}`tab-blogcatalog-protocols` measures the same predictors both ways.

# %%
means = {}
for name in protocols:
    rows = under[name].summary().query("metric == 'vcmpr'")
    means[name] = rows.set_index("method").value

# %% tags=["hide-input"]
both = pd.DataFrame(means).sort_values("exact", ascending=False)
both.columns = ["Exact protocol", "Published protocol"]
plots.table(
    both.rename(index=plots.label).rename_axis(None),
    f"Our VCMPR@{k} on BlogCatalog under each protocol, on the same split, "
    "with the best values in bold.",
    name="tab-blogcatalog-protocols",
    best=list(both),
    digits=3,
)

# %% [markdown] tags=["at-defaults"]
# With lists of ten, every predictor looks better under the `published` protocol, so the typical
# blogger is served even less well than the paper's headline suggests. More surprisingly, the order
# changes. HOP-Rec is ahead of Adamic-Adar in the first column, and behind it in the second. This is
# not noise: it happens on all three splits that we recorded, and each time the 95% interval of the
# difference excludes 0.

# %% [markdown]
# The weights in a mean can matter only if the vertices that gain weight have different grades from
# the rest. So let us group the bloggers by their number of training edges, and take the mean within
# each group.

# %%
by_degree = under["exact"].by_degree()

# %% tags=["hide-input"]
pair = ["adamic_adar", "hoprec"]
drawn = pair if set(pair) <= set(methods) else methods
figure, (upper, lower) = plots.canvas(
    rows=2, figsize=(6.4, 5.2), sharex=True, height_ratios=[3, 2]
)
for method in drawn:
    rows = by_degree.query("method == @method")
    places, look = np.arange(len(rows)), plots.style(method, methods)
    upper.plot(places, rows.value, **{"marker": "o", "markersize": 4} | look)
    upper.fill_between(
        places, rows.low, rows.high, color=look["color"], alpha=0.15, lw=0
    )
upper.set(ylabel=f"mean VCMPR@{k}", ylim=(-0.02, 1.02))
upper.legend(frameon=False, loc="upper left")
lower.bar_label(lower.bar(places, rows.vertices, color="#999999"), fontsize=9)
lower.set_xticks(places, rows.train_degree)
lower.margins(y=0.15)
lower.set(
    xlabel="training edges of the blogger (from this number up to the next)",
    ylabel="bloggers",
)
plots.show(
    figure,
    f"Above, VCMPR@{k} on BlogCatalog among bloggers of similar degree, under "
    "the `exact` protocol, with 95% intervals as bands. Below, the number of "
    "measured bloggers in each group.",
    alt="Curves of VCMPR against degree, above a bar chart which shows that "
    "most bloggers have between 4 and 127 training edges.",
    name="fig-blogcatalog-degree",
)

# %% [markdown] tags=["at-defaults"]
# The hubs, on the right of {numref}`fig-blogcatalog-degree`, get by far the best lists. A blogger
# with a thousand training edges has about 250 test edges, and any ten of them make a perfect list.
# But the bars show how few such bloggers there are.
#
# The figure also explains the change of order. HOP-Rec is much the better predictor for bloggers
# with 1 to 15 training edges, who have few neighbours for Adamic-Adar to count. From 32 to 511
# training edges, Adamic-Adar's mean is a little higher, although the bands meet from 128 on.
# Which of the two wins overall depends on how much each group counts.

# %% [markdown]
# To see what the weights alone can do, we rebuild the mean from the groups. If each group counts in
# proportion to its number of bloggers, we must get the `exact` value back. If it also counts in
# proportion to its degree, for which we take the lowest degree in the group, we get roughly the
# mean over all the ends of test edges.

# %%
rebuilt = {}
for method, groups in by_degree.groupby("method"):
    ends = groups.vertices * groups.train_degree
    rebuilt[method] = {
        "Each blogger once": np.average(groups.value, weights=groups.vertices),
        "Weighted by degree": np.average(groups.value, weights=ends),
    }

# %% tags=["hide-input"]
weighted = pd.DataFrame(rebuilt).T.loc[both.index]
plots.table(
    weighted.rename(index=plots.label).rename_axis(None),
    f"Two means of the very same lists: VCMPR@{k} on BlogCatalog, rebuilt "
    "from the groups of similar degree. The best values are in bold.",
    name="tab-blogcatalog-weights",
    best=list(weighted),
    digits=3,
)

# %% [markdown] tags=["at-defaults"]
# In {numref}`tab-blogcatalog-weights`, the weights alone double Adamic-Adar's VCMPR, and move it
# ahead of HOP-Rec. The values of the `published` protocol lie between the two columns, because
# that protocol favours the hubs less than weighting by degree does. It does not choose between the
# two ends of a test edge at random. The bloggers are numbered in the order in which the dataset's
# file first mentions them, and the protocol takes the end with the higher number, who is usually
# the less popular of the two. It also counts a blogger among their own candidates, which can waste
# one place in the list.

# %% [markdown]
# Neither of these two weightings is wrong. Counting each blogger once asks how well the typical
# *blogger* is served, and weighting by degree asks about the typical *friendship*. A website that
# wants to keep its newcomers should care about the first. What matters is to choose before seeing
# the results, and to say which mean was chosen.

# %% tags=["remove-cell"]
plain, tilted = weighted["Each blogger once"], weighted["Weighted by degree"]
assert np.allclose(plain, both["Exact protocol"], atol=1e-3)
if at_defaults:
    assert both["Published protocol"].between(plain + 0.02, tilted).all()
    assert round(tilted["adamic_adar"] / plain["adamic_adar"]) == 2
    assert tilted["adamic_adar"] > tilted["hoprec"]
    lead = recorded("paired").query(
        "dataset == 'blogcatalog' and method == 'hoprec' and k == 10 "
        "and scope == 'test' and scoring == 'hadamard'"
    )
    assert list(lead.query("protocol == 'exact'").low > 0) == [True] * 3
    assert list(lead.query("protocol == 'published'").high < 0) == [True] * 3
    wide = by_degree.pivot_table("value", "train_degree", "method")[pair]
    assert (wide.loc[512:].min() > 2 * wide.loc[:32].max()).all()
    ahead = wide.hoprec - wide.adamic_adar
    assert (ahead.loc[1:8] > 0.05).all()
    assert ahead.loc[32:256].between(-0.05, -0.01).all()
    bands = by_degree.set_index(["method", "train_degree"])
    clear = bands.low["hoprec"] > bands.high["adamic_adar"]
    assert clear.loc[1:8].all()
    meet = bands.high["hoprec"] > bands.low["adamic_adar"]
    assert meet.loc[128:].all() and not meet.loc[32:64].any()
    sizes = rows.set_index("train_degree").vertices
    assert sizes.loc[4:64].sum() > 0.8 * sizes.sum()

# %% [markdown]
# ## Takeaways

# %% [markdown] tags=["at-defaults"]
# - The paper's headline reproduces: on BlogCatalog an AUC of 0.95 goes with lists of ten that are
#   mostly wrong.
# - Popularity alone earns that AUC, because test edges tend to touch hubs and random pairs do not.
#   It also earns a good part of the VCMPR, so always run the degree predictor as a baseline.
# - Hubs get far better lists of ten than ordinary vertices. Giving them more weight raises the
#   mean, and can change which predictor wins.

# %% [markdown]
# On a graph with hubs, two questions should be put to any result: what does degree alone score, and
# whose lists were averaged? {doc}`amazon` turns to a graph on which popularity is of little help.
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (predict).** Go from lists of 10 to lists of 50. Does Adamic-Adar's VCMPR rise or
# fall for a blogger with 10 training edges? And for one with 300? What should that do to the gap
# between the two protocols?

# %% [markdown] tags=["solution"]
# The first blogger has only a few test edges, so the VCMPR is recall, and a longer list can only
# raise it. The second has about 75, so the VCMPR is precision at both lengths, and it falls as the
# list reaches weaker candidates. The hub loses its advantage, so the weights matter less,
# and for Adamic-Adar the protocols nearly agree.

# %% tags=["solution"]
for length in (10, 50):
    exact = results("blogcatalog", "adamic_adar", length)
    other = results("blogcatalog", "adamic_adar", length, protocol="published")
    grade = exact.by_degree().set_index("train_degree").value
    gap = other.summary().value[0] - exact.summary().value[0]
    print(
        f"k = {length}: degrees 8-15 get {grade[8]:.2f}, 256-511 get "
        f"{grade[256]:.2f}; the gap is {gap:.3f}"
    )

# %% tags=["solution", "remove-cell"]
before = results("blogcatalog", "adamic_adar", 10).by_degree()
before = before.set_index("train_degree").value
assert before[8] < grade[8] and grade[256] < before[256] and abs(gap) < 0.01
assert exact.summary().metric[0] == other.summary().metric[0] == "vcmpr"

# %% [markdown] tags=["exercise"]
# **Exercise 2 (prove).** Vertex $i$ has grade $v_i$ and weight $w_i > 0$. Show that the weighted
# mean of the grades exceeds their plain mean by $\operatorname{Cov}(w, v) / \operatorname{E}[w]$,
# where the expectations are over a uniformly random vertex. Then take both $v_i$ and $w_i$ to be
# the degree. What does the result say about an end of a random edge?

# %% [markdown] tags=["solution"]
# By the definition of covariance, the weighted mean is
#
# $$
# \begin{aligned}
# \frac{\operatorname{E}[wv]}{\operatorname{E}[w]}
# &= \frac{\operatorname{E}[w] \operatorname{E}[v] + \operatorname{Cov}(w, v)}
# {\operatorname{E}[w]} \\
# &= \operatorname{E}[v] + \frac{\operatorname{Cov}(w, v)}{\operatorname{E}[w]}.
# \end{aligned}
# $$
#
# The two means agree exactly when weight and grade are uncorrelated. If both are the degree, the
# covariance is the variance of the degrees, which is positive unless all degrees are equal. So an
# end of a random edge has a higher mean degree than a random vertex. This is the *friendship
# paradox*, and it is the source of the degree predictor's AUC.

# %% [markdown] tags=["exercise"]
# **Exercise 3 (code).** Build a graph that has hubs like BlogCatalog's and no other structure. Draw
# both ends of each of 333,983 edges independently, choosing each vertex with a probability
# proportional to its entry in `test_degrees`. What AUC does the degree predictor get on this graph?
# Does Adamic-Adar notice that there are no circles of friends to find?

# %% tags=["solution"]
popularity = test_degrees / test_degrees.sum()
rng = np.random.default_rng(seed)
edges = rng.choice(len(popularity), (333_983, 2), p=popularity)
fake = lplib.Graph.from_edges(edges, vertices=len(popularity))

found = lplib.evaluate(
    lplib.split(fake, seed=seed), ["degree", "adamic_adar"], sample=1000
).summary()
for row in found.query("metric == 'roc_auc'").itertuples():
    print(f"{plots.label(row.method)} has an AUC of {row.value:.2f}.")

# %% [markdown] tags=["solution"]
# Both have an AUC of about 0.9, not far below their 0.95 on the real graph, although there is
# nothing here to learn except the degrees. Two popular vertices have many common neighbours by
# chance alone, so Adamic-Adar is in part a measure of popularity too.

# %% tags=["solution", "remove-cell"]
assert found.query("metric == 'roc_auc'").value.between(0.88, 0.945).all()

# %% [markdown]
# ## Further reading
#
# The experiment is Table 1 and Fig. 1 of {cite:t}`menand2024`, which
# {ref}`the appendix <paper-blogcatalog>` shows in full. {cite:t}`aiyappa2025` show on many
# graphs that the usual way of sampling negatives rewards degree, and propose to sample them with
# the same bias as the test edges. In recommender systems, {cite:t}`cremonesi2010` found that a list
# of the most popular items can rival personalised methods. The friendship paradox is due to
# {cite:t}`feld1991`.
