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
# # The challenge: can an embedding make good lists?
#
# {cite:t}`menand2024` set their readers a challenge: "Can we design low-dimensional node embeddings
# that get high VCMPR plots for link prediction?" To answer it we must know what holds today's
# {term}`embeddings <embedding>` back. There are four suspects. The *dimension* may be too small to
# hold a good ranking. The *geometry*, a dot product, may be the wrong one. The training *objective*
# may ask for the wrong thing. Or the *data* may be so noisy that no predictor could do better.
#
# We separate them in two steps. First we build as good a predictor as we can, with no limit on its
# dimension. Then we compress it into an embedding, and see how much is lost. The predictor and the
# embedding are our two *entries* to the challenge. We set both against strong rivals on 22 real
# graphs and on two published leaderboards, and only then return to the suspects. This chapter is
# our own work, and has not been peer-reviewed.
#
# :::{admonition} In this chapter
# :class: overview
# **You will learn** how to learn a ranking from edges hidden inside the training graph, how to
# distil that ranking into an embedding, how three strong recommenders work, and how to compare
# methods so that a lead can be believed.
#
# **You need** {doc}`predictors` and {doc}`proteins`. The cells need no download.
#
# **It runs in** about 20 seconds. The results on real graphs are recorded.
# :::

# %% tags=["parameters"]
seed = 0

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

import lplib
from lplib import plots
from lplib.experiments import recorded
from lplib.experiments.archive import RECORDS

at_defaults = seed == 0

# %% [markdown]
# ## A graph with two kinds of structure
#
# No single {term}`heuristic` was best in the earlier chapters. Counts of {term}`common neighbours`
# suit co-authors, and paths of length three suit proteins. To see both needs at once, we make a
# small graph with two halves.
#
# The first half holds groups of *friends*, in which any two members are likely to be joined. The
# second is {term}`disassortative`. Think of its vertices as *keys* and *locks*, which come in
# families. A key is joined to about a third of the locks of its family, and never to another key.

# %%
rng = np.random.default_rng(seed)

# 30 groups of 20 friends: vertices 0 to 599.
friends = lplib.graphs.sbm(30, 20, inside=0.4, across=0.001).edges

# 15 families, each of 20 keys followed by 20 locks: vertices 600 to 1,199.
family, key, lock = np.nonzero(rng.random((15, 20, 20)) < 0.35)
first = 600 + 40 * family
fits = np.column_stack([first + key, first + 20 + lock])

graph = lplib.Graph.from_edges(np.vstack([friends, fits]))
split = lplib.split(graph, test_size=0.2, seed=seed)

# %% [markdown]
# A predictor can count the ways to get from one vertex to another in two *hops*. One kind of hop
# follows a {term}`training edge`, and its matrix is the adjacency matrix $A$. Another kind jumps to
# a *similar* vertex, one with many of the same neighbours. Its matrix $S$ holds the cosine
# similarity of the rows of $A$, with zeros on the diagonal. Products of these matrices give three
# scores for a pair $(i, j)$.
#
# - $AA$, which is $A$ times $A$, counts the neighbours of $i$ that are joined to $j$. These are the
#   common neighbours. (It is not short for Adamic-Adar.)
# - $SA$ counts the vertices similar to $i$ that are joined to $j$, each weighted by its similarity.
#   Its transpose, $AS$, does the same from the side of $j$.
# - $SS$ counts the vertices that are similar to both.

# %%
a = split.train.adjacency.toarray().astype(float)
unit = a / np.sqrt(np.maximum(a.sum(axis=1, keepdims=True), 1))
s = unit @ unit.T
np.fill_diagonal(s, 0)

scores = {"AA": a @ a, "SA": s @ a, "SS": s @ s}

# %% tags=["hide-input"]
corner = slice(560, 640)
figure, frames = plots.canvas(3, height=3.1, sharey=True)
pictures = {
    "All edges": graph.adjacency.toarray(),
    "The score $AA$": scores["AA"] * (1 - np.eye(len(a))),
    "The score $SA$": scores["SA"],
}
parts = [10, 30, 50, 70], ["friends", "friends", "keys", "locks"]
for axes, (title, matrix) in zip(frames, pictures.items(), strict=True):
    axes.imshow(matrix[corner, corner], cmap="Blues", interpolation="none")
    axes.set_title(title)
    axes.set_xticks(*parts, fontsize=9)
    axes.set_yticks(*parts, fontsize=9)
    axes.grid(visible=False)
plots.show(
    figure,
    "Eighty rows and columns of three matrices: two groups of friends, and "
    "one family of keys and locks. A stronger blue is a larger value. The "
    "two scores are computed from the training edges alone.",
    alt="The edges form two blocks on the diagonal for the friends, and two "
    "blocks off the diagonal between keys and locks. AA has all four of its "
    "blocks on the diagonal. SA has its blocks where the edges are.",
    name="fig-challenge-matrices",
)

# %% [markdown]
# A good score is large where the edges are. In {numref}`fig-challenge-matrices` both scores find
# the friends. Among the keys and locks, however, every edge joins a key to a lock, so a path of
# even length from a key always ends at another key. $AA$ counts only such paths, and so it points
# at exactly the wrong block. A similarity hop stands for two edges, so $SS$, which is not drawn,
# has the same fault. But $SA$ counts paths of length three, as {term}`L3` does
# {cite:p}`kovacs2019`, and it points at the right block.
#
# We shall measure several predictors on this graph, so here is a helper that gives the mean
# {term}`VCMPR`@10 of each half. (A vertex's VCMPR@10 is the number of test edges among its top ten
# candidates, over the most that there could be.) `lplib.RowScorer` makes a predictor from a
# function that returns rows of scores.


# %%
def from_matrix(matrix):
    return lplib.RowScorer(lambda vertices: matrix[vertices], graph.ids)


def by_half(predictors):
    each = lplib.evaluate(split, predictors, k=10, seed=seed).per_vertex()
    each = each[each.metric == "vcmpr"]
    half = np.where(each.vertex.astype(int) < 600, "Friends", "Keys and locks")
    table = each.groupby(["method", half], sort=False).value.mean()
    return table.unstack().rename_axis(None)


counts = by_half({name: from_matrix(m) for name, m in scores.items()})

# %% tags=["hide-input"]
plots.table(
    counts,
    "Mean VCMPR@10 of three counts on each half of the generated graph.",
    name="tab-challenge-counts",
)

# %% tags=["remove-cell"]
assert (counts.loc[["AA", "SS"], "Keys and locks"] < 0.05).all()
assert counts.loc["SA", "Keys and locks"] > 0.4 and counts.Friends.min() > 0.4

