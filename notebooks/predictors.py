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
# # The predictors: from counting neighbours to neural networks
#
# Where do the scores come from? {cite:t}`menand2024` compare sixteen
# {term}`predictors <predictor>`, and we add five baselines. That is many names, but few ideas.
# Nearly all of them rest on one hunch: two vertices are likely to be joined if it is easy to walk
# from one to the other. They differ in which walks they count, and in whether they compress the
# counts into a short vector for each vertex.
#
# We take the predictors by family. For each family we draw the idea, build one member from scratch
# in a few lines, and then call the library's version.
#
# :::{admonition} In this chapter
# :class: overview
# **You will learn** how each family of predictors works and what it costs, how vectors become
# scores, and how `lplib`'s models differ from those that the paper ran.
#
# **You need** {doc}`vcmpr`, gradient descent and the singular value decomposition. No download.
#
# **It runs in** about 20 seconds.
# :::

# %% tags=["parameters"]
seed = 0
k = 10
dim = 16  # numbers in each vertex's vector

# %% tags=["hide-input"]
from importlib.util import find_spec

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from scipy.special import expit as sigma
from sklearn.linear_model import LogisticRegression

import lplib
from lplib import plots
from lplib.experiments import recorded

# %% [markdown]
# ## A town to practise on
#
# We want a graph that we can see, and in which we know what a good guess looks like. So we invent a
# town. Its 400 residents have homes in a square, and some are more sociable than others. Two
# residents are friends with a chance that falls quickly with the distance between their homes.
# Resident 0, whom we will follow, lives in the middle.

# %%
rng = np.random.default_rng(seed)
n = 400
homes = rng.random((n, 2))
sociable = rng.lognormal(sigma=0.5, size=n)
homes[0], sociable[0] = (0.5, 0.5), 1.5

distance = np.linalg.norm(homes[:, None] - homes, axis=2)
chance = np.outer(sociable, sociable) * np.exp(-((distance / 0.1) ** 2))
friends = np.argwhere(np.triu(rng.random((n, n)) < chance, k=1))

town = lplib.Graph.from_edges(friends, vertices=n)
split = lplib.split(town, test_size=0.2, seed=seed)
train = split.train

# %% tags=["hide-input"]
BLUE, ORANGE, GREEN = plots.COLORS[:3]


def draw_town(axes, edges=()):
    """Prepare a map, with a star for resident 0."""
    lines = homes[np.asarray(edges, dtype=int).reshape(-1, 2)]
    axes.add_collection(LineCollection(lines, colors="#cccccc", lw=0.5))
    axes.scatter(*homes[0], s=150, marker="*", color=ORANGE, zorder=5)
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
    axes.set(xticks=[], yticks=[])
    axes.spines[:].set(visible=True, color="#cccccc")


def shade(rows):
    """Draw a map for each row of scores. Higher scores get larger dots."""
    figure, frames = plots.canvas(len(rows), figsize=(6.4, 7.2 / len(rows)))
    for axes, (title, row) in zip(frames, rows.items(), strict=True):
        sizes = 45 * np.maximum(row[1:], 0) / max(row[1:].max(), 1e-12)
        scored = row[1:] > 1e-15
        axes.scatter(*homes[1:][~scored].T, s=2, color="#bbbbbb", lw=0)
        axes.scatter(*homes[1:][scored].T, s=2 + sizes[scored], c=BLUE, lw=0)
        draw_town(axes)
        axes.set_title(title, fontsize=11)
    return figure


def node(axes, point, words, color="#555555"):
    ring = {"boxstyle": "circle", "fc": "white", "ec": color, "lw": 1.5}
    axes.text(*point, words, ha="center", va="center", bbox=ring, size=11)


DOTS = (
    "The star is resident 0. The larger a dot, the higher its score with resident 0, and the small "
    "grey dots have no positive score."
)

figure, (whole, close) = plots.canvas(2, figsize=(6.4, 3.9))
draw_town(whole, train.edges)
whole.scatter(*homes.T, s=5, color="#555555", zorder=3)
whole.set_title("The training graph", fontsize=11)
draw_town(close)
close.scatter(*homes.T, s=16, color="#555555", zorder=3)
for part, look in [
    (train, {"colors": "#888888", "label": "training edge"}),
    (split.test, {"colors": ORANGE, "ls": "--", "label": "test edge"}),
]:
    own = part.edges[(part.edges == 0).any(axis=1)]
    close.add_collection(LineCollection(homes[own], lw=1.5, **look))
close.set(xlim=(0.27, 0.73), ylim=(0.27, 0.73))
close.set_title("Resident 0's edges, enlarged", fontsize=11)
figure.legend(frameon=False, ncols=2, loc="outside lower right")
plots.show(
    figure,
    f"An invented town of {n} residents and {town.edge_count:,} friendships, of which a fifth are "
    "hidden as test edges. The star is resident 0.",
    alt="Points scattered in a square and joined to nearby points, beside an enlargement of the "
    "middle with the edges of one resident.",
    name="fig-predictors-town",
)

# %% [markdown]
# We can see the homes in {numref}`fig-predictors-town`, but the predictors cannot. They get only
# the {term}`training edges <training edge>`, which we hold in three forms:
#
# - the adjacency matrix $A$;
# - the {term}`degrees <degree>` $d_i$, whose sum is twice the number of edges, $2m$;
# - the matrix $P$ with entries $P_{ij} = A_{ij}/d_i$. A *random walk* moves again and again to a
#   neighbour chosen at random, and $P_{ij}$ is its chance of stepping from $i$ to $j$.

# %%
A = train.adjacency.toarray()
d = np.maximum(train.degrees, 1)  # so that we never divide by zero
P = A / d[:, None]

# %% [markdown]
# We grade every predictor by its {term}`VCMPR` on the {term}`test edges <test edge>`. Two grades
# set the scale. Random scores are the floor. An oracle that knows the true chance of every
# friendship shows about the best that is possible.


