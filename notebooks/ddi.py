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
# # Drug interactions: when VCMPR is the lenient metric
#
# So far {term}`VCMPR` has played the strict examiner, who finds fault where other metrics see none.
# It would be easy to conclude that it is simply the harder test. This chapter is about a graph on
# which the roles are reversed.
#
# The graph `ogbl-ddi` of the Open Graph Benchmark {cite:p}`hu2020` is drawn from the DrugBank
# database {cite:p}`wishart2018`. Its vertices are 4,267 drugs, and an edge says that two drugs
# interact: taken together, they act differently than they would apart. The graph is *dense*. One
# pair in seven is an edge, and the average drug has over 600 neighbours. {cite:t}`menand2024`
# include it as a counterpoint to their sparse graphs, and we shall see why it is one.
#
# :::{admonition} In this chapter
# :class: overview
# **You will learn** why a short list is easy to fill on a dense graph, why Hits@k is then the
# stricter test, and how the choice of negatives caps the AUC.
#
# **You need** {doc}`vcmpr` and {doc}`predictors`. No download.
#
# **It runs in** about 10 seconds, from recorded results. With `live = True`, or with a `seed` or
# `k` that was not recorded, it downloads the graph and fits the methods afresh.
# :::

# %% tags=["parameters"]
seed = 0
k = 10
methods = ["adamic_adar", "hoprec", "walklets", "netmf", "random"]
protocol = "exact"
live = False

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
import seaborn as sns
from scipy.stats import norm

import lplib
from lplib import plots
from lplib.experiments import is_recorded, recorded, results
from lplib.experiments.study import scorecard

story = ["adamic_adar", "hoprec", "walklets", "netmf"]

# %% tags=["remove-cell"]
settings = (seed, k, methods, protocol, live)
at_defaults = settings == (0, 10, [*story, "random"], "exact", False)

about = recorded("graphs").loc["ogbl-ddi"]
assert about.vertices == 4267 and round(1 / about.density) == 7
assert 600 < about.mean_degree < 650

# %% [markdown]
# ## The experiment
#
# The benchmark fixes its own {term}`split`, which holds out a tenth of the edges. They are not a
# random tenth: they are chosen by the proteins that the drugs act on, so that the test is about
# drugs which work differently from the rest. The benchmark also fixes its metric, {term}`Hits@k`
# with $k = 20$. That metric scores a pool of about 100,000 {term}`negatives <negative>`, takes the
# twentieth highest score as a bar, and reports the share of all {term}`test edges <test edge>` that
# clear the bar.
#
# We measure both metrics for {term}`Adamic-Adar` {cite:p}`adamic2003` and for three embeddings:
# {term}`HOP-Rec` {cite:p}`yang2018`, {term}`Walklets` {cite:p}`perozzi2017` and {term}`NetMF`
# {cite:p}`qiu2018`. Random scores show what can be had for nothing.

# %%
ks = [k, 20]
if live or not is_recorded("ogbl-ddi", methods, ks, seed):
    graph = lplib.load("ogbl-ddi")
    split = lplib.split(graph)  # the benchmark's own split and negatives
    result = lplib.evaluate(split, methods, ks, protocol=protocol, seed=seed)
else:  # the same three steps, run earlier and shipped with lplib
    result = results("ogbl-ddi", methods, ks, seed, protocol)

# %% tags=["hide-input"]
summary = result.summary()
summary["head"] = list(map(plots.metric_label, summary.metric, summary.k))
value = summary.pivot_table("value", "method", "head", sort=False)
heads = [f"VCMPR@{k}", "Hits@20"]

figure, axes = plots.canvas(height=1 + 0.5 * len(value))
bars = summary[summary["head"].isin(heads)]
sns.barplot(
    x=bars.value,
    y=bars.method.map(plots.label),
    hue=bars["head"],
    hue_order=heads,
    palette=plots.COLORS[:2],
    saturation=1,
    ax=axes,
)
for group in axes.containers:
    axes.bar_label(group, fmt="%.2f", padding=3, fontsize=9)