# %% [markdown]
# {numref}`tab-challenge-counts` confirms it: a count that is good on one half can be useless on the
# other. Here $SA$ happens to serve both halves. But on a real graph we do not know beforehand which
# count will work best, or how to weight its terms. So we let the graph decide.
#
# ## First entry: learning to rank
#
# Treat each count as a *feature* of a pair, and learn how to combine the features. Learning needs
# examples of missing edges, and we may not look at the {term}`test edges <test edge>`. But we can
# make our own examples, by hiding some of the *training* edges. This is called an *inner*
# {term}`split`. Our first entry, the {term}`reranker`, is built on that idea. Here is its outline,
# and the next three subsections fill it in.
#
# 1. **Hide** a tenth of the training edges.
# 2. **Gather evidence** about pairs from the edges that are left.
# 3. **Shortlist** a few hundred promising {term}`candidates <candidate>` for each vertex.
# 4. **Train** a small neural network to put the hidden edges at the top of each shortlist.
# 5. **Predict** with that network, from evidence in the whole training graph.
#
# Steps 3 and 4 are the two stages of many search engines: a cheap rule retrieves a few candidates,
# and a learned model *reranks* them.
#
# ### Evidence at three scales
#
# **Near.** The counts $AA$, $AS$, $SA$ and $SS$ cover paths of two, three and four edges. To keep
# $S$ sparse, each of its rows keeps only the largest similarities, at most 192 of them. Each of
# the four counts is taken with four ways of weighting its terms, which makes sixteen. For example,
# write $d_z$ for the degree of the middle vertex $z$. Two of the versions of $AA$ are
#
# $$
# \sum_z A_{iz} A_{zj}
# \quad\text{and}\quad
# \sum_z \frac{A_{iz} A_{zj}}{d_z},
# $$
#
# which are common neighbours and {term}`resource allocation`. The third version divides by
# $\sqrt{d_z}$ instead, and the fourth multiplies each of the two edges by one more than the number
# of its triangles, over the geometric mean of the degrees of its ends.
#
# **Further.** In a sparse graph, such as a power grid, the two ends of a missing edge are often
# more than four steps apart. So the seventeenth count is {term}`personalised PageRank`: the chance
# that a random walk from $i$, which stops at each step with probability 0.15, stops at $j$.
#
# **Global.** In a dense graph every pair is joined by thousands of short paths, and what matters is
# the pattern of the whole matrix. The singular value decomposition writes $A$ as a sum of matrices
# of rank one, $\sum_c \theta_c u_c v_c^\top$, with the largest singular values $\theta_c$ first.
# Keeping only the first $r$ terms, with weights $w_c$, gives a *smoothed copy* of $A$:
#
# $$
# \hat A_{ij} = \sum_{c=1}^{r} w_c \, \theta_c \, u_{ci} \, v_{cj}.
# $$
#
# A copy of low rank cannot remember single edges. So it fills in the holes of any block that has
# many edges, and those holes are where missing edges are likely to be. Our matrix has 30 blocks of
# friends, and two blocks for each of the 15 families (keys to locks, and locks to keys). So let us
# keep 60 terms, each with the weight 1.

# %%
u, values, vt = np.linalg.svd(a, hermitian=True)
smoothed = u[:, :60] * values[:60] @ vt[:60]

copy = by_half({"Smoothed copy": from_matrix(smoothed)})
for half, value in copy.iloc[0].items():
    print(f"{half}: mean VCMPR@10 is {value:.2f}.")

# %% tags=["remove-cell"]
assert (copy.iloc[0] > counts.max() - 0.05).all()

# %% [markdown]
# That is about as good as the best count on each half. On a real graph we do not know how many
# terms to keep. So the reranker takes five copies, from coarse to fine. Of its $r$ terms, at most
# 384, the coarsest copy gives term $c$ about the weight $1 / (1 + (32 c / r)^3)$, which has fallen
# to a half after a thirtieth of the terms. The finest copy gives every term the weight 1. Before it
# takes any copy, the reranker divides each entry $A_{ij}$ by $(d_i d_j)^{1/3}$, so that the hubs do
# not take up all the terms.
#
# Finally, we note a few facts about each of the two vertices, such as its degree and the size of
# its connected component. They matter because five paths mean more between two vertices of low
# degree than between two hubs. The counts, the entries of the copies and these facts together make
# one vector $\phi_{ij}$, the *features* of the pair.
#
# ### The shortlist and the loss
#
# Write $C_a(i, j)$ for count number $a$ of the seventeen. The counts have very different sizes, so
# we divide each by its largest value among the candidates of $i$. The *promise* of a candidate is
# the sum of these shares, with a mild preference for a high degree:
#
# $$
# g_{ij} = d_j^{\,0.3} \sum_{a=1}^{17} \frac{C_a(i, j)}{\max_l C_a(i, l)}.
# $$
#
# The shortlist $L_i$ holds the 384 most promising candidates, or as few as 128 on a large graph.
# For each of them a neural network $h$, with two hidden layers, turns the features into a
# correction of this first guess:
#
# $$
# f_{ij} = \ln \frac{g_{ij}}{\max_l g_{il}} + h(\phi_{ij}).
# $$
#
# The network starts at $h = 0$. So a tiny graph, which gives few examples to learn from, still gets
# sensible lists. A *softmax* then turns these numbers into probabilities:
#
# $$
# p_{ij} = \frac{e^{f_{ij}}}{1 + \sum_{l \in L_i} e^{f_{il}}}.
# $$
#
# Read $p_{ij}$ as the chance that a hidden edge of $i$ leads to $j$. The 1 in the denominator
# leaves some probability for the case that the edge leads off the shortlist. Training lowers a
# weighted sum of $-\ln p_{ij}$ over the hidden edges. As in VCMPR, an edge has less weight at a
# vertex that has many to find. Such a loss is called *listwise* {cite:p}`cao2007`, because it
# judges a whole list and not one pair. A hidden edge gains probability mostly at the expense of the
# other strong candidates of the same vertex. Those are just the pairs that it must beat to reach
# the top ten. A classifier that is trained against random {term}`negatives <negative>` hardly ever
# meets them.
#
# ### A score for every pair
#
# For one vertex's list, the order of the $p_{ij}$ is all that we need. But {term}`AUC` and
# {term}`Hits@k` compare pairs of *different* vertices, and most of their pairs are on no shortlist.
# For those we fall back on counting. Give each vertex a *type* $\tau_i$. The type says which range
# its degree is in (0, 1, 2, 3 to 4, 5 to 8, and so on), and whether its connected component is
# small. Then a pair off the shortlist scores
#
# $$
# b_{ij} = \rho(\tau_i, \tau_j) \, (d_i + 1)(d_j + 1),
# $$
#
# where the rate $\rho$ is chosen so that, for each two types, the $b_{ij}$ add up to about the
# number of hidden edges that the shortlists missed. For example, if the shortlists missed 12 hidden
# edges between two types, and the products $(d_i + 1)(d_j + 1)$ of all such pairs add up to
# 600,000, then $\rho$ is about $12 / 600{,}000$. This is a degree-corrected block model
# {cite:p}`karrer2011`.
#
# For a pair on the shortlist we need one more number. Since $p_{ij}$ is a share of the hidden edges
# of $i$, we must know how many such edges to expect. Call that $m_i$. We take it to be $d_i + 1$
# times a rate for the type of $i$: the number of edges that were hidden at vertices of that type,
# over the sum of their $d + 1$. The pair then scores
#
# $$
# m_i \, p_{ij} + \max_l b_{il}.
# $$
#
# The first term is about the chance that the pair is a hidden edge. The second only keeps the
# shortlist above the rest of the row. The pair $(j, i)$ gets a score of its own from the list of
# $j$, and AUC and Hits@$k$ use the mean of the two.

