"""The best candidates of each vertex or of the whole graph, for recommending."""

from itertools import pairwise, starmap

import numpy as np
from scipy.sparse import eye_array

from lplib.arrays import FloatArray, IntArray
from lplib.graphs.graph import Graph
from lplib.kernels.selection import Lists
from lplib.parallel import require_memory, run_tasks
from lplib.predictors.contract import BLOCK_ENTRIES, Scorer
from lplib.predictors.scanning import pair_scores


def top_candidates(
    scorer: Scorer, graph: Graph, vertices: IntArray, k: int
) -> tuple[IntArray, FloatArray]:
    """The best ``k`` non-neighbours of each vertex, padded with -1, and their scores.

    Ties go to the candidate of higher degree, and then to the earlier one.
    """
    require_memory(100 * len(vertices) * k, f"Listing {k:,} candidates for each vertex")
    targets, scores = np.full((len(vertices), k), -1), np.full((len(vertices), k), -np.inf)
    first = graph.first_target
    scanner = scorer.scanner(first)
    tie_order = graph.targets_by_degree - first
    precedence = np.argsort(tie_order)
    known = (graph.links + eye_array(graph.vertex_count, format="csr"))[:, first:]

    def fill(block: slice) -> None:
        barred = known[vertices[block]].sorted_indices()
        lists = Lists(targets[block], scores[block], barred.indptr, barred.indices, precedence)
        scanner.select(vertices[block], lists, tie_order)
        order = np.lexsort((precedence[lists.columns], -lists.scores))
        for part in (lists.columns, lists.scores):
            part[:] = np.take_along_axis(part, order, axis=1)

    # Long lists are made a few at a time, so that Ctrl-C is heard.
    step = 6 + BLOCK_ENTRIES // (8 * k)
    starts = [at for run in scanner.blocks(vertices) for at in range(run.start, run.stop, step)]
    run_tasks(
        fill, starmap(slice, pairwise([*starts, len(vertices)])), "recommending", scorer.thread_safe
    )
    return targets + first * (targets >= 0), scores


def top_pairs(scorer: Scorer, graph: Graph, count: int) -> tuple[IntArray, FloatArray]:
    """The best ``count`` non-edges of the whole graph, each once, and their scores.

    Lists start short. One is made longer while its last score is above the cut, since only then
    can it hide a better pair: an average of two directions is at most the larger.
    """
    vertices, length = np.arange(len(graph.source_ids)), 4
    pairs: IntArray = np.zeros((0, 2), int)
    while True:
        targets, listed = top_candidates(scorer, graph, vertices, length)
        found = np.column_stack([vertices.repeat(length), targets.ravel()])[targets.ravel() >= 0]
        pairs = graph.with_edges(np.vstack([pairs, found])).edges
        scores = pair_scores(scorer, graph, pairs)
        best = np.lexsort((-graph.degrees[pairs].prod(axis=1), -scores))[:count]
        pairs, scores = pairs[best], scores[best]
        cut = scores[-1] if len(best) == count else -np.inf
        vertices, length = vertices[listed[:, -1] > cut], 4 * length
        if not len(vertices):
            return pairs, scores
