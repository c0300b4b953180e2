"""HOP-Rec, a recommender that learns to rank the vertices of short walks above random ones."""

import numpy as np

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import FAST, kernel
from lplib.errors import require_whole
from lplib.graphs.graph import Graph
from lplib.kernels import sgd
from lplib.kernels.sgd import AHEAD, Floats, Pieces, Table
from lplib.kernels.simd import LANES, PIECE
from lplib.kernels.tiles import TILE_ROWS, multiply_panel
from lplib.predictors.walks.descent import budget, descend, vectors_of
from lplib.predictors.walks.sampling import Urn, Vertices, random_walks

HOPS = NEGATIVES = 5
# Walks that share their negatives, and one more for each round. They push a negative without
# seeing each other's pushes, so a much larger team overshoots, and training diverges.
TEAM = 15
START_DECAY, TARGET_DECAY = np.float32(0.025), np.float32(0.0025)
# Negatives are scored from coordinates rounded to 16-bit integers, which errs by about 0.0003.
SCALE, UNIT = np.float32(2**11), np.float32(2**-22)
LARGEST = 16  # a larger coordinate wraps round, and its scores are then wrong


def hoprec(
    graph: Graph,
    *,
    dim: int = 128,
    seed: int = 0,
    samples: int | None = None,
    rounds: int | None = None,
    rate: float | None = None,
) -> FloatArray:
    """HOP-Rec: the vertex that a walk reaches after 2s − 1 steps should outscore a random one.

    For s = 1, …, 5 the margin and the weight are 1/s. A sample is a walk, and by default each
    vertex with an edge gets 1,000. On a large graph few negatives are inside the margin, so a walk
    is used for several ``rounds`` of them: one for every 2,500 vertices past 10,000, up to 128.
    Each start then meets every vertex about twice. The default rate is 0.025 times the eighth root
    of the rounds.
    """
    if rounds is None:
        rounds = int(np.clip(np.count_nonzero(graph.degrees) // 2500 - 4, 1, 128))
    require_whole("rounds", rounds)
    rate = 0.025 * rounds**0.125 if rate is None else rate
    rng = np.random.default_rng(seed)
    starts, anyone = Urn(graph.degrees**0.75), Urn(graph.degrees > 0)
    table = sgd.new_table(graph.vertex_count, dim, 0.5 / dim, rng)
    pieces, team, steps = sgd.pieces_of(table), TEAM + rounds, HOPS - 1 + rounds

    def train(numbers: IntArray, rates: Floats, rng: np.random.Generator) -> None:
        paths = random_walks(graph, starts.draw(len(numbers), rng), 2 * HOPS, seed=rng)
        noise = anyone.draw(-(-len(paths) // team) * NEGATIVES * steps, rng)
        rank_hops(table, pieces, paths, noise.reshape(-1, NEGATIVES, steps), rates, team)

    descend(graph, train, budget(graph, samples, 1000), 2 * HOPS, rate, rng)
    return vectors_of(table, graph, dim, limit=LARGEST)


@kernel(fastmath=FAST, error_model="numpy")
def rank_hops(
    table: Table, pieces: Pieces, paths: Vertices, noise: Vertices, rates: Floats, team: int
) -> None:
    """HOP-Rec's steps. Only negatives inside the margin count, and the start takes their mean.

    Each ``team`` of walks shares a matrix of ``noise``, so that one product scores it for all. A
    column is one step's negatives, and hop h takes one column for each round, from column h on.
    """
    steps, pairs = noise.shape[2], table.shape[1] // 2
    panels = np.zeros((-(-NEGATIVES * steps // LANES), pairs, LANES), np.int32)
    tile = np.zeros((1, pairs, TILE_ROWS), np.int32)
    scores = np.zeros((TILE_ROWS, len(panels) * LANES), np.int32)
    # A step's targets: first the vertex that the walk reached, then the negatives in the margin.
    targets, highest = np.empty(1 + NEGATIVES, np.int64), np.empty(steps, np.int32)
    leads, pull, push, keep = np.empty((4, 1 + NEGATIVES), np.float32)
    for walk in range(len(paths)):
        others, member = noise[walk // team], walk % team
        if member == 0:
            _pack(table, pieces, others.ravel(), panels)
        if member % TILE_ROWS == 0:
            _pack(table, pieces, paths[walk : walk + TILE_ROWS, 0], tile)
            coming = noise[min(walk // team + 1, len(noise) - 1)].ravel()
            later = paths[walk:], coming[member * len(coming) // team :]
            for panel in range(len(panels)):
                multiply_panel(tile[0], panels, panel, scores)
                _fetch_some(table, pieces, panel, *later)
        start, own = table[paths[walk, 0]], scores[member % TILE_ROWS]
        top = _highest(own, highest)
        for hop in range(HOPS):
            sgd.fetch(table, pieces, paths[min(walk + 1, len(paths) - 1), 2 * hop + 1])
            margin = np.float32(1 / (hop + 1))
            rate, targets[0] = rates[walk] * margin, paths[walk, 2 * hop + 1]
            reached = sgd.dot(start, table, pieces, targets[0])
            if reached - UNIT * np.float32(top) > margin:
                continue
            for step in range(np.uint64(hop), np.uint64(steps - HOPS + 1 + hop)):
                if reached - UNIT * np.float32(highest[step]) > margin:
                    continue
                count = np.uint64(1)
                for negative in range(NEGATIVES):
                    lead = reached - UNIT * np.float32(own[np.uint64(negative * steps) + step])
                    targets[count], leads[count] = others[negative, step], lead
                    count += np.uint64(lead <= margin)  # else the next negative takes this place
                _coefficients(leads, count, rate, pull, push, keep)
                sgd.move(start, table, pieces, rate * START_DECAY, targets, count, pull, push, keep)
                reached = sgd.dot(start, table, pieces, targets[0])


@sgd.inlined
def _coefficients(
    leads: Floats, count: np.uint64, rate: float, pull: Floats, push: Floats, keep: Floats
) -> None:
    """Fill in what ``move`` needs to climb Σ ln σ(lead), over the negatives in the margin.

    Each negative is pushed away by its own slope, and the reached vertex is drawn in by their sum.
    """
    negatives, total = max(np.float32(count) - np.float32(1), np.float32(1)), np.float32(0)
    for negative in range(1, int(count)):
        slope = rate * sgd.sigmoid(-leads[negative])
        push[negative], pull[negative] = -slope, -slope / negatives
        keep[negative] = 1 - rate * TARGET_DECAY
        total += slope
    push[0], pull[0], keep[0] = total, total / negatives, 1 - rate * TARGET_DECAY * negatives


@sgd.inlined
def _fetch_some(table: Table, pieces: Pieces, panel: int, paths: Vertices, noise: Vertices) -> None:
    """Ask for a few of the rows that come next. They arrive while a panel is multiplied."""
    for turn in range(panel * LANES // 16, (panel + 1) * LANES // 16):
        walk, hop = divmod(turn, HOPS + 1)
        sgd.fetch(table, pieces, paths[min(walk + TILE_ROWS, len(paths) - 1), max(2 * hop - 1, 0)])
        sgd.fetch(table, pieces, noise[min(turn * 2 // 3, len(noise) - 1)])


@sgd.inlined
def _highest(scores: IntArray, highest: IntArray) -> int:
    """Find the best score among each step's negatives, and return the best of all."""
    top = scores[0]
    for step in range(np.uint64(len(highest))):
        best = scores[step]
        for negative in range(1, NEGATIVES):
            best = max(best, scores[np.uint64(negative * len(highest)) + step])
        highest[step], top = best, max(top, best)
    return top


@sgd.inlined
def _pack(table: Table, pieces: Pieces, vertices: Vertices, panels: IntArray) -> None:
    """Lay rows out as (panel, coordinate, lane), with two rounded coordinates in each int32."""
    rounded = np.empty(len(pieces) * PIECE, np.int16)
    pairs = rounded.view(np.int32)
    for place, vertex in enumerate(vertices):
        sgd.fetch(table, pieces, vertices[min(place + AHEAD, len(vertices) - 1)])
        for column in range(len(rounded)):
            rounded[column] = np.int32(np.rint(table[vertex, column] * SCALE))
        panel, lane = divmod(place, panels.shape[2])
        for column in range(len(rounded) // 2):
            panels[panel, column, lane] = pairs[column]