# %% [markdown]
# ## Second entry: distilling the ranking
#
# The reranker is not an embedding, since it needs the graph to score a pair. To answer the
# challenge we use *distillation* {cite:p}`hinton2015`: a simple model, the *student*, is trained to
# imitate the probabilities of a richer one, the *teacher*. Our teacher is the reranker. Our student
# gives each vertex $i$ a vector $x_i$ of 128 numbers, and scores a pair by
#
# $$
# s_{ij} = \sum_{c=1}^{128} \sigma_c \, x_{ic} \, x_{jc},
# $$
#
# where the sign $\sigma_c$ is $-1$ for a fixed quarter of the coordinates and $+1$ for the rest.
# This is {term}`Hadamard scoring` with weights of $\pm 1$. The negative coordinates let two keys
# have the same vector, and so the same locks, without scoring high with each other. For example,
# take the signs $(+1, -1)$, and give each key the vector $(1, 1)$ and each lock $(1, -1)$. A key
# and a lock then score 2, while two keys score 0, and so do two locks.
#
# A step of training takes a vertex $i$ and a group $G$ of about twenty of its candidates. Some come
# from the teacher's shortlist, with a preference for its top, and some from the rest of the graph,
# where $p_{ij} = 0$. Within the group, the teacher's and the student's probabilities are
#
# $$
# t_j = \frac{p_{ij}}{\sum_{l \in G} p_{il}},
# \qquad
# q_j = \frac{e^{s_{ij}}}{\sum_{l \in G} e^{s_{il}}}.
# $$
#
# The step moves the vectors so as to lower the cross-entropy $-\sum_{j \in G} t_j \ln q_j$, which
# is least when the two agree. (There is one refinement. Where the teacher finds even its tenth
# candidate likely, small differences decide the top ten. So we magnify them, by raising that
# vertex's $p_{ij}$ to a power of at most 4.)
#
# Notice what is *not* in this loss. Methods such as {term}`HOP-Rec` {cite:p}`yang2018` spend much
# of their effort on giving the training edges high scores. But training edges are removed from
# every list, so nobody will ask about them. The student is never asked to score them, and can spend
# all its dimensions on the candidates. `lplib` calls this entry {term}`propagation`, because what
# its teacher knows has been propagated along short paths.
#
# We fit both entries to our generated graph. It is small, so we give the student only 32
# dimensions.

# %%
student = lplib.method("propagation", dim=32)
learned = by_half({"Reranker": "reranker", "Propagation": student})

# %% [markdown]
# Before we read these results, we give the entries some serious opponents.
#
# ## Three strong rivals
#
# The newest of the paper's predictors dates from 2019, and none of them comes from research on
# recommender systems, which has always been judged by its lists. We take three methods from that
# field. None needs gradient descent, and each has only a few settings.

# %% [markdown]
# ### EASE
#
# {term}`EASE` {cite:p}`steck2019` predicts each column of $A$
# from all the *other* columns by ridge regression. That is, it finds the matrix of weights $B$ that
# minimises
#
# $$
# \lVert A - AB \rVert_F^2 + \lambda \lVert B \rVert_F^2
# $$
#
# among those with a zero diagonal. Here $\lVert \cdot \rVert_F^2$ is the sum of the squared
# entries. The zero diagonal rules out $B = I$, which would fit perfectly by copying the training
# edges, and predict nothing. The scores are $AB$. They resemble our count $AS$, with the similarity
# of two vertices learned by regression in place of a cosine.
#
# The minimum has a closed form. With a Lagrange multiplier for each diagonal entry, gathered in a
# diagonal matrix $M$, the gradient is zero when
#
# $$
# (A^\top A + \lambda I)\, B = A^\top A - M.
# $$
#
# Write $P = (A^\top A + \lambda I)^{-1}$. Since $P A^\top A = I - \lambda P$, multiplying by $P$
# gives
#
# $$
# B = I - P\,(\lambda I + M).
# $$
#
# So $I - B$ is $P$ with each column scaled by some number. The diagonal of $B$ must be zero, so
# column $j$ is scaled by $1 / P_{jj}$, and $B_{ij} = -P_{ij} / P_{jj}$ for $i \ne j$. On an
# undirected graph, such as ours, we add the scores of the two directions.


# %%
def ease(train, penalty):
    a = train.adjacency.toarray().astype(float)
    p = np.linalg.inv(a.T @ a + penalty * np.eye(len(a)))
    b = np.eye(len(a)) - p / np.diag(p)  # column j is divided by p[j, j]
    scores = a @ b
    return scores + scores.T


# %% [markdown]
# ### RP3β
#
# {term}`RP3β` {cite:p}`paudel2016` follows random walks of three steps, $i \to y \to z \to j$. Such
# walks end at popular vertices far too often, so the score is divided by a power of the degree of
# $j$:
#
# $$
# \frac{1}{d_j^{\,\beta}} \sum_{y, z} \frac{A_{iy} A_{yz} A_{zj}}{(d_y d_z)^\alpha}.
# $$
#
# With $\alpha = 1/2$ and $\beta = 0$ this is exactly L3.
#
# ### A graph filter
#
# A {term}`graph filter` treats the row of $A$ that belongs to $i$ as a noisy signal, and smooths it
# over the graph. Let $D$ be the diagonal matrix of the degrees, and $N = D^{-1/2} A D^{-1/2}$. The
# eigenvalues of $N^\top N$ lie between 0 and 1. The large ones belong to broad patterns, such as
# communities, and the small ones mostly to noise. The scores are
#
# $$
# A D^{-\beta} \, F(N^\top N) \, D^{\beta},
# $$
#
# where $D^\beta$ has the degrees to the power $\beta$ on its diagonal. This $\beta$ also sets how
# much popularity counts, but in the other direction from RP3β's: a larger one favours the popular
# vertices. The matrix $F(N^\top N)$ has the eigenvectors of $N^\top N$, with each eigenvalue $x$
# replaced by $F(x)$. So a function $F$ that rises from 0 to 1 keeps the broad patterns and damps
# the noise. If $F$ is a polynomial, a row of scores needs only a few products with the sparse
# matrix $N$. Our `graph_filter` is the method ChebyCF of {cite:t}`kim2025`. Its $F$ is a polynomial
# of degree 8, plus a constant, 0.2 by default, at the largest eigenvalues only. The number of those
# is a setting, called the `rank`.
#
# ### Choosing a rival's settings
#
# A rival with poor settings is no test at all. But choosing the settings by the test edges would be
# cheating. So we choose them on an inner split, and then fit again on all the training edges. Here
# is that procedure for the penalty $\lambda$ of EASE.

# %%
inner = lplib.split(split.train, test_size=0.1, seed=seed)
trials = {
    str(penalty): from_matrix(ease(inner.train, penalty))
    for penalty in (3, 30, 300)
}
found = lplib.evaluate(inner, trials, k=10).summary()
found = found[found.metric == "vcmpr"].set_index("method").value
penalty = int(found.idxmax())
print(f"The inner split chooses a penalty of {penalty}.")

rival = by_half({"EASE": from_matrix(ease(split.train, penalty))})

# %% [markdown]
# `lplib` has all three rivals, under the names `ease`, `rp3beta` and `graph_filter`. On this small
# example we leave the last two at their defaults, but for the filter's `rank`, which we know should
# be 60.

# %%
smoothing = lplib.method("graph_filter", rank=60)
others = by_half({"RP3β": "rp3beta", "Graph filter": smoothing})

# %% tags=["hide-input"]
plots.table(
    pd.concat([counts, learned, rival, others]),
    "Mean VCMPR@10 on each half of the generated graph: the three counts, "
    "our two entries, and the three rivals.",
    name="tab-challenge-halves",
)

