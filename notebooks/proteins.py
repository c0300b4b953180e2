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
# # Proteins: keys, locks and paths of length three
#
# Most of our predictors rest on one piece of folk wisdom, that a friend of a friend is likely to
# become a friend. It has served us well for bloggers and co-authors. But it is an assumption about
# the graph, and this chapter is about two graphs for which it is a poor one.
#
# Both record interactions between human proteins. In `hi-ii-14` {cite:p}`rolland2014`, with 4,298
# proteins, an edge says that two proteins bound each other when they were tested as a pair. In
# `bioplex` {cite:p}`huttlin2017`, with 10,961, it says that one protein came along when the other
# was pulled out of a cell. Such experiments are costly and miss many interactions, so a short list
# of likely partners for each protein would be of real use.
#
# :::{admonition} In this chapter
# :class: overview
# **You will learn** why counting common neighbours does badly on protein networks, why counting
# paths of length three does better, and how to tell which of the two a graph calls for.
#
# **You need** {doc}`vcmpr` and {doc}`predictors`. No download.
#
# **It runs in** about 10 seconds, from recorded results. With `live = True`, or with a `seed` or
# `k` that was not recorded, it downloads the graphs and fits the methods afresh.
# :::

# %% tags=["parameters"]
seed = 0
k = 10
methods = ["adamic_adar", "l3", "hoprec", "walklets", "degree"]
protocol = "exact"
live = False

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
import seaborn as sns

import lplib
from lplib import plots
from lplib.experiments import is_recorded, recorded, results
from lplib.experiments.study import scorecard

story = ["adamic_adar", "l3", "hoprec", "walklets", "degree"]

# %% tags=["remove-cell"]
settings = (seed, k, methods, protocol, live)
at_defaults = settings == (0, 10, story, "exact", False)

about = recorded("graphs")
assert about.vertices[["hi-ii-14", "bioplex"]].tolist() == [4298, 10_961]

# %% [markdown]
# ## Where common neighbours fail
#
# {numref}`tab-proteins-paper` shows what {cite:t}`menand2024` found for {term}`Adamic-Adar`
# {cite:p}`adamic2003` and for two embeddings, {term}`HOP-Rec` {cite:p}`yang2018` and
# {term}`Walklets` {cite:p}`perozzi2017`. Our runs stand beside theirs, under the `published`
# {term}`protocol`, which follows their code.

# %% tags=["hide-input"]
cells = scorecard().query("scope == 'test'").set_index(["dataset", "method"])
lists = cells.query("metric == 'vcmpr' and k == 10")
areas = cells.query("metric == 'roc_auc'")
wanted = [
    (name, method)
    for name in ("bioplex", "hi-ii-14")
    for method in ("adamic_adar", "hoprec", "walklets")
]
lists, areas = lists.loc[wanted], areas.loc[wanted]
beside = pd.DataFrame(
    {
        "VCMPR@10, published": lists.published,
        "VCMPR@10, ours": lists.lplib,
        "AUC, published": areas.published,
        "AUC, ours": areas.lplib,
    }
)
beside.index = [f"{name}: {plots.label(method)}" for name, method in wanted]
plots.table(
    beside.rename_axis("Graph and method"),
    "Three rows each of the paper's Tables 8 and 9, beside the means of our "
    "three runs under the published protocol.",
    name="tab-proteins-paper",
)

