"""The ways to link a pair in two hops, and the loop that counts them.

A hop follows an edge, or joins a vertex to one of its *peers*: those with the most similar
neighbours. So double hops cover paths of two, three and four edges, yet stay cheap.

A *count* is a sum over the middle vertices z of double hops i → z → j. The four kinds of double
hop are edge-edge, edge-peer, peer-edge and peer-peer. Each kind is weighed in four ways, which
makes sixteen counts. A double hop's weight is that of its first hop times that of its second:

=========  ======  ===============  ===============  =========
hop        plain   shunning hubs    in between       closeness
=========  ======  ===============  ===============  =========
1st, edge  1       1 / d(z)         1 / √d(z)        close
1st, peer  like    like / √d(z)     like²            near
2nd, edge  1       1                1                close
2nd, peer  like    like             like²            near
=========  ======  ===============  ===============  =========

Here d is the degree, and ``like`` is the cosine of two peers' rows. ``near`` is ``like``, less a
discount for the peer's place among the vertex's peers. ``close`` is one more than the edge's
triangles, over the geometric mean of its ends' degrees. So the first two counts are common
neighbours and resource allocation.

In a bipartite graph only edge-peer and peer-edge reach the other side. In a directed one, an edge
can be followed either way, and a vertex has peers by its targets and peers by its sources.
"""

from itertools import product

import numpy as np
from numba.extending import register_jitable
from scipy.sparse import csr_array, eye_array

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import kernel, python_if_tiny
from lplib.graphs.graph import Graph
from lplib.parallel import run_tasks
from lplib.predictors.heuristics.paths import Paths

CHANNELS = 4  # ways to weigh each kind of double hop
HUB = 5000  # paths through a vertex of higher degree say little, and cost its square
Hops = tuple[IntArray, IntArray, FloatArray]
"""CSR offsets and targets, with ``CHANNELS`` weights for each entry."""


def routes_of(graph: Graph, peers: int) -> list[tuple[Hops, Hops]]:
    """The first and the second hop of each kind of double hop."""
    if graph.arcs is None:
        edge, peer = _along(graph, graph.adjacency), _to_peers(graph, _peers(graph, peers))
        routes = [(edge, edge), (edge, peer), (peer, edge), (peer, peer)]
        routes = routes[1:3] if graph.kind == "bipartite" else routes
    else:
        count = graph.vertex_count
        alike = _peers(graph.as_bipartite(), peers)
        out_peer, in_peer = (_to_peers(graph, alike[x, x]) for x in np.s_[:count, count:])
        along, against = _along(graph, graph.arcs), _along(graph, csr_array(graph.arcs.T))
        routes = [*product([along, against], [along, against]), (along, in_peer), (out_peer, along)]
        # The last two lead to those who point at the vertex, or at its peers.
        routes += [(against, (staying(count),) * 2), (out_peer, against)]
    return [(first[0], second[1]) for first, second in routes]


def staying(count: int) -> Hops:
    """The second hop of a route that needs only one."""
    return weighted(eye_array(count, format="csr"), *np.ones((CHANNELS, count)))


def _along(graph: Graph, edges: csr_array) -> tuple[Hops, Hops]:
    """Edges, weighted as first hops and as second hops."""
    sources = np.repeat(np.arange(graph.vertex_count), np.diff(edges.indptr))
    shared = Paths(graph, np.ones(graph.vertex_count)).pairs(sources, edges.indices)
    one, far = np.ones(edges.nnz), graph.degrees[edges.indices]
    close = (shared + 1) / np.sqrt(graph.degrees[sources] * far)
    return weighted(edges, one, 1 / far, far**-0.5, close), weighted(edges, one, one, one, close)


def _to_peers(graph: Graph, alike: csr_array) -> tuple[Hops, Hops]:
    """Peers, weighted as first hops and as second hops."""
    like, far = alike.data, graph.degrees[alike.indices]
    # Where all peers are about equally alike, as in a dense graph, their order still tells.
    near = like / (1 + _places(alike.indptr, like) / 4) ** 1.5
    as_first = weighted(alike, like, like / far**0.5, like**2, near)
    return as_first, weighted(alike, like, like, like**2, near)


def weighted(matrix: csr_array, *weights: FloatArray) -> Hops:
    """A hop for each entry of a matrix."""
    indptr, indices = matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32)
    return indptr, indices, np.stack(weights, axis=1, dtype=np.float32)


def _peers(graph: Graph, count: int) -> csr_array:
    """Each vertex's most similar vertices, by the cosine of rows in which hubs count for less."""
    weights = np.maximum(graph.degrees, 1) ** -0.5 * (graph.degrees <= HUB)
    paths, everyone = Paths(graph, weights), np.arange(graph.vertex_count)
    scale = np.maximum(graph.adjacency @ weights, 1e-9) ** -0.5
    peers = np.zeros((len(everyone), min(count, len(everyone))), np.int32)
    cosines = np.zeros(peers.shape, np.float32)

    def fill(block: slice) -> None:
        rows = paths.rows(everyone[block])
        _keep_peers(rows.indptr, rows.indices, rows.data, block.start, scale, peers, cosines)

    run_tasks(fill, paths.blocks(everyone), "finding peers")
    kept = cosines > 0
    indptr = np.append(0, np.cumsum(kept.sum(axis=1)))
    return csr_array((cosines[kept], peers[kept], indptr), graph.adjacency.shape)