axes.set(xlim=(0, 1), xlabel="score", ylabel="")
axes.legend(frameon=False, ncols=2, loc="lower left", bbox_to_anchor=(0, 1))
plots.show(
    figure,
    f"Two metrics of the same predictions on ogbl-ddi, under the {protocol} "
    f"protocol. VCMPR is the mean over {summary.vertices.iloc[0]:,} drugs, "
    "and the embeddings use Hadamard scoring.",
    alt=f"Two bars for each method. The highest VCMPR is "
    f"{value[heads[0]].max():.2f}, and the highest Hits@20 is "
    f"{value['Hits@20'].max():.2f}.",
    name="fig-ddi-hits",
)

# %% [markdown] tags=["at-defaults"]
# By VCMPR@10, all four real methods in {numref}`fig-ddi-hits` are good: a drug's list holds about
# 70% to 80% of the hits that it could. By Hits@20 all four are poor, since none gets even a fifth
# of the test edges over the bar. The metrics do not even agree on the order. Adamic-Adar is last of
# the four by one and first by the other, and NetMF has a VCMPR@10 of 0.77 beside a Hits@20 of
# almost nothing.

# %% [markdown]
# The paper finds that high VCMPR goes with low Hits on this graph: its Table 11 has no Hits@20
# above 0.18. In {numref}`tab-ddi-paper` we compare its VCMPR and {term}`AUC` with ours, under the
# `published` {term}`protocol`, which follows its code.

# %% tags=["hide-input"]
cells = scorecard().query("dataset == 'ogbl-ddi' and scope == 'test'")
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
    "Four rows of the paper's Table 7, beside the means of our three runs on "
    "ogbl-ddi under the published protocol.",
    name="tab-ddi-paper",
    best=list(beside),
)

# %% [markdown]
# The first three rows agree to within 0.03. Our NetMF is a slightly different model from the
# paper's, and does better here. When we run the implementation that the paper used, we get the
# published VCMPR@10, but an AUC of 0.81 in place of 0.74. We cannot explain that difference. The
# appendix has {ref}`all of the paper's methods on this graph <paper-ddi>`.

# %% tags=["remove-cell"]
assert cells.query("metric == 'hits'").published.max() == 0.18
for rows in (lists, areas):
    assert (rows.published - rows.lplib)[story[:3]].abs().max() < 0.03
    assert rows.lplib.netmf > rows.published.netmf
assert round(lists.karateclub.netmf, 2) == lists.published.netmf == 0.74
assert round(areas.karateclub.netmf, 2) == 0.81
if at_defaults:
    four = value.loc[story]
    assert four["VCMPR@10"].round(1).isin([0.7, 0.8]).all()
    assert four["Hits@20"].max() < 0.2 and four["Hits@20"].netmf < 0.005
    assert round(four["VCMPR@10"].netmf, 2) == 0.77
    assert four["VCMPR@10"].idxmin() == "adamic_adar"
    assert four["Hits@20"].idxmax() == "adamic_adar"
    assert round(four["ROC-AUC"].adamic_adar, 2) == 0.95

# %% [markdown]
# ## Why the two metrics disagree
#
# Both metrics look only at the highest scores, so how can they be so far apart? The answer lies in
# how much there is to find.

# %%
about = recorded("graphs").loc["ogbl-ddi"]
counts = about.test_degree_counts  # how many drugs have 0, 1, ... test edges
test_degrees = np.repeat(np.arange(len(counts)), counts)
measured = test_degrees[test_degrees > 0]
print(f"{len(measured):,} drugs have a test edge.")
print(f"Their median number of test edges is {np.median(measured):.0f}.")

# %% [markdown]
# A typical drug has far more test edges than its list has places. To see what that does, we invent
# the scores of one such drug. It has 3,500 {term}`candidates <candidate>`, of which 166 are test
# edges. A non-edge draws its score from a standard normal distribution, and a test edge from the
# same distribution moved up by 2.4. We choose that shift because it gives an AUC of about 0.95, as
# Adamic-Adar has on the real graph under the `exact` protocol. (We shall see below why
# {numref}`tab-ddi-paper` shows only 0.88.)

# %%
rng = np.random.default_rng(0)


def one_drug(test_degree):
    is_edge = np.arange(3500) < test_degree
    return rng.normal(size=3500) + 2.4 * is_edge, is_edge


scores, is_edge = one_drug(166)

# %% [markdown]
# VCMPR@10 takes the drug's ten highest scores, and asks how many of them are test edges. Hits@20
# sets its bar from a separate pool of negatives, and asks how many of the test edges are above it.