# %% [markdown] tags=["at-defaults"]
# Neither entry was told anything about the two halves. Yet in {numref}`tab-challenge-halves` both
# come within 0.05 of the best count on each half, and so do the rivals. None clearly beats $SA$.
# That is no surprise: within a group or a family our edges fall at random, so this graph has a
# ceiling like that of {doc}`the block model <sbm>`. To tell the methods apart we need real graphs.

# %% tags=["remove-cell"]
if at_defaults:
    gains = pd.concat([learned, rival, others]) - counts.max()
    assert gains.max(axis=None) < 0.02 and gains.min(axis=None) > -0.05

# %% [markdown]
# ## A fair contest
#
# Whoever designs a method tries many ideas and keeps those that score well. If the scores come from
# test edges, the final design has been fitted to those edges, just as surely as if it had been
# trained on them. A new random split of the same graph does not cure this, because its test edges
# overlap the old ones. So we followed four rules.
#
# **Develop on inner splits.** We tried our ideas on fourteen graphs, always on edges hidden inside
# the training edges of one split. Even that is not perfectly clean. One split's training edges are
# partly another's test edges, and the sixteen near counts come from an earlier version of the
# reranker, which we developed on the paper's graphs.
#
# **Keep some graphs untouched.** Eight more graphs played no part in the design. We froze the
# design, with one default setting for all graphs, and only then ran it on them. They are the real
# test, and we report them apart.
#
# **Tune the rivals.** EASE, RP3β, the graph filter and personalised PageRank had their settings
# chosen afresh for every graph and split, by a search on an inner split, one setting at a time. We
# also ran the filter with its authors' settings, and Adamic-Adar, resource allocation, L3 and
# HOP-Rec as they are. On each graph the entries then face whichever of these scored *highest on the
# test edges*. That choice favours the rivals. We left out EASE and HOP-Rec on `gowalla`, `amazon`
# and `dblp`, where they cost too much. (HOP-Rec's single recorded runs on the last two are no
# better than the best rival.)
#
# **Pair the measurements.** Every method lists candidates for the same vertices of the same splits,
# so we can put an interval on the *difference* between two methods. Twelve small graphs get five
# random splits each, and six larger ones get three splits each. The other four come with a single
# split of their own. On `amazon` and `dblp` we list for a sample of 5,000 vertices, and run
# `propagation` and the filter on one split only. On the larger graphs, only the two best rivals on
# the first split, at each $k$, went on to the other splits.
#
# The graphs are those of the earlier chapters, and others from the two leaderboards below and from
# {doc}`the later chapters <recommending>`. The manual {doc}`lists their sources
# <../book/manual/datasets>`. Seven come from the paper's datasets: `blogcatalog`, `amazon`, `dblp`,
# `collab-2019`, `ogbl-ddi`, `bioplex` and `hi-ii-14`. Two, `gowalla` and `lastfm`, join users to
# items, and `wiki-vote` is directed. There the student splits each vector in two, and scores
# $i \to j$ by the first half of $x_i$ and the second half of $x_j$.

# %% tags=["hide-input"]
BOARD = RECORDS.with_name("leaderboard")
ENTRIES = ["reranker", "propagation"]
PAPERS = ["blogcatalog", "amazon", "dblp", "collab-2019", "ogbl-ddi"]
PAPERS += ["bioplex", "hi-ii-14"]
runs, paired = (pd.read_csv(BOARD / f"{x}.csv") for x in ("runs", "leads"))
untouched = runs.groupby("graph").untouched.first()


def contest(entry, k):
    """On each graph, an entry against the best rival on the same splits."""
    rows = {}
    for name, own in runs.groupby("graph"):
        means = own.pivot(index="seed", columns="method", values=f"vcmpr@{k}")
        means = means[means[entry].notna()].dropna(axis=1).mean()
        best = means.drop(ENTRIES, errors="ignore").idxmax()
        lead = paired.set_index(["graph", "method", "rival", "k"])
        lead = lead.loc[name, entry, best, k]
        rows[name] = {"own": means[entry], "rival": best, "best": means[best]}
        rows[name] |= {"ratio": means[entry] / means[best]}
        rows[name] |= {
            end: 1 + lead[end] / means[best] for end in ("low", "high")
        }
    rows = pd.DataFrame.from_dict(rows, orient="index")
    outcomes = np.select([rows.low > 1, rows.high < 1], ["win", "loss"], "tie")
    return rows.assign(outcome=outcomes)


contests = {(x, k): contest(x, k) for x in ENTRIES for k in (10, 50)}
first = contests["reranker", 10].assign(untouched=untouched)
order = first.sort_values(["untouched", "ratio"], ascending=False).index
places = np.arange(len(order)) + 1.4 * ~untouched[order]

looks = {"win": plots.COLORS[0], "tie": "#777777", "loss": plots.COLORS[1]}
marks = {"win": "o", "tie": "s", "loss": "v"}
figure, frames = plots.canvas(2, figsize=(6.4, 6.4), sharex=True, sharey=True)
for axes, entry in zip(frames, ENTRIES, strict=True):
    axes.axvline(1, color="black", linewidth=0.8)
    for outcome, rows in contests[entry, 10].groupby("outcome"):
        axes.errorbar(
            rows.ratio,
            places[rows.index],
            xerr=(rows.high - rows.low) / 2,
            fmt=marks[outcome],
            color=looks[outcome],
            ms=4,
            label=outcome,
        )
    axes.set(title=plots.label(entry), xlabel="VCMPR@10 ÷ the best rival's")
for place, words in (-1, "untouched"), (8.4, "developed on"):
    frames[0].text(
        -0.02,
        place,
        words,
        weight="bold",
        ha="right",
        va="center",
        transform=frames[0].get_yaxis_transform(),
    )
frames[0].set_yticks(places, order)
frames[0].set_ylim(len(order) + 1.2, -1.7)
figure.legend(
    *axes.get_legend_handles_labels(), loc="outside lower center", ncols=3
)
plots.show(
    figure,
    "Each entry's mean VCMPR@10 as a multiple of the best rival's on each "
    "graph, under the exact protocol. A bar is the paired 95% interval of "
    "the difference, on the same scale. It is a win or a loss if the bar "
    "does not cross 1, and otherwise a tie.",
    alt="Ratios with error bars on 22 graphs. Most lie between 1 and 1.2. "
    "The router graph is far to the right, and ogbl-ddi is to the left of 1.",
    name="fig-challenge-leads",
)

# %% [markdown]
# Read {numref}`fig-challenge-leads` from the top. The reranker is ahead of the best rival on all
# eight untouched graphs, and so is its student. Among the others, three graphs deserve a comment.
#
# On `router` both entries are far ahead, and we should be suspicious. Many of its vertices lose all
# their edges to the split. Most rivals can say nothing about such a vertex, whereas the reranker
# offers it the hubs. We return to this below, and give the averages without `router` too.
#
# On `ogbl-ddi` both entries lose to EASE, and the student loses badly. For the reranker, part of
# the reason is that graph's official split, whose test edges are not a random sample: they fall on
# only 1,612 of the 4,267 drugs. The reranker practised on edges that were hidden at random. When we
# hide a random fifth of the same graph, it is behind EASE by 0.01 and not by 0.05. We do not know
# why the student falls so far below its teacher there. We could look for a design that does better
# on this split, but then we would be tuning on test edges.
#
# On `collab-2019` the test edges come from a later year, so again they are not what the reranker
# practised on. It only ties, and the student loses.
#
# To put the whole figure into one number, we take the *geometric mean* of the ratios, so that a
# ratio of 2 and a ratio of ½ cancel.