# %%
def grade(predictor, score="dot"):
    """Return the mean VCMPR@k of a predictor on the town."""
    result = lplib.evaluate(split, [predictor], k=k, score=score, seed=seed)
    return result.per_vertex().query("metric == 'vcmpr'").value.mean()


def from_matrix(scores):
    """Make a predictor of an n by n matrix of scores."""
    return lplib.RowScorer(lambda vertices: scores[vertices])


print(f"random scores: {grade('random'):.2f}")
print(f"the oracle:    {grade(from_matrix(chance)):.2f}")

# %% [markdown]
# (predictors-counts)=
# ## Counting neighbours
#
# People with friends in common tend to become friends.
# {term}`Common neighbours <common neighbours>` simply counts those friends
# {cite:p}`libennowell2007`. But not every common friend is equally good evidence, as
# {numref}`fig-predictors-counts` suggests.

# %% tags=["hide-input"]
figure, frames = plots.canvas(2, figsize=(6, 2.1))
for axes, degree in zip(frames, [2, 12], strict=True):
    angles = np.linspace(0, np.pi, degree - 2)
    others = np.column_stack([np.cos(angles), np.sin(angles)]) * 0.7
    for other in others:
        axes.plot(*np.array([(0, 0), other]).T, "o-", c="#aaaaaa", ms=4)
    axes.plot([-1, 0, 1], [-0.8, 0, -0.8], color=BLUE, lw=2)
    axes.plot([-1, 1], [-0.8, -0.8], "--", color=ORANGE)
    for point, words in [((-1, -0.8), "i"), ((0, 0), "z"), ((1, -0.8), "j")]:
        node(axes, point, f"${words}$")
    axes.set_title(f"$z$ has {degree} friends", fontsize=11)
    axes.set(xlim=(-1.5, 1.5), ylim=(-1.1, 0.85))
    axes.set_axis_off()
plots.show(
    figure,
    "Is the dashed pair an edge? Both pairs have one common neighbour. On the left it knows nobody "
    "else, which is strong evidence. On the right it knows many people, which is weak evidence.",
    alt="Two vertices i and j joined through z. On the left z has no other edge, and on the right "
    "it has ten more.",
    name="fig-predictors-counts",
)

# %% [markdown]
# The three classic counts all add up a weight $w_z$ for each common neighbour $z$:
#
# $$
# \text{score}(i, j) = \sum_z A_{iz} \, w_z \, A_{zj}.
# $$
#
# - Common neighbours has $w_z = 1$.
# - {term}`Adamic-Adar` {cite:p}`adamic2003` discounts a popular neighbour gently, with
#   $w_z = 1/\ln d_z$.
# - {term}`Resource allocation <resource allocation>` {cite:p}`zhou2009` discounts it more, with
#   $w_z = 1/d_z$, as if $z$ shared one unit of attention among its friends.

# %% [markdown]
# The sum is a product of matrices, so one line scores all pairs. The library knows each method by
# its name, and should give the same grade.

# %%
allocation = A @ np.diag(1 / d) @ A

print(f"from scratch: {grade(from_matrix(allocation)):.2f}")
print(f"lplib:        {grade('resource_allocation'):.2f}")

# %% [markdown]
# A fourth count, {term}`Jaccard`, discounts the popularity of the two ends instead. It divides the
# number of neighbours that they share by the number that either has {cite:p}`libennowell2007`.
#
# Such fixed formulas are called {term}`heuristics <heuristic>`. There is nothing to fit. With
# sparse matrices, the cost is one operation for each path of length two, of which there are about
# $\sum_z d_z^2$.
#
# (predictors-paths)=
# ## Longer paths
#
# The counts have a blind spot. Every pair with no common neighbour scores 0, whether it lives in
# the next street or across the town. Two baselines look further.
#
# {term}`L3` {cite:p}`kovacs2019` counts the paths $i, y, z, j$ of length three, giving each the
# weight $1/\sqrt{d_y d_z}$. It was designed for proteins, which bind as keys fit locks. Two keys
# that fit the same lock have a common neighbour, yet do not fit each other. But they are probably
# alike, so the first key may well fit the other locks of the second. Those locks are three steps
# away: key, lock, key, lock. {doc}`proteins` tests this on real proteins.
#
# {term}`Personalised PageRank <personalised PageRank>` counts paths of every length
# {cite:p}`libennowell2007`. A random walk starts at $i$, and before each step it stops with chance
# $\alpha = 0.15$. The score of $j$ is the chance that the walk stops there. The walk takes exactly
# $s$ steps with chance $\alpha (1 - \alpha)^s$, and the power $P^s$ says where $s$ steps lead. So
# the matrix of scores is a geometric series:
#
# $$
# \begin{aligned}
# S &= \sum_{s \ge 0} \alpha (1 - \alpha)^s P^s \\
# &= \alpha \left( I - (1 - \alpha) P \right)^{-1}.
# \end{aligned}
# $$

# %%
damped = A / np.sqrt(d)  # column z is divided by the root of its degree
l3 = damped @ damped @ A
pagerank = 0.15 * np.linalg.inv(np.eye(n) - 0.85 * P)

for name, scores in [("l3", l3), ("ppr", pagerank)]:
    ours, theirs = grade(from_matrix(scores)), grade(name)
    print(f"{name:3}  from scratch: {ours:.2f}, lplib: {theirs:.2f}")

# %% tags=["hide-input"]
reach = {
    "Resource allocation": allocation[0],
    "L3": l3[0],
    "PageRank": pagerank[0],
}
plots.show(
    shade(reach),
    f"How far three heuristics see. {DOTS}",
    alt="Three maps of the town. The residents with a positive score form a small patch for "
    "resource allocation, a larger one for L3, and the whole connected town for PageRank.",
    name="fig-predictors-paths",
)