# %% [markdown]
# Adamic-Adar agrees on both graphs, and HOP-Rec on `bioplex`. Our Walklets has better lists than
# the paper's because it is a different model: when we run the implementation that the paper used,
# we get the published values to within 0.01. The real surprise is HOP-Rec on `hi-ii-14`, whose
# published AUC is close to chance. Ours is not, so we suspect a run that failed, although we cannot
# confirm it. The appendix has {ref}`all of the paper's methods on both graphs <paper-proteins>`.
#
# No {term}`VCMPR` in the table reaches 0.2, which by now is no shock. What is unusual is the
# {term}`AUC` of Adamic-Adar, about 0.65. Under the same kind of split on `dblp` it was 0.92. Here
# the method is weak even at the easy task of telling a test edge from a random pair.
#
# We can read the reason from the number itself, as we did {doc}`on Amazon's graph <amazon>`.
# Suppose that a share $f$ of the {term}`test edges <test edge>` have a common neighbour in the
# training graph, and that almost no {term}`negative` has one. Those test edges beat nearly every
# negative. The others score 0 and {term}`tie` with nearly every negative, so {prf:ref}`lem-auc`
# gives
#
# $$
# \mathrm{AUC} \approx f + \frac{1 - f}{2} = \frac{1 + f}{2}.
# $$
#
# An AUC of 0.65 thus means $f \approx 0.3$. Seven in ten of the hidden interactions join proteins
# with no common neighbour at all, and no way of weighting common neighbours can find them.

# %% tags=["remove-cell"]
agreeing = [wanted[0], wanted[1], wanted[3]]
for rows in (lists, areas):
    assert (rows.published - rows.lplib)[agreeing].abs().max() < 0.02
    walklets = rows.xs("walklets", level="method")
    assert (walklets.published - walklets.karateclub).abs().max() < 0.01
assert (lists.lplib > lists.published)[[wanted[2], wanted[5]]].all()
assert areas.published["hi-ii-14", "hoprec"] < 0.55
assert areas.lplib["hi-ii-14", "hoprec"] > 0.8
assert beside.iloc[:, :2].max(axis=None) < 0.2
assert set(areas.published.xs("adamic_adar", level="method")) == {0.65}
assert (
    cells.query("metric == 'roc_auc'").published["dblp", "adamic_adar"] == 0.92
)

# %% [markdown]
# ## Keys and locks
#
# Why should partners have no neighbours in common? Two proteins bind when a patch on the surface of
# one fits a patch on the other, as a key fits a lock. Now suppose that two proteins share many
# partners. That is good evidence that they have similar patches: they are two keys to the same
# locks. But a key does not fit another key. Sharing neighbours makes them *alike*, and gives them
# no reason to bind *each other*. This argument is due to {cite:t}`kovacs2019`. A graph in which
# unlike vertices tend to be joined is called {term}`disassortative`.

# %%
names = ["K1", "K2", "P", "Q", "R"]  # two keys and three locks
train = [(0, 2), (0, 3), (1, 2), (1, 3), (1, 4)]
test = [(0, 4)]

# %% tags=["hide-input"]
places = [(0, 1.1), (0, -0.1), (2, 1.5), (2, 0.5), (2, -0.5)]
figure, axes = plots.canvas(figsize=(4.6, 3.2))
plots.draw_graph(train, test, labels=names, positions=places, axes=axes)
axes.text(0, 1.85, "keys", ha="center", weight="bold")
axes.text(2, 1.85, "locks", ha="center", weight="bold")
axes.set(ylim=(-0.75, 2.05))
plots.show(
    figure,
    "Two keys and three locks. The test edge joins two vertices that have no "
    "common neighbour.",
    alt="K1 and K2 both bind P and Q. K2 also binds R, and the test edge "
    "joins K1 to R.",
    name="fig-proteins-locks",
)

# %% [markdown]
# What should we suggest to K1 in {numref}`fig-proteins-locks`? Its {term}`candidates <candidate>`
# are the other key, K2, and the lock R. If $A$ is the adjacency matrix of the training graph, then
# $A^2$ counts the walks of two steps between each pair of vertices, and $A^3$ counts the walks of
# three. Between two vertices that are not yet joined, every such walk is a path.

# %%
adjacency = lplib.Graph.from_edges(train).adjacency.toarray()
two_steps = adjacency @ adjacency
three_steps = two_steps @ adjacency