# %% tags=["hide-input"]
def mean_ratio(rows):
    return np.exp(np.log(rows.ratio).mean())


groups = {
    "All 22 graphs": order,
    "All but router": order.drop("router"),
    "The 8 untouched": order[untouched[order]],
    "The 14 developed on": order[~untouched[order]],
    "The 7 from the paper": PAPERS,
}
tally = pd.DataFrame(
    {
        f"{plots.label(entry)}, top {k}": {
            words: mean_ratio(contests[entry, k].loc[names])
            for words, names in groups.items()
        }
        for k in (10, 50)
        for entry in ENTRIES
    }
)
plots.table(
    tally,
    "Each entry's mean VCMPR@$k$ as a multiple of the best rival's, in "
    "geometric mean over some graphs. The best rival is chosen for each "
    "graph and each $k$.",
    name="tab-challenge-tally",
)

# %% [markdown]
# By {numref}`tab-challenge-tally`, the reranker's lists of ten are about 9% better than the best
# rival's, and the student's about 7%. A lead of about 10% on the untouched graphs shows that the
# design carries over to new graphs. (That it is larger there means little, since the two hardest
# splits happen to be in the other group.) But see how much a headline depends on what is counted.
# On the paper's seven graphs the student is only level with the best rival. With lists of 50 it
# falls behind on those graphs. {numref}`tab-challenge-board` has the values behind the ratios. No
# single rival is the best everywhere, which is why an honest comparison needs several.

# %% tags=["hide-input"]
NAMES = {"chebycf": "Filter, authors' settings", "ppr": "PageRank"}
board = pd.DataFrame(
    {plots.label(entry): contests[entry, 10].own for entry in ENTRIES}
    | {"Best rival": first.best}
    | {"The rival is": first.rival.map(lambda x: NAMES.get(x, plots.label(x)))}
    | {"Splits": runs.query("method == 'reranker'").graph.value_counts()}
)
plots.table(
    board.loc[order],
    "Mean VCMPR@10 of the two entries and of the best rival on each graph, "
    "under the exact protocol. The eight untouched graphs come first. On "
    "amazon and dblp, Propagation has only the first split.",
    name="tab-challenge-board",
    digits=3,
)

# %% [markdown]
# What does this quality cost? {numref}`tab-challenge-costs` shows one graph of middling size. The
# entries need no tuning, so in all they take less time than a tuned EASE. They also need less
# memory than EASE. But the other three rivals need next to no fit, and a small part of the memory.
# (The filter's search chose a `rank` of only 32.) The student is the slowest to fit and the
# quickest to use, because a list then takes only one product of a matrix and a vector.

# %% tags=["hide-input"]
costed = ["reranker", "propagation", "ease", "graph_filter", "rp3beta", "ppr"]
costs = runs.query("graph == 'blogcatalog' and seed == 0").set_index("method")
heads = {"vcmpr@10": "VCMPR@10", "tune_seconds": "Tuning, seconds"}
heads |= {"fit_seconds": "Fitting, seconds", "megabytes": "Peak memory, MB"}
heads |= {"rank_seconds": "Listing, seconds"}
costs = costs.loc[costed, [column for column in costs if column in heads]]
plots.table(
    costs.rename(index=plots.label, columns=heads).rename_axis(None),
    "What the lists cost on one split of BlogCatalog, for its 9,047 "
    "vertices with a test edge. Times are for one thread of a busy machine. "
    "Propagation's fit includes its teacher's.",
    name="tab-challenge-costs",
    best=["VCMPR@10"],
    digits=dict.fromkeys(heads.values(), 0) | {"VCMPR@10": 3},
)

# %% tags=["remove-cell"]
splits = board.Splits.value_counts()
assert (len(board), untouched.sum(), splits[1]) == (22, 8, 4)
assert (splits[5], splits[3]) == (12, 6)
for entry, losses in zip(ENTRIES, [[], ["collab-2019"]], strict=True):
    rows = contests[entry, 10]
    assert (rows.ratio[untouched] > 1).all()
    assert list(rows.index[rows.outcome == "loss"]) == [*losses, "ogbl-ddi"]
    assert rows.ratio.idxmax() == "router" and rows.ratio.max() > 1.3
assert first.outcome["collab-2019"] == "tie"
assert first.rival["ogbl-ddi"] == "ease" and first.rival.nunique() >= 4
assert set(runs.query("graph == 'ogbl-ddi'").vertices) == {1612}
assert round(first.best["ogbl-ddi"] - first.own["ogbl-ddi"], 2) == 0.05
assert round(pd.read_csv(BOARD / "uniform.csv").lead.max(), 2) == 0.01
assert tally.iloc[0, :2].round(2).tolist() == [1.09, 1.07]
assert (tally.iloc[2, :2] - 1.1).abs().max() < 0.01
assert abs(tally.iloc[4, 1] - 1) < 0.01 and tally.iloc[4, 3] < 0.97
seconds = costs.filter(like="seconds").sum(axis=1)
assert seconds[ENTRIES].max() < seconds["ease"]
assert costs.megabytes.iloc[3:].max() < costs.megabytes.iloc[0] / 7
assert costs.fit_seconds.iloc[3:].max() < 0.5
assert len(
    runs.query(
        "graph == 'blogcatalog' and seed == 0 and settings.str.contains('rank=32 ', na=False)"
    )
)
walks = recorded().query(
    "method == 'hoprec' and metric == 'vcmpr' and k == 10"
)
walks = walks.query("protocol == 'exact' and scope == 'test'")
assert (walks.groupby("dataset").value.max() - first.best)[
    ["amazon", "dblp"]
].max() < 0.005
assert costs.fit_seconds.idxmax() == costs.rank_seconds.idxmin() == ENTRIES[1]

# %% [markdown]
# ## Two published leaderboards
#
# So far we chose the rivals, and ran them ourselves. A sceptical reader will also want figures that
# others have tuned and published. We take two such leaderboards, and enter the reranker unchanged.
#
# ### Eight small graphs
#
# {cite:t}`dong2024` compare graph neural networks on eight small graphs that have no vertex
# features. Their protocol trains on 70% of the edges, sets 10% aside, and tests on 20%. Its metric
# is Hits@50: the share of the test edges that score above the 50th best of a pool of random
# non-edges. The pool is as large as the test set. Their own models, MPLP and MPLP+, lead their
# table, and for each graph we quote the better of the two.

# %% tags=["hide-input"]
small = pd.read_csv(BOARD / "small_graphs.csv")
hits = small.pivot_table("hits", "graph", "method", sort=False)
# Table 1 of Dong, Guo and Chawla (2024).
mplp = [92.12, 90.02, 52.55, 85.36, 74.28, 32.66, 64.68, 87.07]
theirs = [85.95, 74.00, 38.94, 73.62, 61.47, 11.57, 9.38, 74.45]
leaderboard = pd.DataFrame(
    {
        "Reranker": hits.reranker,
        "MPLP, published": mplp,
        "RA": hits.resource_allocation,
        "RA, published": theirs,
        "RA with the trick": hits.isolation,
    }
).rename_axis(None)
leaderboard.loc["Mean"] = leaderboard.mean()
plots.table(
    leaderboard,
    "Hits@50, in per cent, as a mean over ten splits. Two columns are "
    "published figures, from other random splits. RA is resource "
    "allocation, and the trick is explained below.",
    name="tab-challenge-small",
    digits=1,
)

