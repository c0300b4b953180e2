"""An embedding that imitates the reranker, and so inherits the evidence that it propagates.

Other embeddings spend their dimensions on the training edges, which nobody will ask about. This
one ignores them, and stores only the order of each vertex's likely *new* neighbours.
"""

import numpy as np

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import FAST, kernel
from lplib.errors import InputError, require_whole
from lplib.graphs.graph import Graph
from lplib.kernels import sgd
from lplib.kernels.sgd import NOISE_GAP, Floats, Pieces, Rows, Table
from lplib.parallel import run_tasks
from lplib.predictors.challenge.reranker import Shortlists, reranker
from lplib.predictors.contract import Embedding
from lplib.predictors.walks.descent import descend
from lplib.predictors.walks.sampling import Urn, Vertices

# A group has four draws each of: the teacher's favourites, its shortlist, the favourites' own
# shortlists (the likeliest false alarms), and twice four from everyone.
DRAWS, GROUP = 4, 20
GROUPS_A_VISIT = 4
RATE, DECAY = 0.3, 0.0005
Lessons = tuple[Vertices, Floats]
"""Each vertex's shortlist, best first and padded with -1, and each candidate's share of it."""


def propagation(
    graph: Graph,
    *,
    dim: int = 128,
    seed: int = 0,
    negative_share: float = 0.25,
    visits: int | None = None,
) -> Embedding:
    """Vectors whose signed dot product orders each vertex's candidates as the reranker does.

    A ``negative_share`` of the coordinates count with the sign -1, so that alike vertices need not
    score high with each other. In a directed graph, a vertex has half of ``dim`` as a source and
    half as a target. Training pays each vertex 100 ``visits``, falling to 50 on a large graph.
    """
    return distil(graph, teach(reranker(graph, seed=seed).upper), dim, seed, negative_share, visits)


def teach(teacher: Shortlists) -> Lessons:
    """The reranker's lists for every vertex."""
    everyone = np.arange(len(teacher.evidence.graph.source_ids))

    def best_first(block: slice) -> list[np.ndarray]:
        lists, chances = teacher.lists(everyone[block])
        order = np.argsort(-chances, axis=1, kind="stable")
        lists = np.take_along_axis(lists, order, axis=1)
        chances = np.take_along_axis(chances, order, axis=1)
        # Where even the tenth candidate is likely, small differences decide. They are magnified.
        tenth = chances[:, :10].min(axis=1) * teacher.expected[block]
        sharper = (chances / (chances[:, :1] + 1e-30)) ** np.minimum(1 + 10 * tenth[:, None], 4)
        return [lists, (sharper / (sharper.sum(axis=1, keepdims=True) + 1e-30)).astype(np.float32)]

    parts = zip(*run_tasks(best_first, teacher.blocks(everyone), "listing"), strict=True)
    lists, chances = map(np.concatenate, parts)
    return lists, chances