# %%
top_ten = np.argsort(-scores)[:10]
bar = np.sort(rng.normal(size=100_000))[-20]
print(f"VCMPR@10: {is_edge[top_ten].mean():.2f}")
print(f"Hits@20:  {(scores[is_edge] > bar).mean():.2f}")

# %% tags=["hide-input"]
figure, axes = plots.canvas(height=2.9)
heights = is_edge + np.random.default_rng(0).uniform(-0.3, 0.3, len(scores))
for chosen, color in ((~is_edge, "#888888"), (is_edge, plots.COLORS[1])):
    drawn = chosen & (scores > 1)
    axes.scatter(scores[drawn], heights[drawn], s=12, color=color, lw=0)
cut, end = scores[top_ten].min() - 0.01, scores.max() + 0.4
axes.axvspan(cut, end, color=plots.COLORS[0], alpha=0.15, lw=0)
axes.axvline(bar, color="black", linestyle="--", linewidth=1)
axes.text(bar - 0.05, 1.5, "the bar of Hits@20", ha="right")
axes.text((cut + end) / 2, 1.5, "the top ten", ha="center")
axes.set_yticks([0, 1], ["non-edges", "test edges"])
axes.set(xlabel="score", xlim=(1, end), ylim=(-0.45, 1.75))
axes.grid(visible=False)
plots.show(
    figure,
    "The invented scores of one drug's candidates, one dot for each. Scores "
    "below 1, which include most of the non-edges, are not drawn.",
    alt="The highest scores belong to test edges, but most test edges lie to "
    "the left of the bar, among non-edges.",
    name="fig-ddi-one-drug",
)

# %% [markdown]
# Look at the shaded band of {numref}`fig-ddi-one-drug`. With so many test edges to choose from, a
# few are very likely to score above every non-edge, and they fill the list. VCMPR@10 never looks at
# the others. Now look along the upper row: most of the test edges lie to the left of the bar, and
# Hits@20 counts every one of them as a failure.

# %% [markdown]
# On a dense graph, **VCMPR@10 is a {term}`precision`**: are the top few guesses right? **Hits@20 is
# a {term}`recall`**: how many of the true edges are near the top? With many edges to find, the
# first is easy and the second is not.

# %% [markdown]
# ### The same predictor, with more or less to find
#
# If this explanation is right, we can raise VCMPR without improving the predictor, merely by giving
# the drug more test edges. We keep the two distributions of scores, vary the {term}`test degree`,
# and average over 300 invented drugs each time.


# %%
def both_metrics(test_degree):
    scores, is_edge = one_drug(test_degree)
    hits = is_edge[np.argsort(-scores)[:10]].sum()
    return hits / min(10, test_degree), (scores[is_edge] > bar).mean()


degrees = [1, 3, 10, 30, 100, 300]
means = np.array(
    [np.mean([both_metrics(r) for _ in range(300)], axis=0) for r in degrees]
)

# %% tags=["hide-input"]
figure, axes = plots.canvas()
for heights, head, color in zip(
    means.T, ["VCMPR@10", "Hits@20"], plots.COLORS, strict=False
):
    sns.lineplot(x=degrees, y=heights, marker="o", color=color, ax=axes)
    axes.text(350, heights[-1], head, color=color, va="center")
axes.set(
    xscale="log",
    xlim=(0.8, 1100),
    ylim=(0, 1.05),
    xlabel="test edges of each drug",
    ylabel="mean score",
)
axes.set_xticks(degrees, degrees)
axes.minorticks_off()
plots.show(
    figure,
    "The two metrics for invented drugs with 3,500 candidates each. The "
    "distributions of the scores, and so the AUC, are the same throughout.",
    alt="Hits@20 is flat and low. VCMPR@10 is about a third up to ten test "
    "edges, and then climbs to almost 1.",
    name="fig-ddi-test-degree",
)

# %% [markdown]
# In {numref}`fig-ddi-test-degree`, Hits@20 is flat apart from noise, because each test edge has the
# same chance of clearing the bar however many others there are. VCMPR@10 stays near a third as long
# as the list has room for every test edge. Beyond ten it climbs, almost to 1. (It starts above
# Hits@20 because the graph is also small. Ten places among 3,500 candidates are easier to reach
# than twenty among 100,000.)