# %% [markdown]
# In {numref}`tab-challenge-small` the reranker has a mean of 73.6, against the published 72.3. One
# split differs from the next by one to three points, so a gap of a point on a single graph means
# little. The reranker is ahead by more than one point on four graphs, and behind on `netscience`
# and `router`. Five of the eight are graphs that we developed on. Of the untouched three, it is
# ahead on `polblogs` and level on `celegans` and `ecoli`.
#
# Resource allocation has no settings, so it checks that our protocol is theirs. Our figure is a
# little higher on every graph: by at most about one point on seven, and by 4.6 on `polblogs`. We
# found no difference between their code and ours that explains this. Our own ten splits range from
# 37 to 49 there, so chance may account for part of it. To be safe, suppose that our splits are
# simply easier, and take each graph's difference off the reranker. Its mean is then 72.6, and its
# lead on `polblogs` is gone. So the cautious reading is that the reranker, with one setting for all
# graphs, is level on average with models that were tuned for each.
#
# There is a more serious caveat. These graphs are sparse, and hiding 30% of the edges leaves many
# vertices with no training edge at all. But nearly every vertex of the original graph *had* an
# edge. So an isolated vertex betrays a hidden edge, and a pair that includes one is a good bet. On
# `router`, 58% of the test edges have such an end. The last column plays that trick and no other:
# it is resource allocation, with the pairs that score 0 sorted so that those with an isolated end
# come first, by the degree of their other end. That alone lifts `router` from 10 to 43.
#
# The reranker learns the same trick by itself, since "degree 0" is one of its types, and any
# trained model can learn it. It is an artefact of the protocol: in a real task, nobody promises
# that a newcomer has a hidden friend. The trick is not all that the reranker knows, however. Leave
# out every pair with an isolated end, and its mean is 80, against 60 for resource allocation. We
# cannot make that comparison for the published models.
#
# ### Gowalla
#
# Gowalla is a standard benchmark for recommenders, in which users visit places
# {cite:p}`cho2011,he2020`. It is judged by the {term}`recall` and the {term}`NDCG <VCNDCG>` of each
# user's top 20. The best published recall that we know of is ChebyCF's.


# %% tags=["hide-input"]
def gowalla(run, table):
    path = RECORDS.with_name("recommenders") / f"gowalla-{run}" / table
    rows = pd.read_csv(path).query("k == 20")
    return rows.set_index(["method", "metric"])


visits = pd.DataFrame(
    {
        f"{title}@20, {run} split": gowalla(run, "summary.csv")
        .value.unstack()[metric]
        .loc[["reranker", "graph_filter"]]
        for run in ("official", "uniform")
        for metric, title in (("recall", "Recall"), ("vcndcg", "NDCG"))
    }
).rename(index=plots.label)
visits.loc["ChebyCF, published"] = [0.1941, 0.1616, np.nan, np.nan]
visits.loc["LightGCN, published"] = [0.1830, 0.1554, np.nan, np.nan]
plots.table(
    visits.rename_axis(None),
    "Lists of 20 places for all 29,858 users of Gowalla. The graph filter "
    "has the settings that ChebyCF's authors published. The uniform split "
    "hides as many of each user's places, chosen at random.",
    name="tab-challenge-gowalla",
    digits=4,
)

# %% [markdown]
# {numref}`tab-challenge-gowalla` first shows that our graph filter is faithful: it matches both of
# ChebyCF's published figures to 0.0002. The reranker's recall is higher, by 0.008 with a margin of
# 0.002. In NDCG, which cares most about the first few places, the two are tied. The
# reranker needs about 40 seconds of one core to fit and to list for everyone.
#
# On a uniform split of the same visits the reranker's lead is far larger, at 0.03 in both metrics.
# The official split is not uniform, as {doc}`a later chapter <recommending>` shows. So here
# is the lesson of `ogbl-ddi` again. The reranker practises on edges that are hidden at random, and
# it is at its best when the test edges are hidden in the same way.

# %% tags=["remove-cell"]
means = leaderboard.loc["Mean"].round(1)
assert means.tolist()[:2] == [73.6, 72.3]
gap = (hits.reranker - mplp).round(1)
assert list(gap.index[gap <= 0]) == ["netscience", "router"]
spread = small.query("method == 'reranker'").groupby("graph").hits.std()
assert spread.round().between(1, 3).all()
check = (hits.resource_allocation - theirs).round(1)
assert check["polblogs"] == 4.6 and check.drop("polblogs").abs().max() < 1.1
blogs = small.query("graph == 'polblogs' and method == 'resource_allocation'")
assert [round(blogs.hits.min()), round(blogs.hits.max())] == [37, 49]
assert (check > 0).all() and round((hits.reranker - check).mean(), 1) == 72.6
assert (gap > 1).sum() == 4 and gap[["celegans", "ecoli"]].max() < 1
assert 1 < gap["polblogs"] < check["polblogs"]
assert round(small.groupby("graph").isolated_share.mean()["router"]) == 58
assert hits.loc["router"].drop("reranker").round().tolist() == [10, 43]
without = small.groupby("method").hits_without_isolated.mean().round()
assert [without.reranker, without.resource_allocation] == [80, 60]
assert untouched[hits.index].sum() == 3
faithful = visits.loc["Graph filter"] - visits.loc["ChebyCF, published"]
assert faithful.abs().max() < 0.0002
versus = "reranker - graph_filter"
lead = gowalla("official", "paired.csv").loc[versus]
assert lead.loc["recall", ["value", "high"]].astype(float).round(
    3
).tolist() == [0.008, 0.01]
assert lead.low["vcndcg"] < 0 < lead.high["vcndcg"]
lead = gowalla("uniform", "paired.csv").loc[versus].value
assert lead[["recall", "vcndcg"]].round(2).tolist() == [0.03, 0.03]
took = runs.query("graph == 'gowalla' and method == 'reranker'")
assert round((took.fit_seconds + took.rank_seconds).item(), -1) == 40

# %% [markdown]
# ## Which suspect is guilty?
#
# We now have a teacher and a student, and can change one thing at a time. We do so on four graphs
# of different kinds: proteins (`hi-ii-14`), a social network (`blogcatalog`), citations (`cora`)
# and co-authors (`ca-hepph`). These experiments came after the design was frozen. Each uses one
# split and its own fit, so its values differ a little from those above. The variants are paired on
# the same vertices.
#
# ### The dimension
#
# We keep the teacher fixed, and vary only the dimension of the student.


# %% tags=["hide-input"]
def study(name):
    """One column a graph, for the value and for each end of the lead."""
    rows = pd.read_csv(BOARD / f"{name}.csv")
    table = rows.pivot(index="variant", columns="graph")
    return table.reindex(columns=rows.graph.unique(), level="graph")


students, dims = study("students"), [8, 32, 128, 512]
swept = students.value.loc[[f"student-{dim}" for dim in dims]].set_axis(dims)
kept = swept / students.value.loc["teacher"]

figure, axes = plots.canvas(figsize=(5.6, 3.6))
axes.axhline(1, color="black", linestyle="--", linewidth=1)
axes.text(8, 1.02, "the teacher")
for name, color, mark in zip(kept, plots.COLORS, "osD^", strict=False):
    axes.plot(dims, kept[name], marker=mark, color=color, label=name)