@python_if_tiny
@kernel()
def _places(indptr: IntArray, values: FloatArray) -> IntArray:
    """For each entry of a sparse matrix, how many in its row are larger."""
    places = np.zeros(len(values), np.int32)
    for row in range(len(indptr) - 1):
        own = values[indptr[row] : indptr[row + 1]]
        for entry in range(len(own)):
            larger = np.int32(0)  # a narrow counter lets one instruction do eight
            for other in range(len(own)):
                larger = np.int32(larger + (own[other] > own[entry]))
            places[indptr[row] + entry] = larger
    return places


@register_jitable
def _largest(values: FloatArray, count: int) -> IntArray:
    """The places of the ``count`` largest float32 values, none of which is negative."""
    # Such floats are ordered as their bits are. np.partition would take seconds to compile.
    keys, cut = values.view(np.int32), -1
    for bit in range(30, -1 if len(keys) > count else 30, -1):
        trial, reaching = np.int32(cut + (1 << bit)), np.int32(0)
        for place in range(len(keys)):
            reaching = np.int32(reaching + (keys[place] >= trial))
        cut += int(reaching >= count) << bit
    places, found = np.empty(len(keys) + 1, np.int32), 0
    for wants_ties in range(2):
        for place in range(len(keys)):
            places[found] = place
            found += keys[place] == cut if wants_ties else keys[place] > cut
    return places[: min(found, count)]


@python_if_tiny
@kernel()
def _keep_peers(
    indptr: IntArray,
    ends: IntArray,
    sums: FloatArray,
    first: int,
    scale: FloatArray,
    peers: IntArray,
    cosines: FloatArray,
) -> None:
    for row in range(len(indptr) - 1):
        vertex, others = first + row, ends[indptr[row] : indptr[row + 1]]
        found = np.empty(len(others), np.float32)
        for entry, other in enumerate(others):
            found[entry] = (
                sums[indptr[row] + entry] * scale[other] * scale[vertex] * (other != vertex)
            )
        for place, entry in enumerate(_largest(found, peers.shape[1])):
            peers[vertex, place], cosines[vertex, place] = others[entry], found[entry]


@python_if_tiny
@kernel()
def follow(
    origins: IntArray,
    known: tuple[IntArray, IntArray],
    first: tuple[Hops, ...],
    second: tuple[Hops, ...],
    targets: tuple[IntArray, FloatArray],
    out: tuple[IntArray, FloatArray, FloatArray, FloatArray],
) -> None:
    """Count along every route from some vertices, and list each one's most promising ends."""
    (popular, boosts), (lists, counts, bests, promises) = targets, out
    # Each vertex that a source reaches gets the next free row of ``totals``. Row 0 means none.
    (indptr, neighbors), width = known, CHANNELS * len(first)
    slot_of, reached = np.zeros(len(indptr), np.uint32), np.empty(len(indptr), np.uint32)
    totals = np.zeros((len(indptr), width), np.float32)
    for row, source in enumerate(origins[:, 0]):
        slot_of[source], reached[1], used = 1, source, 2
        for vertex in neighbors[indptr[source] : indptr[source + 1]]:
            slot_of[vertex], reached[used], used = used, vertex, used + 1
        start = used  # of the candidates
        for vertex in popular:  # so that a vertex with few paths still gets a whole list
            if not slot_of[vertex]:
                slot_of[vertex], reached[used], used = used, vertex, used + 1
        for kind in range(len(first)):
            offsets, middles, weights = first[kind]
            onward, ends, factors = second[kind]
            for hop in range(offsets[origins[row, kind]], offsets[origins[row, kind] + 1]):
                middle = middles[hop]
                if onward[middle + 1] - onward[middle] > HUB or weights[hop, 0] == 0:
                    continue
                for next_hop in range(onward[middle], onward[middle + 1]):
                    end = ends[next_hop]
                    if not slot_of[end]:
                        slot_of[end], reached[used], used = used, end, used + 1
                    at, column = slot_of[end], np.uint32(kind * CHANNELS)
                    for channel in range(CHANNELS):
                        weight = weights[hop, channel] * factors[next_hop, channel]
                        totals[at, np.uint32(column + channel)] += weight
        # A candidate's promise is the sum of its counts, each as a share of the best one, times a
        # boost for its degree.
        best, promise = np.full(width, np.float32(1e-12)), np.empty(used - start, np.float32)
        for slot in range(start, used):
            for count in range(width):
                best[count] = max(best[count], totals[slot, count])
        for slot in range(start, used):
            total = np.float32(0.001)
            for count in range(width):
                total += totals[slot, count] / best[count]
            promise[slot - start] = total * boosts[reached[slot]]
        for count in range(counts.shape[2]):
            bests[row, count] = best[count]
        for place, slot in enumerate(_largest(promise, lists.shape[1])):
            lists[row, place], promises[row, place] = reached[start + slot], promise[slot]
            for count in range(counts.shape[2]):
                counts[row, place, count] = totals[start + slot, count]
        for slot in range(1, used):
            slot_of[reached[slot]] = 0
            for count in range(width):
                totals[slot, count] = 0