# %% tags=["remove-cell"]
assert np.median(measured) == 166
assert abs(norm.cdf(2.4 / np.sqrt(2)) - 0.95) < 0.01
assert is_edge[top_ten].all() and (scores[is_edge] > bar).mean() < 0.3
assert np.ptp(means[:, 1]) < 0.08 and abs(means[:3, 0] - 1 / 3).max() < 0.12
assert (np.diff(means[2:, 0]) > 0).all() and means[-1, 0] > 0.95

# %% [markdown]
# The real graph has drugs with few test edges and drugs with many, so we can look for the same
# climb there. The results are grouped by training degree, which is a rough guide to the amount that
# there is to find: drugs with many known interactions tend to have many hidden ones.

# %% tags=["hide-input"]
by_degree = result.by_degree().query("k == @k")
plots.show(
    plots.by_degree(by_degree),
    f"Mean VCMPR@{k} on ogbl-ddi by training degree, with 95% intervals, "
    f"under the {protocol} protocol.",
    alt="One curve for each method, of mean VCMPR against training degree.",
    name="fig-ddi-degree",
)

# %% [markdown] tags=["at-defaults"]
# The high means come from the right of {numref}`fig-ddi-degree`. Over 60% of the measured drugs
# have a training degree of 512 or more, and there all four real methods score above 0.85. Below
# degree 128, none of their means reaches 0.4. The bands are wide there, but they all end below 0.6.
# Even on this graph, a drug about which little is known gets a poor list from these methods.

# %% tags=["remove-cell"]
if at_defaults:
    curve = by_degree.pivot_table("value", "train_degree", "method")[story]
    count = by_degree.groupby("train_degree").vertices.first()
    assert count.loc[512:].sum() > 0.6 * count.sum()
    assert curve.loc[512:].min(axis=None) > 0.85
    assert curve.loc[:64].max(axis=None) < 0.4
    assert by_degree.query("train_degree < 128").high.max() < 0.6

# %% [markdown] tags=["at-defaults"]
# Which metric should you believe? Both are true, and they answer different needs. A laboratory that
# can test ten partners for a well-known drug will be pleased with these predictors. A system that
# must warn of *every* dangerous combination will not. The paper reaches a similar view, that on
# this graph Hits@$k$ is "probably more informative".

# %% [markdown]
# ## Negatives that are edges
#
# Density has one more consequence, and it concerns the AUC. The paper defines a non-edge as any
# pair outside the test set, so a training edge may serve as a negative, and its code simply draws
# the negatives from all pairs. On a sparse graph this makes no difference, since a random pair is
# hardly ever an edge. Here 15% of all pairs are edges.
#
# Call that share $\rho$, and suppose that a predictor scores these edges just as it scores the test
# edges. By {prf:ref}`lem-auc`, AUC is the chance that a test edge beats a random negative. With
# probability $1 - \rho$ the negative is a true non-edge, and the test edge wins with the chance $a$
# that we meant to measure. Otherwise it meets one of its own kind, and wins half the time. So

# %% [markdown]
# $$
# \text{measured AUC} = (1 - \rho)\, a + \frac{\rho}{2}.
# $$

# %% [markdown]
# Our `exact` protocol uses only true non-edges, so it gives $a$. The `published` protocol gives the
# left-hand side, and we can put the formula to the test.


# %%
def auc_under(protocol):
    names = ["adamic_adar", "hoprec", "walklets", "netmf"]
    rows = results("ogbl-ddi", names, protocol=protocol).summary()
    return rows.query("metric == 'roc_auc'").set_index("method").value


rho = about.density
a, among_all = auc_under("exact"), auc_under("published")
formula = (1 - rho) * a + rho / 2

# %% tags=["hide-input"]
negatives = pd.DataFrame(
    {
        "Against non-edges": a,
        "Against all pairs": among_all,
        "By the formula": formula,
    }
)
plots.table(
    negatives.rename(plots.label).rename_axis("Method"),
    "AUC on ogbl-ddi at seed 0 with two kinds of negatives. The formula "
    "predicts the AUC against all pairs from the AUC against non-edges.",
    name="tab-ddi-negatives",
    best=list(negatives),
)