for candidate in (1, 4):
    print(
        f"K1 to {names[candidate]}: {two_steps[0, candidate]:.0f} paths of "
        f"length two, {three_steps[0, candidate]:.0f} of length three"
    )

# %% [markdown]
# Every edge here joins a key to a lock, so a path of even length from a key always ends at another
# key. {term}`Common neighbours <common neighbours>` counts paths of length two, and so it suggests
# K2, which is wrong. Yet those two steps were not wasted, for they found a protein that resembles
# K1. One more step reaches the locks that *this* protein opens. Both paths of length three,
# K1–P–K2–R and K1–Q–K2–R, lead to R, the other end of the test edge.
#
# The predictor {term}`L3` of {cite:t}`kovacs2019` counts these paths, with one refinement. A
# protein with hundreds of partners lies on a great many paths that mean little, so each path is
# discounted by the {term}`degrees <degree>` $d_y$ and $d_z$ of its two inner vertices:

# %% [markdown]
# $$
# \mathrm{L3}(i, j) = \sum_{y, z} \frac{A_{iy} A_{yz} A_{zj}}{\sqrt{d_y d_z}}.
# $$
#
# Two steps find the vertices that are like $i$. The third step finds their partners.

# %% [markdown]
# In NumPy the formula for L3 is one product of matrices, and it agrees with the method `"l3"` of
# `lplib`.

# %%
discount = np.diag(adjacency.sum(axis=1) ** -0.5)
l3 = adjacency @ discount @ adjacency @ discount @ adjacency

fitted = lplib.fit("l3", lplib.Graph.from_edges(train))
by_lplib = fitted.rows(np.array([0])).toarray()
print(f"K1 to R: {l3[0, 4]:.3f} by hand, {by_lplib[0, 4]:.3f} by lplib")

# %% tags=["remove-cell"]
assert two_steps[0, [1, 4]].tolist() == [2, 0]
assert three_steps[0, [1, 4]].tolist() == [0, 2]
assert np.allclose(l3[0], by_lplib[0])

# %% [markdown]
# ## The experiment
#
# Real proteins are not neatly divided into keys and locks, so the idea needs a test. We hide a
# random fifth of each graph, and add L3, which the paper does not run, to the three methods above.
# We also add the baseline that scores a pair by the product of its degrees. Long paths tend to end
# at popular vertices, and we want to be sure that L3 has found more than popularity.


# %%
def experiment(name):
    if live or not is_recorded(name, methods, k, seed):
        graph = lplib.load(name)
        split = lplib.split(graph, test_size=0.2, seed=seed)
        return lplib.evaluate(split, methods, k, protocol=protocol, seed=seed)
    # The same three steps, run earlier and shipped with lplib.
    return results(name, methods, k, seed, protocol)


found = {name: experiment(name) for name in ("bioplex", "hi-ii-14")}

# %% tags=["hide-input"]
everything = recorded().query(
    "protocol == 'exact' and scope == 'test' and scoring != 'dot'"
    " and metric == 'vcmpr' and k == 10 and seed == 0"
)
means = {
    name: result.summary().query("metric == 'vcmpr'").set_index("method")
    for name, result in found.items()
}
figure, frames = plots.canvas(
    2, figsize=(6.4, 1.1 + 0.4 * len(methods)), sharex=True, sharey=True
)
for axes, (name, rows) in zip(frames, means.items(), strict=True):
    axes.barh(
        list(map(plots.label, rows.index)),
        rows.value,
        xerr=[rows.value - rows.low, rows.high - rows.value],
        color=[plots.style(method)["color"] for method in rows.index],
    )
    axes.bar_label(axes.containers[-1], fmt="%.2f", padding=4, fontsize=9)
    axes.set(title=name, xlabel=f"mean VCMPR@{k}")
    axes.grid(visible=False, axis="y")
    axes.margins(x=0.2)