# %% tags=["remove-cell"]
defaults = (seed, k, dim) == (0, 10, 16)
if defaults:
    assert abs(ours - theirs) < 0.03
    for name, scores in [("resource_allocation", allocation), ("l3", l3)]:
        assert abs(grade(from_matrix(scores)) - grade(name)) < 0.005
    seen = [np.count_nonzero(row > 1e-15) for row in reach.values()]
    assert seen[0] < seen[1] < 0.5 * n < 0.95 * n < seen[2]
    assert all(distance[0, 1 + r[1:].argmax()] < 0.15 for r in reach.values())

# %% [markdown] tags=["at-defaults"]
# In {numref}`fig-predictors-paths` all three put their largest scores near resident 0's home, which
# they have never seen. The longer the paths, the more of the town gets a score. That matters little
# here, because a list of ten is filled by residents with common neighbours. It matters on a very
# sparse graph, and on one with few triangles.

# %% [markdown]
# Inverting a matrix is out of the question for a large graph. `lplib` approximates each row of
# PageRank by passing probability outwards from $i$ until little is left {cite:p}`andersen2006`.
# That is why its grade can differ a little from ours.
#
# Our last two baselines ignore paths altogether. The method `random` gives random scores, and
# `degree` scores a pair by $d_i d_j$, so that every vertex is offered the same popular vertices.
# They show how much of a grade could be earned by luck, or by popularity alone.
#
# (predictors-walks)=
# ## Learning vectors from random walks
#
# A heuristic needs the graph whenever it scores a pair. An {term}`embedding` summarises the graph
# once, by giving each vertex $i$ a vector $x_i$ of `dim` numbers. After that a pair is scored from
# its two vectors alone, for now by their dot product. The experiments use 128 numbers, and our
# small town needs fewer.
#
# {term}`DeepWalk` {cite:p}`perozzi2014` borrows its recipe from language. Words that occur near the
# same words have similar meanings, and the {term}`skip-gram` model of word2vec turns that into
# vectors {cite:p}`mikolov2013`. DeepWalk treats each vertex as a word, and each random walk as a
# sentence. So our first step is to take some walks. SciPy's sparse matrix stores all the vertices'
# lists of neighbours end to end in `indices`, and the place where each list begins in `indptr`. A
# step picks a random place in the current vertex's list.


# %%
def walk(starts, length):
    """Take a random walk from each start, and return one in each row."""
    neighbours, first = train.adjacency.indices, train.adjacency.indptr
    path = [starts]
    for _ in range(length - 1):
        here = path[-1]
        path.append(neighbours[first[here] + rng.integers(d[here])])
    return np.column_stack(path)


active = np.flatnonzero(train.degrees)  # the vertices that have an edge
walks = walk(np.tile(active, 2), length=40)

# %% tags=["hide-input"]
figure, (left, right) = plots.canvas(
    2, figsize=(6.4, 2.6), width_ratios=[1, 1.7]
)
draw_town(left, train.edges)
left.plot(*homes[walks[0]].T, "o-", color=BLUE, ms=3, lw=1.2, zorder=4)
left.set_title("A walk of 40 vertices", fontsize=11)
right.plot([0, 6], [0, 0], color="#aaaaaa")
for place, resident in enumerate(walks[0, :7]):
    color = {0: ORANGE, 1: BLUE, 2: BLUE}.get(abs(place - 3), "#aaaaaa")
    box = {"boxstyle": "round", "fc": "white", "ec": color, "lw": 1.5}
    right.text(place, 0, resident, ha="center", va="center", bbox=box)
    if color == BLUE:
        bend = f"arc3,rad={0.6 if place < 3 else -0.6}"
        arrow = {"arrowstyle": "->", "color": BLUE, "connectionstyle": bend}
        right.annotate("", (place, 0.15), (3, 0.15), arrowprops=arrow)
right.plot([0.6, 0.6, 5.4, 5.4], [-0.25, -0.35, -0.35, -0.25], c="#555555")
right.text(3, -0.6, "a window of two steps each way", ha="center")
right.set(xlim=(-0.5, 6.5), ylim=(-1, 1))
right.set_title("Its first residents, by number", fontsize=11)
right.set_axis_off()
plots.show(
    figure,
    "From a walk to training pairs. Each vertex of the walk is paired with those in a window "
    "around it. The arrows show the four pairs of one vertex.",
    alt="A random walk drawn on the town, and its first seven vertices in a row, with arrows from "
    "the middle one to the two on each side.",
    name="fig-predictors-walks",
)

# %% [markdown]
# Next we pair each vertex of a walk with those that are at most a few steps before or after it, as
# in {numref}`fig-predictors-walks`. That number of steps is the *window*, and the paper's is 5.

# %%
pairs = []
for gap in range(1, 6):
    earlier, later = walks[:, :-gap].ravel(), walks[:, gap:].ravel()
    pairs += [np.c_[earlier, later], np.c_[later, earlier]]
pairs = rng.permutation(np.vstack(pairs))
print(f"{len(pairs):,} pairs")

# %% [markdown]
# Skip-gram learns to tell these pairs from fake ones. Each vertex has a vector $x$ for when it
# comes first in a pair, and a *context* vector $y$ for when it comes second. The model's belief
# that $(i, j)$ is real is $\sigma(x_i \cdot y_j)$, where $\sigma(t) = 1/(1 + e^{-t})$ is the
# logistic function. For each real pair we make a fake one, $(i, z)$, with a random $z$, and
# increase the log-likelihood
#
# $$
# \ln \sigma(x_i \cdot y_j) + \ln \sigma(-x_i \cdot y_z).
# $$