axes.set(xscale="log", xlabel="dimension of the student", ylim=(0.3, 1.1))
axes.set_ylabel("share of the teacher's VCMPR@10")
axes.set_xticks(dims, dims)
axes.minorticks_off()
axes.legend(loc="lower right")
plots.show(
    figure,
    "The student's mean VCMPR@10 as a share of its teacher's, against the "
    "student's dimension, on four graphs under the exact protocol.",
    alt="All four curves rise to about 1 by 128 dimensions and stay there. "
    "The curve of ca-hepph starts far lower than the others.",
    name="fig-challenge-dimension",
)

# %% [markdown]
# In {numref}`fig-challenge-dimension` three of the graphs need only 32 numbers a vertex to keep
# over 95% of the teacher's VCMPR. The co-authors of `ca-hepph` need more. They form many small
# cliques, which is the structure that {doc}`the paper's bound on the dimension <rank_bound>` is
# about, and with 8 numbers the student keeps little more than a third. But at 128 every student
# keeps at least 97%, and four times as many dimensions add less than 0.002. So for lists of ten on
# these graphs, the dimension is not what holds an embedding of 128 numbers back. That acquittal is
# a narrow one. We did not sweep the dimension for lists of 50, nor on `ogbl-ddi` and `collab-2019`,
# and those are just where the student falls well short of its teacher.

# %% tags=["remove-cell"]
assert (kept.loc[32].drop("ca-hepph") > 0.95).all()
assert (
    kept.loc[32, "ca-hepph"] < 0.95 and 1 / 3 < kept.loc[8, "ca-hepph"] < 0.4
)
assert (kept.loc[128] > 0.97).all()
assert (swept.loc[512] - swept.loc[128] < 0.002).all()
share = board.Propagation / board.Reranker
assert set(share.index[share < 0.95]) == {"ogbl-ddi", "collab-2019"}

# %% [markdown]
# ### The objective
#
# An *ablation* changes one part of a method and nothing else, to see what that part was worth. So
# we keep the student's dimension, signs, sampling and steps, and change only what it is asked to
# imitate. One student is taught the training edges themselves: each vertex's probability is shared
# equally among its neighbours. Most embeddings are asked to learn something of this kind, although
# their training is tuned for it and ours is not. Another is taught the lists of a plain heuristic.

# %% tags=["hide-input"]
lessons = {
    "student-128": "Taught by the reranker",
    "student-of-edges": "Taught the training edges",
    "student-of-heuristic": "Taught by resource allocation",
    "heuristic": "Resource allocation itself",
}
taught = students.value.loc[list(lessons)].rename(index=lessons)
plots.table(
    taught.rename_axis(index=None, columns=None),
    "Mean VCMPR@10 of one student of 128 dimensions under three different "
    "lessons, and of the heuristic that gave the third.",
    name="tab-challenge-objective",
    best=list(taught),
    digits=3,
)

# %% [markdown]
# {numref}`tab-challenge-objective` has the largest effects that we found at 128 dimensions. Taught
# the training edges, the very same student loses between 0.07 and 0.16, far beyond the noise. The
# last two rows make the point from the other side. A student of resource allocation is within 0.02
# of resource allocation itself, whether that is a good predictor, as on `ca-hepph`, or a useless
# one, as on `hi-ii-14`. The student is about as good as its lesson.

# %% tags=["remove-cell"]
loss = -students.lead.loc["student-of-edges"]
assert [round(loss.min(), 2), round(loss.max(), 2)] == [0.07, 0.16]
assert (students.high.loc["student-of-edges"] < -0.05).all()
assert (taught.iloc[2] - taught.iloc[3]).abs().max() < 0.02

# %% [markdown]
# The lesson, in turn, is as good as the teacher's parts. {numref}`tab-challenge-parts` removes
# three of them, one at a time, on three of the graphs.


# %% tags=["hide-input"]
def with_margins(table, names):
    """The first variant's value, and how the others differ from it."""
    margins = (table.high - table.low) / 2
    cells = table.lead.map("{:+.3f}".format) + margins.map(" ± {:.3f}".format)
    cells = cells.map(lambda cell: cell.replace("-", "−"))
    reference = next(iter(names))
    cells.loc[reference] = table.value.loc[reference].map("{:.3f}".format)
    cells = cells.loc[list(names)].rename(index=names)
    return cells.rename_axis(index=None, columns=None)


teachers = study("teachers")
parts = {
    "teacher": "The reranker",
    "unlearned": "No network, only the promise",
    "one-peer": "One similar vertex, not 192",
    "rank-one": "Only one term in the smoothed copies",
}
plots.table(
    with_margins(teachers, parts),
    "The reranker's mean VCMPR@10, and its change when one part is removed, "
    "with the paired 95% margin.",
    name="tab-challenge-parts",
)

# %% [markdown]
# Learning is worth 0.02 to 0.05 on every graph. The similar vertices matter on the protein graph,
# and little elsewhere. The smoothed copies are worth nothing that we can measure on these three
# graphs. We keep them because they helped on the inner splits of `ogbl-ddi` and `gowalla`. The
# kinds of evidence overlap, so that the network can often make up for the loss of one.

# %% tags=["remove-cell"]
assert teachers.lead.loc["unlearned"].round(2).between(-0.05, -0.02).all()
assert (teachers.high.loc["unlearned"] < 0).all()
peers = teachers.lead.loc["one-peer"]
assert peers["hi-ii-14"] < -0.02 and peers.drop("hi-ii-14").abs().max() < 0.005
assert (teachers.high.loc["rank-one"] > 0).all()

# %% [markdown]
# ### The geometry
#
# The paper suggests that "alternate geometries" may be needed. We give four geometries the same
# teacher and only 16 numbers a vertex, few enough for a difference to show. Two are our signed dot
# product and the plain one. A third is asymmetric: a vertex uses eight numbers when it asks for a
# list, and the other eight when it is a candidate. The fourth scores a pair by how near its two
# vectors are. These four students are trained on all candidates at once, and not on small groups.
# That is slow, so we use only the two small graphs.

# %% tags=["hide-input"]
geometries = study("geometries")
kinds = {
    "signed": "Signed dot product",
    "dot": "Plain dot product",
    "asymmetric": "Asymmetric dot product",
    "distance": "Euclidean distance",
}
plots.table(
    with_margins(geometries, kinds),
    "Mean VCMPR@10 of a student with 16 numbers a vertex, and its change in "
    "three other geometries, with the paired 95% margin.",
    name="tab-challenge-geometry",
)

# %% [markdown]
# In {numref}`tab-challenge-geometry` the three dot products are within 0.02 of each other, and none
# is clearly the best on both graphs. Distance is clearly the worst, and on `hi-ii-14` it gets under
# half as much. The keys and locks suggest why. If two keys are both near the same lock, then by the
# triangle inequality they are near each other, and they fill each other's lists. At 128 dimensions,
# dropping the signs costs 0.012 on `hi-ii-14`, and changes the other three graphs by under 0.005.
# So the geometry matters on a disassortative graph, but a dot product with signs, which is what the
# paper's Hadamard scoring already allows, served as well as any that we tried.

# %% tags=["remove-cell"]
assert geometries.lead.drop("distance").abs().max(axis=None) < 0.02
assert (geometries.high.loc[["dot", "asymmetric"]].max() > 0).all()
assert (
    geometries.high.loc["distance"] < geometries.lead.drop("distance").min()
).all()
assert (
    geometries.value["hi-ii-14"].min()
    < geometries.value["hi-ii-14"]["dot"] / 2
)
signs = students.lead.loc["unsigned"]
assert round(signs["hi-ii-14"], 3) == -0.012
assert signs.drop("hi-ii-14").abs().max() < 0.005