frames[0].invert_yaxis()
sizes = [f"{rows.vertices.iloc[0]:,}" for rows in means.values()]
plots.show(
    figure,
    f"Mean VCMPR@{k} with 95% intervals, over {sizes[0]} proteins of bioplex "
    f"and {sizes[1]} of hi-ii-14, under the {protocol} protocol. The "
    "embeddings use Hadamard scoring.",
    alt="A bar for each method on each graph. The longest is "
    + " and ".join(
        f"{plots.label(rows.value.idxmax())} on {name}"
        for name, rows in means.items()
    )
    + ".",
    name="fig-proteins-main",
)

# %% [markdown] tags=["at-defaults"]
# Going from Adamic-Adar's two steps to L3's three multiplies VCMPR@10 by about two and a half on
# `bioplex`, and by six on `hi-ii-14` ({numref}`fig-proteins-main`). L3 also leads the better of the
# two embeddings on each graph, by more than 0.05 and with intervals that do not meet. No other
# embedding that we recorded from the paper's list does better than these two. (We return to both
# graphs in {doc}`the challenge <challenge>`.)
#
# Popularity is not the explanation. On `bioplex` the degree baseline is useless. On `hi-ii-14` it
# is surprisingly good, three times as good as Adamic-Adar, but L3 nearly doubles it.
#
# Still, L3's lists are far from perfect. Its VCMPR@10 is below 0.3 on both graphs.

# %% tags=["remove-cell"]
if at_defaults:
    plex, binary = (rows.value for rows in means.values())
    assert 2.4 < plex.l3 / plex.adamic_adar < 2.7
    assert round(binary.l3 / binary.adamic_adar) == 6
    assert plex.degree < 0.02 and 1.8 < binary.l3 / binary.degree < 2
    assert round(binary.degree / binary.adamic_adar) == 3
    for name, rows in means.items():
        rivals = rows.drop("l3")
        assert rivals.value.max() + 0.05 < rows.value.l3 < 0.3
        assert rivals.high.max() < rows.low.l3
        in_paper = set(cells.loc[name].index)
        others = everything[everything.dataset == name]
        listed = others.method.str.removeprefix("karateclub/").isin(in_paper)
        assert others[listed].value.max() <= rivals.value.max()

# %% [markdown]
# The {term}`ROC curves <ROC curve>` show what the third step adds. We draw them for Adamic-Adar and
# L3 on `hi-ii-14`.

# %% tags=["hide-input"]
curves = results("hi-ii-14", ["adamic_adar", "l3"]).curves()
roc = curves.query("curve == 'roc'").pivot_table("y", "x", "method")
figure, axes = plots.canvas(figsize=(4.8, 3.8))
for method, place in (("adamic_adar", (0.22, 0.56)), ("l3", (0.2, 0.8))):
    look = plots.style(method)
    axes.plot([0, *roc.index], [0, *roc[method]], **look)
    axes.text(*place, look["label"], color=look["color"], ha="center")
axes.plot([0, 1], [0, 1], color="grey", linestyle=":")
axes.set(xlabel="false positive rate", ylabel="true positive rate")
plots.show(
    figure,
    "ROC curves on hi-ii-14, under the exact protocol at seed 0. The dotted "
    "line is random guessing.",
    alt="Each curve rises steeply and then runs straight to the top right "
    "corner. Adamic-Adar bends at a height of about 0.3, and L3 at about 0.7.",
    name="fig-proteins-roc",
)

# %% [markdown]
# Each curve of {numref}`fig-proteins-roc` ends in a straight line, because all the pairs that score
# 0 are tied, and a threshold admits them all at once. The height at which the line begins is the
# share of the test edges that the method can see at all. For Adamic-Adar it is about 0.3, the $f$
# that we inferred from its AUC. For L3 it is about 0.7.

# %% tags=["remove-cell"]
for method, height in (("adamic_adar", 0.3), ("l3", 0.7)):
    slope = (1 - roc[method].iloc[:-1]) / (1 - roc.index[:-1])
    straight = roc[method].iloc[:-1][
        abs(slope - slope.loc[0.5:].iloc[0]) < 0.005
    ]
    assert round(straight.iloc[0], 1) == height