# %% [markdown]
# Drawing $z$ is called *negative sampling*. To climb the log-likelihood we need its gradient, and
# the derivative of $\ln \sigma(t)$ is $1 - \sigma(t) = \sigma(-t)$. Give a real pair the label 1
# and a fake pair the label 0, and call the label minus the belief the *error*. For either kind of
# pair $(i, j)$, the gradient with respect to $x_i$ is then
#
# $$
# \text{error} \times y_j,
# $$
#
# and the gradient with respect to $y_j$ is the error times $x_i$. So real pairs are pulled
# together, and fake pairs are pushed apart.
#
# We take the pairs a hundred at a time, and write $\sigma$ as `sigma`. At the end we keep $x$ and
# throw $y$ away. Two vertices that meet the same vertices have been pulled towards the same context
# vectors, and so towards each other.

# %%
x, y = rng.normal(scale=0.1, size=(2, n, dim))
untrained = x.copy()

for batch in np.array_split(pairs, len(pairs) // 100):
    i, j = batch.T
    z = rng.choice(pairs[:, 1], len(batch))  # frequent vertices more often
    for other, label in [(j, 1), (z, 0)]:
        error = label - sigma((x[i] * y[other]).sum(axis=1))
        step = 0.05 * error[:, None]
        x[i], y[other] = x[i] + step * y[other], y[other] + step * x[i]

print(f"from scratch: {grade(x):.2f}")
print(f"lplib:        {grade(lplib.method('deepwalk', dim=dim)):.2f}")

# %% tags=["hide-input"]
learnt = {"Before training": untrained @ untrained[0], "After": x @ x[0]}
plots.show(
    shade({when: np.maximum(row, 0) ** 3 for when, row in learnt.items()}),
    f"Dot products with resident 0's vector, in our skip-gram model. {DOTS}",
    alt="Two maps of the town, with the dot products before and after training.",
    name="fig-predictors-learnt",
)

# %% tags=["remove-cell"]
if defaults:
    before, after = (np.argsort(-row)[:20] for row in learnt.values())
    assert distance[0, after].max() < 0.25 < distance[0, before].mean()
    assert grade(lplib.method("deepwalk", dim=dim)) > grade(x) > 0.3

# %% [markdown] tags=["at-defaults"]
# {numref}`fig-predictors-learnt` shows what the vectors have learnt. At first the large dot
# products are scattered over the town, and afterwards they surround resident 0. The library's
# version gets a higher grade. It walks ten times as far, and pushes the fake pairs apart
# more gently.

# %% [markdown]
# The cost of training is the number of pairs times `dim`, however many edges the graph has. Three
# more of the paper's methods vary the recipe.
#
# - {term}`Node2Vec` {cite:p}`grover2016` changes the *walk*. A parameter $p$ sets how readily it
#   steps straight back, and a parameter $q$ how readily it moves further away. The paper sets both
#   to 1, which gives DeepWalk's walks.
# - {term}`Walklets` {cite:p}`perozzi2017` changes the *pairs*. It trains one model on pairs that
#   are exactly one step apart, another on pairs two steps apart, and so on, and puts the vectors
#   side by side.
# - {term}`Role2Vec` {cite:p}`ahmed2018` changes the *words*. It replaces a vertex by a label for
#   its structural role. In the version that the paper ran, the first label is the degree, and each
#   further label records the labels of the neighbours. A vertex's vector is trained to predict the
#   labels around it.
#
# (predictors-factorisations)=
# ## Factorising a matrix
#
# What does all that sampling converge to? If we can say which dot products skip-gram is aiming for,
# we can skip the walks and fit those directly. {cite:t}`levy2014` answered the question for words,
# and {cite:t}`qiu2018` for graphs.
#
# *Plan:* we find the best value of one dot product as if it could be chosen freely, and then
# express that value through $P$.
#
# Suppose that $(i, j)$ occurs $R$ times as a real pair, and $F$ times as a fake one. Its dot
# product $s$ contributes
#
# $$
# R \ln \sigma(s) + F \ln \sigma(-s)
# $$
#
# to the log-likelihood. The derivative is $R \, \sigma(-s) - F \, \sigma(s)$. Since
# $\sigma(s)/\sigma(-s) = e^s$, the derivative is zero at
#
# $$
# s = \ln (R / F).
# $$
#
# To keep the formula short, take a window of two steps in place of five. A real partner of $i$ is
# one or two steps along a walk, so it is $j$ with chance $\tfrac12 (P + P^2)_{ij}$. A fake partner
# is any vertex of any walk. A long walk visits each vertex in proportion to its degree, so the fake
# partner is $j$ with chance $d_j / 2m$. The ratio of the two chances is
#
# $$
# \frac{R}{F} = \frac{m \, (P + P^2)_{ij}}{d_j}.
# $$

# %% [markdown]
# {term}`NetMF` {cite:p}`qiu2018` writes down the matrix that skip-gram aims for. To avoid the
# logarithm of 0, it raises every ratio to at least 1:
#
# $$
# M_{ij} = \ln \max\left(1, \frac{m \, (P + P^2)_{ij}}{d_j}\right).
# $$
#
# The best approximation of $M$ with {term}`rank` `dim` comes from its singular value decomposition.
# Its left and right singular vectors play the parts of $x$ and $y$, and agree up to sign because
# $M$ is symmetric (for instance, $P_{ij}/d_j = A_{ij}/(d_i d_j)$). NetMF keeps the leading left
# ones, each scaled by the root of its singular value.

# %%
M = np.log(np.maximum(1, train.edge_count * (P + P @ P) / d))
U, singular, _ = np.linalg.svd(M)
factors = U * np.sqrt(singular)

netmf = lplib.method("netmf", dim=dim, smoothing=0)
print(f"from scratch: {grade(factors[:, :dim]):.2f}")
print(f"lplib:        {grade(netmf):.2f}")

# %% tags=["hide-input"]
ranks = {f"{r} dimensions": factors[:, :r] @ factors[0, :r] for r in (4, 32)}
plots.show(
    shade(ranks | {"The matrix itself": M[0]}),
    f"Resident 0's row of the NetMF matrix, and the dot products that approximate it. {DOTS}",
    alt="Three maps of the town, for 4 dimensions, 32 dimensions and the whole matrix.",
    name="fig-predictors-factors",
)

# %% tags=["remove-cell"]
if defaults:
    assert abs(grade(factors[:, :dim]) - grade(netmf)) < 0.02
    coarse, fine = (np.corrcoef(row, M[0])[0, 1] for row in ranks.values())
    assert coarse < 0.5 and fine > 0.8

# %% [markdown] tags=["at-defaults"]
# {numref}`fig-predictors-factors` shows the price of compression. Four numbers can only say roughly
# which part of the town a resident lives in. With 32, the dot products pick out the right few
# streets. A larger graph has more neighbourhoods to tell apart with the same 128 numbers, and that
# is the worry behind the paper's theory, in {doc}`rank_bound`.

# %% [markdown]
# The option `smoothing=0` asks for the original matrix. By default `lplib` adds 4 to every degree,
# since otherwise the vertices of lowest degree have the largest entries and use up the dimensions.
# It never forms a dense matrix, and the cost is a few passes over a sparse one.
#
# Three more methods also start from the powers of $P$.
#
# - {term}`GraRep` {cite:p}`cao2015` factorises a separate matrix for each of $P, P^2, \dots, P^5$,
#   and puts the vectors side by side, as Walklets does. High powers have few zeros, so it can need
#   memory for all $n^2$ pairs.
# - {term}`BoostNE` {cite:p}`li2019` fits a small factorisation with nonnegative entries to $M$,
#   then another to what the first left unexplained, and so on.
# - {term}`RandNE` {cite:p}`zhang2018` does not factorise at all. It multiplies a sum of powers,
#   here $(P + P^2)/2$, by a random matrix with `dim` columns. Such a random projection roughly
#   preserves the dot products of the rows. Exercise 3 asks how roughly.
#
# (predictors-recommenders)=
# ## Two recommenders: HPE and HOP-Rec
#
# The next two methods were designed to recommend items to users, and both learn from many short
# walks.
#
# {term}`HPE`, for heterogeneous preference embedding {cite:p}`chen2016`, is a close relative of
# DeepWalk. It runs skip-gram on the pairs from the first vertex of a walk to the next five, and
# shrinks the vectors a little at each step so that their entries stay small.
#
# {term}`HOP-Rec` {cite:p}`yang2018` asks a different question. Skip-gram wants each dot product to
# have the right *value*. But a list needs only the right *order*. So HOP-Rec takes a start $i$, a
# vertex $j$ that a walk from $i$ reaches, and a random vertex $z$, and asks only that $j$ should
# outscore $z$. This is the pairwise ranking loss of {cite:t}`rendle2009`.

# %% [markdown]
# HOP-Rec has one vector for each vertex. The *lead* of the reached vertex $j$ over the random
# vertex $z$ is
#
# $$
# \ell = x_i \cdot x_j - x_i \cdot x_z.
# $$
#
# For $s = 1, \dots, 5$, its authors' program takes $j$ to be $2s - 1$ steps along the walk. As long
# as the lead is below $1/s$, which is called the *margin*, the program moves the vectors so as to
# increase
#
# $$
# \tfrac1s \ln \sigma(\ell).
# $$

# %% [markdown]
# The steps are odd because, in a graph of users and items, an odd number of steps from a user ends
# at an item. The derivative with respect to the lead is $\sigma(-\ell)/s$, which we call the
# *pull*. {numref}`fig-predictors-pull` draws it.

# %% tags=["hide-input"]
figure, axes = plots.canvas(figsize=(5.2, 2.9))
leads = np.linspace(-3, 2, 1001)
for s, color in zip([1, 2, 5], plots.COLORS, strict=False):
    axes.plot(leads, sigma(-leads) / s * (leads < 1 / s), color=color)
    words = "$j$ is a neighbour" if s == 1 else f"$j$ is {2 * s - 1} steps on"
    axes.text(-2.95, 1 / s, words, color=color, va="bottom")
axes.set(xlabel="lead of the reached vertex over the random one")
axes.set(ylabel="pull", xlim=(-3, 2), ylim=(-0.03, 1.12))
plots.show(
    figure,
    "How hard HOP-Rec works on one comparison. Vertices that are fewer steps away matter more. "
    "Once the reached vertex leads by the margin, the comparison is left alone.",
    alt="Three falling curves, highest for a neighbour and lowest for a vertex nine steps on. "
    "Each drops to zero at its margin.",
    name="fig-predictors-pull",
)

# %% [markdown]
# To train, we move each of the three vectors in the direction that increases the lead, in
# proportion to the pull.

# %%
vectors = rng.normal(scale=0.1, size=(n, dim))

for _ in range(300):
    paths = walk(active, length=10)
    for s in range(1, 6):
        i, j = paths[:, 0], paths[:, 2 * s - 1]
        z = rng.choice(active, len(i))
        start, difference = vectors[i], vectors[j] - vectors[z]
        lead = (start * difference).sum(axis=1)
        pull = sigma(-lead) / s * (lead < 1 / s)
        step = 0.1 * pull[:, None]
        vectors[i] += step * difference
        vectors[j] += step * start
        vectors[z] -= step * start

print(f"from scratch: {grade(vectors):.2f}")
print(f"lplib:        {grade(lplib.method('hoprec', dim=dim)):.2f}")

# %% tags=["remove-cell"]
if defaults:
    assert grade(vectors) > 0.55

# %% [markdown]
# The margin is what suits HOP-Rec to VCMPR. A random vertex from across the town soon falls far
# behind, and is then ignored. All further effort goes to the few wrong vertices that still score
# high, and those are the ones that would spoil a list. The price is time: on a large graph, it
# takes many random draws to find one of them.
#
# (predictors-graphsage)=
# ## A neural network: GraphSAGE
#
# So far each vertex has owned its vector. {term}`GraphSAGE` {cite:p}`hamilton2017` *computes* the
# vector from the vertex's surroundings, with a neural network whose weights all vertices share.
# Every vertex starts with input features $h_i$. A layer combines these with the mean of the
# neighbours' features, $\bar h_i$:
#
# $$
# h_i \leftarrow \operatorname{ReLU}\left( [\, h_i W, \ \bar h_i V \,] \right).
# $$
#
# Here $W$ and $V$ are matrices of weights, the brackets put two vectors side by side, and ReLU
# replaces negative numbers by 0. After two layers, a vertex has heard from everything within two
# steps, as in {numref}`fig-predictors-tree`.

# %% tags=["hide-input"]
figure, axes = plots.canvas(figsize=(6, 2.5))
arrow = {"arrowstyle": "->", "shrinkA": 9, "shrinkB": 11, "lw": 1.3}
for middle in (-3, 0, 3):
    axes.annotate("", (0, 2), (middle, 1), arrowprops=arrow | {"ec": ORANGE})
    node(axes, (middle, 1), "  ")
    for leaf in (middle - 1, middle, middle + 1):
        look = arrow | {"ec": BLUE}
        axes.annotate("", (middle, 1), (leaf, 0), arrowprops=look)
        node(axes, (leaf, 0), "  ")
node(axes, (0, 2), "$i$")
for height, words, color in [
    (2, "the vertex", "black"),
    (1.5, "second layer", ORANGE),
    (1, "its neighbours", "black"),
    (0.5, "first layer", BLUE),
    (0, "their neighbours", "black"),
]:
    axes.text(4.7, height, words, color=color, va="center", size=11)
axes.set(xlim=(-4.5, 7.6), ylim=(-0.3, 2.3))
axes.set_axis_off()
plots.show(
    figure,
    "How GraphSAGE computes one vertex's vector. Each layer averages along the arrows. To bound "
    "the cost, only a few neighbours of each vertex are sampled, here three.",
    alt="A tree with vertex i at the top, three neighbours below it, and three neighbours below "
    "each of those. Arrows point upwards.",
    name="fig-predictors-tree",
)

# %% [markdown]
# Multiplying by $P$ takes the mean over all the neighbours, so the network fits in a few lines. The
# last layer scales each vector to length 1, in place of the ReLU. Our residents have no features,
# such as an age or a job, so we give them random ones.


# %%
def layer(features, W, V):
    return np.hstack([features @ W, P @ features @ V])


features = rng.normal(size=(n, 16))
first, second = rng.normal(size=(2, 2, 16, 8))  # a W and a V for each layer

hidden = np.maximum(layer(features, *first), 0)
output = layer(hidden, *second)
output /= np.linalg.norm(output, axis=1, keepdims=True)
print(f"with random weights: {grade(output):.2f}")

# %% [markdown]
# It remains to train the weights, and the input features with them. The objective is skip-gram's:
# vertices that are close on a walk should have a large dot product, and random pairs a small one.
# The gradient has to pass back through both layers, so `lplib` leaves it to JAX, a library for
# automatic differentiation.

# %%
if find_spec("jax"):
    sage = lplib.method("graphsage_mean", dim=dim, steps=300)
    print(f"after training: {grade(sage):.2f}")
else:
    print("Training GraphSAGE needs lplib's graphsage extra.")

# %% [markdown]
# The paper runs three variants, which differ in how they summarise the neighbours. One takes the
# *mean*, as we did. *Max-pool* passes each neighbour through a small layer, and keeps the largest
# value of each coordinate. The third feeds the neighbours, in random order, to an *LSTM*, a network
# that reads sequences. GraphSAGE was designed for graphs whose vertices have informative features,
# and these graphs have none, so it must learn its inputs too.
#
# (predictors-scoring)=
# ## From vectors to scores
#
# We have scored every embedding by the dot product. That was a choice, and there are three usual
# ones.

# %% [markdown]
# - The **dot product**, $x_i \cdot x_j$, favours long vectors.
# - The **cosine** divides it by both lengths, so that only the directions count.
# - {term}`Hadamard scoring` gives each coordinate $t$ its own weight:
#
# $$
# \text{score}(i, j) = \sum_t w_t \, x_{it} \, x_{jt}.
# $$

# %% tags=["hide-input"]
anchor = np.array([1, 1])
rivals = {"a": (2.3, 0.7), "b": (0.8, 0.65), "c": (-0.2, 1.8)}
tips = np.array(list(rivals.values()))
scorings = {
    "Dot product": tips @ anchor,
    "Cosine": tips @ anchor / np.linalg.norm(tips, axis=1) / np.sqrt(2),
    "Weights 0.1 and 1": tips @ (anchor * [0.1, 1]),
}
figure, frames = plots.canvas(3, figsize=(6.4, 2.1))
for axes, (title, scores) in zip(frames, scorings.items(), strict=True):
    winner = list(rivals)[scores.argmax()]
    for words, tip in ({"i": anchor} | rivals).items():
        color = {"i": ORANGE, winner: BLUE}.get(words, "#999999")
        look = {"arrowstyle": "->", "color": color, "lw": 1.8, "shrinkA": 0}
        axes.annotate("", tip, (0, 0), arrowprops=look)
        axes.text(tip[0] + 0.04, tip[1], f"${words}$", color=color, size=12)
    axes.set_title(f"{title}:\n${winner}$ wins", fontsize=11)
    axes.set(xlim=(-0.4, 2.6), ylim=(-0.1, 2.1), aspect="equal")
    axes.set_axis_off()
assert [scores.argmax() for scores in scorings.values()] == [0, 1, 2]
plots.show(
    figure,
    "The same vectors give vertex $i$ three different first choices. The dot product picks the "
    "long vector, and the cosine the one that points the same way. Weights that favour the "
    "vertical coordinate pick the tall one.",
    alt="Three copies of four arrows in the plane, with a different one of a, b and c marked as "
    "the winner in each.",
    name="fig-predictors-scorings",
)

# %% [markdown]
# As {numref}`fig-predictors-scorings` shows, the three need not agree. The paper uses Hadamard
# scoring, following {cite:t}`grover2016`, and so does `lplib` unless you say otherwise. Its name
# comes from the Hadamard product, which multiplies two vectors coordinate by coordinate.
#
# The weights are learnt. We describe each pair by the Hadamard product of its vectors, and fit a
# logistic regression that tells training edges from as many random non-edges. The score is the
# regression's {term}`logit`, which orders the pairs as its probability does. Here it is for our
# skip-gram vectors.

# %%
non_edges = rng.choice(np.argwhere(np.triu(A == 0, k=1)), train.edge_count)
i, j = np.vstack([train.edges, non_edges]).T
weights = LogisticRegression().fit(x[i] * x[j], A[i, j]).coef_[0]

print(f"from scratch: {grade(from_matrix((x * weights) @ x.T)):.2f}")
print(f"lplib:        {grade(x, score='hadamard'):.2f}")

# %% [markdown]
# A learnt weight may be negative, and then two vectors lose score by agreeing in that coordinate.
#
# Under any scoring, ranking all the candidates of all the vertices takes $n^2$ dot products, which
# on a large graph can cost more than the training. {numref}`tab-predictors-scorings` grades five of
# the library's embeddings under each scoring.

# %% tags=["hide-input"]
names = "deepwalk netmf randne hpe hoprec"
fitted = {
    plots.label(name): lplib.fit(lplib.method(name, dim=dim), train, seed)
    for name in names.split()
}
by_scoring = pd.DataFrame(
    {
        score.title(): {
            name: grade(each, score) for name, each in fitted.items()
        }
        for score in ["hadamard", "dot", "cosine"]
    }
)
source = (
    f"The means are over the {np.count_nonzero(split.test.degrees)} residents with a test edge, "
    "under the exact protocol."
)
plots.table(
    by_scoring,
    f"VCMPR@{k} on the town, for embeddings of {dim} dimensions under three scorings. {source}",
    name="tab-predictors-scorings",
    best=list(by_scoring),
)

# %% tags=["remove-cell"]
if defaults:
    assert (
        abs(grade(from_matrix((x * weights) @ x.T)) - grade(x, "hadamard"))
        < 0.03
    )
    spread = by_scoring.max(axis=1) - by_scoring.min(axis=1)
    assert spread[["DeepWalk", "NetMF", "HOP-Rec"]].max() < 0.05
    gain = by_scoring.Cosine - by_scoring.Dot
    assert gain["RandNE"] > 0.1
    assert by_scoring.max(axis=None) < grade("resource_allocation") + 0.1

# %% [markdown] tags=["at-defaults"]
# For DeepWalk, NetMF and HOP-Rec the scoring hardly matters here. RandNE does far better under the
# cosine, so the lengths of its vectors mislead. No entry is as much as 0.1 above resource
# allocation, which took one line, and on so small a graph a few hundredths are noise.
# {doc}`dot_products` returns to the choice of scoring on real graphs.

# %% [markdown]
# ## The families on real graphs
#
# Our town is kind to nearly every method. Real graphs are not. {numref}`tab-predictors-real`
# previews the next chapters, with the social network BlogCatalog {cite:p}`tang2009`, products that
# are bought together in amazon {cite:p}`yang2015`, drugs that interact in ogbl-ddi
# {cite:p}`hu2020`, and proteins that interact in BioPlex {cite:p}`huttlin2017`.

# %% tags=["hide-input"]
graphs = {
    "blogcatalog": "BlogCatalog",
    "amazon": "amazon",
    "ogbl-ddi": "ogbl-ddi",
    "bioplex": "BioPlex",
}
few = [
    "resource_allocation",
    "l3",
    "ppr",
    "deepwalk",
    "netmf",
    "hoprec",
    "graphsage_mean",
]
runs = recorded().query(
    "protocol == 'exact' and scope == 'test' and metric == 'vcmpr' and k == 10"
    " and seed == 0 and scoring in ['hadamard', 'own'] and method in @few"
)
real = runs.pivot(index="method", columns="dataset", values="value")
real = real.loc[few, list(graphs)].rename(columns=graphs)
counted = runs[runs.dataset.isin(list(graphs))].vertices
costs = recorded("cells").query("seed == 0 and dataset == 'amazon'")
seconds = costs.set_index("method").fit_cpu_seconds[few]
times = ", ".join(f"{plots.label(m)} {seconds[m]:,.0f}" for m in few[3:])
plots.table(
    real.rename(index=plots.label).rename_axis(index=None, columns=None),
    "Recorded VCMPR@10 on four real graphs, for one split, under the exact protocol. Each mean is "
    f"over {counted.min():,.0f} to {counted.max():,.0f} vertices with a test edge. The "
    "embeddings have 128 dimensions and Hadamard scoring. Their processor times in seconds, to "
    f"fit the 335,000 vertices of amazon, are: {times}.",
    name="tab-predictors-real",
    best=list(real),
)

# %% tags=["remove-cell"]
assert real.idxmax().nunique() > 1
assert (
    real.loc["netmf", "ogbl-ddi"] > 0.7 and real.loc["netmf", "amazon"] < 0.05
)
assert (real.loc["hoprec"] > 0.75 * real.max()).all()
assert seconds["hoprec"] > 10 * seconds.drop("hoprec").max()
assert (real.loc[few[:3]].max() > 0.9 * real.max()).all()

# %% [markdown]
# No method wins everywhere. NetMF does well on the small, dense graph of drugs, and fails on
# amazon, which is large and sparse. HOP-Rec is never far from the best, and is by far the slowest
# to fit. On every graph, one of the three heuristics is at or near the top.
#
# (predictors-implementations)=
# ## One name, several models
#
# A method's name does not fix a model. The paper took eight of its embeddings from the
# {term}`karateclub` library {cite:p}`rozemberczki2020`, whose versions differ from the methods' own
# papers. For example, it joins every vertex to itself. Its DeepWalk trains word2vec's other model,
# CBOW, which predicts a vertex from the mean of its window. Asked for 128 dimensions, its Walklets,
# GraRep and BoostNE return 512, 640 and 1,152, because each of their parts gets 128.
#
# `lplib`'s embeddings all have `dim` numbers in total. They make departures of their own, for speed
# and for better lists, which the {doc}`manual <../book/manual/predictors>` sets out. To measure
# karateclub's models, hand them to `evaluate`. Any object with the methods `fit` and
# `get_embedding` will do.
#
# ```python
# import karateclub
#
# lplib.evaluate(split, [karateclub.DeepWalk(dimensions=128), "deepwalk"])
# ```

# %% tags=["remove-input"]
both = recorded().query(
    "protocol == 'exact' and scope == 'test' and metric == 'vcmpr' and k == 10"
    " and seed == 0 and scoring == 'hadamard'"
    " and method in ['karateclub/deepwalk', 'deepwalk']"
)
both = both.pivot(index="method", columns="dataset", values="value")
whose = {"karateclub/deepwalk": "karateclub's", "deepwalk": "lplib's"}
both = both.loc[list(whose), list(graphs)].rename(index=whose, columns=graphs)
plots.table(
    both.rename_axis(index=None, columns=None),
    "Recorded VCMPR@10 of two implementations of DeepWalk, on the same split of each graph, under "
    "the exact protocol and with Hadamard scoring.",
    name="tab-predictors-deepwalks",
    best=list(both),
)

# %% tags=["remove-cell"]
lead = both.loc["lplib's"] - both.loc["karateclub's"]
assert lead.drop("ogbl-ddi").min() > 0.1 and lead["ogbl-ddi"] < -0.1

# %% [markdown]
# The two rows of {numref}`tab-predictors-deepwalks` carry the same name, and differ by more than
# 0.1 on every graph, not always in the same direction.

# %% [markdown]
# ## Takeaways
#
# - Heuristics count short paths. They need no training, and have no limit of dimension.
# - Walk methods and factorisations compress the same thing, the chances of a random walk, into a
#   few numbers for each vertex. One samples it, and the other writes it down.
# - HOP-Rec learns an order, and GraphSAGE computes each vector from the neighbours' features.
# - An embedding is not a predictor until its scoring is named.
# - A method's name does not fix the model. Say whose implementation you ran.
#
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (predict).** On a graph in which every vertex has the same degree, at least 2, how do
# the lists of common neighbours, Adamic-Adar, resource allocation and Jaccard differ?

# %% [markdown] tags=["solution"]
# Not at all. With degree $d$ and $c$ common neighbours the scores are $c$, $c/\ln d$, $c/d$ and
# $c/(2d - c)$, and each increases with $c$.

# %% [markdown] tags=["exercise"]
# **Exercise 2 (prove).** Find vectors whose dot products are exactly the resource allocation
# scores. How many dimensions did you use?

# %% [markdown] tags=["solution"]
# Split the weight $1/d_z$ evenly between the two ends. Give $x_i$ a coordinate for every vertex
# $z$, equal to $A_{iz}/\sqrt{d_z}$. Then
#
# $$
# x_i \cdot x_j = \sum_z \frac{A_{iz} A_{jz}}{d_z}.
# $$
#
# These vectors are the rows of `damped`. They form an embedding in $n$ dimensions, and a sparse
# one. What sets the heuristics apart is not the dot product but the dimension.

# %% [markdown] tags=["exercise"]
# **Exercise 3 (code).** Shorten the vectors of Exercise 2 as RandNE would, by multiplying them by a
# matrix of independent normal numbers. How many columns does it take to come close to resource
# allocation? Compare with NetMF.

# %% tags=["solution"]
for columns in [16, 64, 256, 1024]:
    projected = damped @ rng.normal(size=(n, columns))
    print(f"{columns:4} random directions: {grade(projected):.2f}")
print(f"  16 singular vectors:  {grade(factors[:, :16]):.2f}")

# %% [markdown] tags=["solution", "at-defaults"]
# Each projected dot product is the true one, scaled, plus noise whose relative size falls as one
# over the root of the number of columns. Hundreds of strangers each get a chance to be lucky, so it
# takes hundreds of random directions to match what NetMF does with 16 well-chosen ones.

# %% tags=["solution", "remove-cell"]
if defaults:
    target = grade(factors[:, :16])
    assert grade(damped @ rng.normal(size=(n, 64))) < target - 0.03
    assert grade(projected) > target - 0.03

# %% [markdown] tags=["exercise"]
# **Exercise 4 (prove).** word2vec draws $b$ fake pairs for each real one. How does that change the
# dot product that skip-gram aims for? What does a large $b$ do to NetMF's matrix?

# %% [markdown] tags=["solution"]
# The count $F$ becomes $bF$, so the best dot product is
#
# $$
# \ln \frac{R}{bF} = \ln \frac{R}{F} - \ln b.
# $$
#
# Every target falls by the same amount. NetMF replaces the negative targets by 0, so a large $b$
# keeps only the pairs that are at least $b$ times likelier than chance, and the matrix gets
# sparser.

# %% [markdown]
# ## Further reading
#
# {cite:t}`libennowell2007` compare the classic heuristics on networks of co-authors, and are still
# a good place to start. {cite:t}`perozzi2014` is a readable account of walks as sentences.
# {cite:t}`qiu2018` derive the matrices behind DeepWalk and several of its relatives, and
# {doc}`infinitewalk` follows that derivation to a window of unlimited length. {doc}`challenge`
# builds two predictors of our own from this chapter's parts, and describes one more family, the
# recommenders {term}`EASE`, {term}`RP3β` and the {term}`graph filter`.