# %% [markdown]
# In {numref}`tab-ddi-negatives`, the choice of negatives costs each method at least 0.06, and the
# formula predicts the result to within 0.03. We should not expect it to be exact, because a
# predictor need not treat its training edges like the test edges. Setting $a = 1$ shows that a
# predictor which puts all edges alike above all non-edges would measure only 0.93. The best
# published AUC on this graph, 0.89, is much nearer to perfect than it looks.

# %% tags=["remove-cell"]
assert round(rho, 2) == 0.15 and round(1 - rho / 2, 2) == 0.93
assert (a - among_all).min() > 0.06 and (
    formula - among_all
).abs().max() < 0.03
assert areas.published.max() == 0.89

# %% [markdown]
# ## Takeaways

# %% [markdown]
# - When vertices have far more than $k$ test edges, VCMPR@$k$ is the precision of a few easy
#   guesses. It can be high while most edges are missed.
# - Hits@$k$ asks something of every test edge, and is the stricter metric on such a graph.
# - No metric is strict or lenient in itself. Compare $k$ with the test degrees before you choose.
# - On a dense graph, say whether your negatives can be edges. It can move the AUC by several
#   points.

# %% [markdown]
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (predict).** A predictor is perfect, except that it gives its very highest scores to
# 20 of the benchmark's negatives. What is its Hits@20? Roughly what is its VCMPR@10?

# %% [markdown] tags=["solution"]
# The twentieth of those negatives sets the bar, and no test edge clears it, so Hits@20 is 0. The 20
# pairs have 40 ends, so they spoil at most 40 of the lists of the 1,612 measured drugs. Even if all
# 40 lists scored 0 the others would be perfect, so VCMPR@10 is at least $1 - 40/1612$, or 0.975.
# Hits@$k$ is strict, but it is also fragile, since a handful of pairs decide it.

# %% tags=["solution", "remove-cell"]
assert len(measured) == 1612

# %% [markdown] tags=["exercise"]
# **Exercise 2 (prove).** A vertex has $N$ candidates, of which $r \ge 1$ are test edges, and
# $k \le N$. Show that random scores give it an expected VCMPR@$k$ of $\max(k, r)/N$. What is that
# for the typical drug? What is it for an author in `dblp` with two test edges?

# %% [markdown] tags=["solution"]
# Each of the $k$ places holds a test edge with probability $r/N$, so we expect $kr/N$ hits. Since
# $kr = \min(k, r) \max(k, r)$, dividing by $\min(k, r)$ leaves $\max(k, r)/N$. At $k = 10$ the drug
# gets $166/3500$, or about 0.05. The author gets $10/317{,}080$, or about 0.00003.

# %% [markdown] tags=["exercise"]
# **Exercise 3 (code).** Check the formula for the measured AUC where its assumption should hold
# well: on a dense {term}`stochastic block model`, `lplib.graphs.sbm(6, 100, 0.8, 0.01)`. Evaluate
# Adamic-Adar under both protocols.

# %% tags=["solution"]
dense = lplib.graphs.sbm(6, 100, 0.8, 0.01)
blocks, area = lplib.split(dense, seed=seed), {}
for name in ("exact", "published"):
    found = lplib.evaluate(blocks, "adamic_adar", protocol=name).summary()
    area[name] = found.query("metric == 'roc_auc'").value.item()

share = lplib.graphs.statistics(dense)["density"]
predicted = (1 - share) * area["exact"] + share / 2
print(f"against non-edges: {area['exact']:.3f}")
print(f"against all pairs: {area['published']:.3f}")
print(f"by the formula:    {predicted:.3f}")

# %% [markdown] tags=["solution"]
# The last two values nearly agree. This split is random, so Adamic-Adar scores a training edge much
# as it scores a test edge, which is what the formula assumes.

# %% tags=["solution", "remove-cell"]
assert abs(predicted - area["published"]) < 0.015

# %% [markdown]
# ## Further reading
#
# {cite:t}`hu2020` describe the benchmark and its split by protein targets, and
# {cite:t}`wishart2018` the database behind it. {cite:t}`menand2024` discuss dense graphs under
# "Limitations", and in parts B and E of their supplement. {cite:t}`li2023` examine how the choice
# of negatives shapes the results on such benchmarks.