# %% [markdown]
# The same limit holds for the lists. `lplib.diagnose(result)` finds the best VCMPR that any
# predictor could reach if it looked only two steps away, or only three, however cleverly it ordered
# what it saw. These ceilings are recorded with each graph.

# %%
limits = recorded("graphs").diagnosis[["bioplex", "hi-ii-14"]]
for name, best in limits.items():
    two, three = best["within_2"], best["within_3"]
    print(
        f"{name}: VCMPR@10 up to {two:.2f} in two steps, {three:.2f} in three"
    )

# %% [markdown]
# The third step more than doubles the ceiling on both graphs. No new way of weighing common
# neighbours could gain that much.

# %% tags=["remove-cell"]
assert all(best["within_3"] > 2 * best["within_2"] for best in limits)

# %% [markdown]
# ## Is three always better than two?
#
# It is not. Two steps are the right number when neighbours of a vertex tend to be joined to each
# other, and we can measure that tendency before we predict anything. The *transitivity* of a graph
# is the share of its paths of length two whose ends are joined, so that they close into a triangle.
# It is one of the usual measures of {term}`clustering`. {numref}`fig-proteins-transitivity` sets it
# against the advantage of L3, on the eight graphs of this part of the book.

# %% tags=["hide-input"]
counts = everything.pivot_table("value", "dataset", "method")
gain = (counts.l3 - counts.adamic_adar).dropna()
closing = recorded("graphs").transitivity[gain.index]
figure, axes = plots.canvas(height=3.5)
axes.axhline(0, color="black", linewidth=0.8)
sns.scatterplot(x=closing, y=gain, s=50, color=plots.COLORS[0], ax=axes)
for name in gain.index:
    axes.annotate(
        name,
        (closing[name], gain[name]),
        xytext=(6, -11 if name == "hi-ii-14" else 3),
        textcoords="offset points",
    )
axes.set(
    xlabel="transitivity: share of paths of length two that close",
    ylabel="VCMPR@10 of L3\nminus that of Adamic-Adar",
    xlim=(0, 0.68),
    ylim=(-0.23, 0.23),
)
plots.show(
    figure,
    "The advantage of three steps over two on eight graphs, under the exact "
    "protocol at seed 0. Above the line L3 is ahead. The graph collab-2019 "
    "is our stand-in for the paper's ogbl-collab.",
    alt="The two protein graphs are at the top left. Blogcatalog and amazon "
    "are a little above zero, sbm and collab-2019 at zero, and dblp and "
    "ogbl-ddi far below.",
    name="fig-proteins-transitivity",
)

# %% [markdown]
# The two protein graphs have the lowest transitivity, and there L3 gains the most. It is slightly
# ahead on the next two graphs. On the four with the highest transitivity it gains nothing, and on
# `dblp` and `ogbl-ddi` it loses about as much as it won on the proteins. Eight points make a rule
# of thumb and not a law, but the rule is a useful one: if a graph has a low transitivity, try three
# steps.
#
# The paper also sets protein networks apart. Its theory blames poor lists on the low dimension of
# an embedding, but it says that these networks, with their low clustering, are "not covered by our
# theoretical analysis" (part C of its supplement). Indeed, a low score here may be the fault of a
# predictor's assumption. Adamic-Adar is not confined to a few dimensions, and yet it loses to
# embeddings that are. How an embedding can join keys to locks is the question of
# {doc}`the next chapter <dot_products>`.

# %% tags=["remove-cell"]
ordered = gain[closing.sort_values().index]
assert len(ordered) == 8 and set(ordered.index[:2]) == {"bioplex", "hi-ii-14"}
assert ordered.iloc[:2].between(0.16, 0.18).all()
assert ordered.iloc[2:4].between(0.02, 0.05).all()
assert ordered.iloc[4:].max() < 0.002
assert gain[["dblp", "ogbl-ddi"]].between(-0.2, -0.17).all()
assert (counts.hoprec > counts.adamic_adar)[["bioplex", "hi-ii-14"]].all()