def distil(
    graph: Graph, lessons: Lessons, dim: int, seed: int, negative_share: float, visits: int | None
) -> Embedding:
    """Make the softmax of the scores match any teacher's shares, within small random groups."""
    (lists, chances), count = lessons, graph.vertex_count
    visits = int(np.clip(2e6 / count, 50, 100)) if visits is None else visits
    if graph.kind == "directed":
        require_whole("dim", dim, least=2)
        lessons = np.where(lists < 0, lists, lists + count), chances
        both = distil(graph.as_bipartite(), lessons, dim // 2, seed, negative_share, visits)
        return Embedding(both.vectors[:count], both.vectors[count:], both.weights)
    require_whole("visits", visits)
    if not 0 <= negative_share <= 1:
        raise InputError(f"negative_share must be between 0 and 1, not {negative_share}.")
    rng = np.random.default_rng(seed)
    table = sgd.new_table(count, dim, 0.5 / dim**0.5, rng)
    anyone = Urn((graph.degrees + 1) ** 0.5 * (np.arange(count) >= graph.first_target))
    if graph.first_target:  # a target has no list, and borrows that of one of its sources
        lists = np.vstack([lists, lists[graph.biadjacency.argmax(axis=0)]])
    signs = np.ones(table.shape[1], np.float32)
    signs[: round(negative_share * dim)] = -1
    model = table, sgd.pieces_of(table), signs
    edges = graph.adjacency.indptr, graph.adjacency.indices

    def train(numbers: IntArray, rates: Floats, rng: np.random.Generator) -> None:
        noise = anyone.draw(len(numbers) * GROUPS_A_VISIT + 2 * DRAWS * NOISE_GAP, rng)
        _visit(*model, numbers % len(chances), lists, chances, *edges, noise, rates, rng)

    descend(graph, train, visits * len(chances), GROUP * GROUPS_A_VISIT, RATE, rng)
    return Embedding(table[:, :dim].copy(), weights=signs[:dim])


@kernel(fastmath=FAST, error_model="numpy")
def _visit(
    table: Table,
    pieces: Pieces,
    signs: Floats,
    sources: IntArray,
    lists: Vertices,
    chances: Floats,
    indptr: Vertices,
    indices: Vertices,
    noise: Vertices,
    rates: Floats,
    rng: np.random.Generator,
) -> None:
    # The teacher's share for each vertex, or -1 for those that are no candidates, such as padding.
    shares = np.zeros(len(table) + 1, np.float32)
    groups, scratch = np.empty((GROUPS_A_VISIT, GROUP), np.int64), np.empty((3, GROUP), np.float32)
    for visit, source in enumerate(sources):
        neighbors = indices[indptr[source] : indptr[source + 1]]
        for place, candidate in enumerate(lists[source]):
            shares[candidate] = chances[source, place]
        for neighbor in neighbors:
            shares[neighbor] = -1
        shares[source] = shares[-1] = -1
        for number, group in enumerate(groups):
            _draw_group(
                group, lists, source, chances[source], noise[visit * len(groups) + number :], rng
            )
            for target in group:
                sgd.fetch(table, pieces, target)
        signed = table[source] * signs
        for group in groups:
            match_group(signed, table, pieces, group, shares, rates[visit], scratch)
        for column in range(len(signs)):
            table[source, column] = signed[column] * signs[column]
        for cleared in (lists[source], neighbors):
            for vertex in cleared:
                shares[vertex] = 0
        shares[source] = 0


@kernel(fastmath=FAST, forceinline=True)
def _draw_group(
    group: Rows,
    lists: Vertices,
    source: int,
    chances: Floats,
    noise: Vertices,
    rng: np.random.Generator,
) -> None:
    length, offset, place, passed = len(chances), rng.random(), 0, chances[0]
    for draw in range(DRAWS):
        # Evenly spaced along the teacher's distribution, and always at least one place further.
        while place < length - 1 and (
            passed < (draw + offset) / DRAWS or (draw and lists[source, place] == group[draw - 1])
        ):
            place += 1
            passed += chances[place]
        group[draw] = lists[source, place]
        group[DRAWS + draw] = lists[source, int(rng.random() * length)]
        group[2 * DRAWS + draw] = lists[group[draw], int(rng.random() ** 2 * length)]
    for draw in range(2 * DRAWS):
        group[3 * DRAWS + draw] = noise[draw * NOISE_GAP]


@kernel(fastmath=FAST, error_model="numpy")
def match_group(
    centre: Floats,
    table: Table,
    pieces: Pieces,
    group: Rows,
    shares: Floats,
    rate: float,
    scratch: FloatArray,
) -> None:
    """A step down the cross-entropy of the group's ``shares`` and the softmax of its scores."""
    count, highest, mass, odds = 0, np.float32(-1e30), np.float32(0), np.float32(0)
    wanted, steps, keep = scratch[0], scratch[1], scratch[2]
    for target in group:
        if shares[target] >= 0:
            group[count], wanted[count] = target, shares[target]
            steps[count] = sgd.dot(centre, table, pieces, target)
            highest, mass, count = max(highest, steps[count]), mass + wanted[count], count + 1
    if mass > 0:
        for place in range(count):
            steps[place] = np.exp(max(steps[place] - highest, np.float32(-20)))
            odds += steps[place]
        for place in range(count):
            steps[place] = rate * (wanted[place] / mass - steps[place] / odds)
            keep[place] = 1 - rate * DECAY
        sgd.move(centre, table, pieces, rate * DECAY, group, count, steps, steps, keep)