# %% [markdown]
# ### The data
#
# The fourth suspect is the one that we cannot test. On BlogCatalog and the paper's two protein
# graphs, no predictor that we have reaches a VCMPR@10 of one third, whatever its dimension. On the
# paper's block model, whose groups are larger and sparser than those of our small example, a
# similar value is provably the best that can be expected ({prf:ref}`prop-sbm-ceiling`). For a real
# graph we know no such ceiling, so we cannot say how much a better teacher would gain. We have only
# a hint. On inner splits we tried wider networks, longer training, an average of several networks,
# and a second round that treats the first round's predictions as edges. None gained more than about
# 2%. The challenge asks for *high* VCMPR plots, and on these graphs it remains open.
#
# None of this contradicts the paper's bound on the dimension ({prf:ref}`thm-significant`). That
# theorem limits how large a *share* of a vertex's total score a few candidates can hold, and a list
# depends only on the *order* of the scores. Our largest graph also has only 335,000 vertices. We do
# not know whether 128 numbers would be enough for a billion.

# %% tags=["remove-cell"]
poor = board.loc[["blogcatalog", "bioplex", "hi-ii-14"]]
assert poor[["Reranker", "Propagation", "Best rival"]].max(axis=None) < 1 / 3

# %% [markdown]
# ## Entering a model of your own
#
# Write a function that takes the training graph, and returns vectors or a scorer. Then record it as
# the paper's methods were recorded. This example, which the chapter does not run, enters EASE with
# a fixed penalty and downloads one small graph. `recorded` then reads the results back.
#
# ```python
# def my_model(train):
#     scores = ease(train, penalty=100)
#     return lplib.RowScorer(lambda vertices: scores[vertices], train.ids)
#
#
# models = {"my_model": my_model}
# lplib.experiments.reproduce(["hi-ii-14"], models, [0], "my-results")
# lplib.experiments.recorded(folder="my-results")
# ```
#
# Use the same settings on every graph, or choose them on an inner split. The
# {doc}`guide to contributing <../book/manual/contributing>` says how to add a model to the library.
#
# ## Takeaways

# %% [markdown]
# - Edges hidden inside the training graph let a model learn which evidence to trust, without
#   touching the test edges. That works best when the test edges are hidden in the same way.
# - Against the best of several tuned rivals, the reranker's VCMPR@10 is about 9% higher in
#   geometric mean over 22 graphs. It loses to EASE, a ridge regression, on `ogbl-ddi`. Always look
#   for the simple rival.
# - An embedding of 128 numbers, distilled from the reranker, keeps at least 95% of its VCMPR@10 on
#   twenty of those graphs. Where we varied them, the objective mattered much more for lists of ten
#   than further dimensions did.
# - A leaderboard can reward an artefact of its protocol, such as the vertices that a split
#   isolates.
# - On several graphs even the best lists are poor. How much of that is noise in the data is not
#   known.

# %% [markdown]
# ## Exercises

# %% [markdown] tags=["exercise"]
# **Exercise 1 (predict).** `propagation` is never trained to score the training edges. With the
# {term}`scope` `all`, those edges stay in the lists and count as hits. How will it then compare
# with HOP-Rec? Guess, and then look in `recorded()`.

# %% tags=["solution"]
entire = recorded().query("scope == 'all' and protocol == 'exact'")
entire = entire.query("metric == 'vcmpr' and k == 10 and seed == 0")
entire = entire.pivot_table("value", "dataset", "method")
entire = entire[["propagation", "hoprec"]].dropna().rename(columns=plots.label)
plots.table(
    entire.rename_axis(index=None, columns=None),
    "Mean VCMPR@10 on the entire graph, under the exact protocol at seed 0.",
)

# %% [markdown] tags=["solution"]
# It is worse on every graph that has both records. Remembering a graph and extending it are
# different tasks, and the student was taught only the second.

# %% tags=["solution", "remove-cell"]
assert (entire["Propagation"] < entire["HOP-Rec"]).all()

# %% [markdown] tags=["exercise"]
# **Exercise 2 (prove).** Fix a vertex, and write $p_j$ for the teacher's probabilities and $s_j$
# for the student's scores. Suppose that every $p_j$ is positive, and that the student may choose
# each score freely. Show that $s_j = \ln p_j + c$, for any constant $c$, minimises the
# cross-entropy of *every* group $G$ at once. Then say what changes for `propagation`, where neither
# assumption holds.

# %% [markdown] tags=["solution"]
# We show that these scores make $q = t$ on every group, and that no $q$ does better. The constant
# cancels in the softmax:
#
# $$
# q_j = \frac{e^c\, p_j}{\sum_{l \in G} e^c\, p_l} = t_j.
# $$
#
# For any other $q$, the inequality $\ln x \le x - 1$ gives
#
# $$
# \sum_{j \in G} t_j \ln \frac{q_j}{t_j} \le \sum_{j \in G} (q_j - t_j) = 0,
# $$
#
# so $-\sum t_j \ln q_j \ge -\sum t_j \ln t_j$. Under the two assumptions, then, the best scores do
# not depend on how the groups are drawn.
#
# In `propagation`, $p_j = 0$ for every candidate off the shortlist. No finite score is best for
# such a candidate, since the loss keeps falling as $s_j \to -\infty$. A small penalty on the
# vectors' lengths keeps the scores finite. The scores are not free either: together they form a
# symmetric matrix of rank at most 128. In general the student cannot satisfy all groups, and must
# compromise in favour of those that it sees most often. So the way that groups are drawn does
# matter, and that is why `propagation`'s groups favour the top of the teacher's list.

# %% [markdown] tags=["exercise"]
# **Exercise 3 (code).** On the generated graph, fit `propagation` in 32 dimensions again, with
# `negative_share=0`, so that its score is a plain dot product. Which half of the graph do you
# expect to suffer?

# %% tags=["solution"]
plain = lplib.method("propagation", dim=32, negative_share=0)
unsigned = by_half({"Propagation with no signs": plain})
both = pd.concat([learned.loc[["Propagation"]], unsigned])
plots.table(both, "Mean VCMPR@10 of two students in 32 dimensions.")

# %% [markdown] tags=["solution", "at-defaults"]
# The keys and locks suffer, and the friends do not. Under a plain dot product, keys that all score
# high with the same locks tend to score high with each other, and so take places in each other's
# lists. For friends that is just what we want.

# %% tags=["solution", "remove-cell"]
if at_defaults:
    lost = both.iloc[0] - both.iloc[1]
    assert abs(lost["Friends"]) < 0.04 and lost["Keys and locks"] > 0.08

# %% [markdown]
# ## Further reading
#
# {cite:t}`steck2019` derives EASE and compares it with deep recommenders. {cite:t}`cao2007`
# introduce the listwise softmax loss, and {cite:t}`hinton2015` distillation from a teacher's
# probabilities. Neither of our two steps is original. {cite:t}`ghasemian2020` learn to combine many
# link predictors from held-out edges, and {cite:t}`guo2023` distil the rankings of a graph neural
# network into a simpler link predictor. {cite:t}`kim2025` explain the graph filter, and
# {cite:t}`dong2024` show how a graph neural network can learn to count common neighbours.