# %% [markdown]
# ## Takeaways

# %% [markdown]
# - Common neighbours show that two vertices are alike. That predicts an edge only if like joins
#   like, and among proteins it often does not.
# - Paths of length three reach the partners of similar vertices. On both protein graphs they give
#   far better lists than paths of length two.
# - On our graphs of high transitivity the advantage vanishes or is reversed. Look at the graph
#   before you choose the predictor.

# %% [markdown]
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (predict).** In a *bipartite* graph, every edge joins a key to a lock. Is the AUC of
# common neighbours on such a graph above 0.5, below it, or exactly 0.5?

# %% [markdown] tags=["solution"]
# It is below, provided that some vertex has two training neighbours. The ends of a test edge are on
# opposite sides, so every test edge scores 0 and beats nothing. Some pairs of keys, or of locks, do
# have a common neighbour, and those negatives beat every test edge. If they are a share $q$ of the
# negatives, the AUC is $(1 - q)/2$.

# %% [markdown] tags=["exercise"]
# **Exercise 2 (prove).** Write the adjacency matrix as $A = \sum_a \lambda_a u_a u_a^\top$, with
# orthonormal eigenvectors $u_a$. Show that the nonzero eigenvalues of a bipartite graph come in
# pairs $\lambda$ and $-\lambda$. What do $A^2$ and $A^3$ do to such a pair?

# %% [markdown] tags=["solution"]
# Let $Au = \lambda u$, and let $v$ be $u$ with the sign changed on every lock. The neighbours of a
# key are all locks, and those of a lock are all keys, so $Av = -\lambda v$. The pair contributes
#
# $$
# \lambda^p \left( u u^\top + (-1)^p \, v v^\top \right)
# $$
#
# to $A^p$. Between a key $i$ and a lock $j$ we have $v_i v_j = -u_i u_j$, so the two terms cancel
# when $p = 2$ and add when $p = 3$. Squaring loses the sign of an eigenvalue, and with it the
# knowledge that opposites attract. Cubing keeps it.

# %% [markdown] tags=["exercise"]
# **Exercise 3 (code).** Build 20 families of 15 keys and 15 locks, in which a key binds each lock
# of its own family with probability 0.4. Compare the VCMPR@10 of `adamic_adar`, `l3` and `random`.
# Can a predictor be worse than random?

# %% tags=["solution"]
binds = np.random.default_rng(0).random((20, 15, 15)) < 0.4
family, key, lock = np.nonzero(binds)
edges = np.column_stack([30 * family + key, 30 * family + 15 + lock])
families = lplib.split(lplib.Graph.from_edges(edges, 600))

trial = lplib.evaluate(families, ["adamic_adar", "l3", "random"], k=10)
score = trial.summary().query("metric == 'vcmpr'").set_index("method").value
for method in score.index:
    print(f"{plots.label(method)}: {score[method]:.3f}")

# %% [markdown] tags=["solution"]
# It can. Adamic-Adar fills a key's list with the other keys of its family, every one of which is
# wrong, whereas a random list is occasionally right. L3 fills it with the family's remaining locks.

# %% tags=["solution", "remove-cell"]
assert score.adamic_adar < score.random and score.l3 > 0.8

# %% [markdown]
# ## Further reading
#
# {cite:t}`kovacs2019` give the structural and evolutionary case for paths of length three, and test
# L3's predictions in the laboratory. {cite:t}`rolland2014` and {cite:t}`huttlin2017` describe how
# the two networks were measured. {cite:t}`hoff2007` draws the general distinction between vertices
# that are joined because they are alike and vertices that are alike because they have the same
# partners, and gives a model that covers both.
