"""Skip-gram with negative sampling: the one model behind DeepWalk and its relatives."""

from collections.abc import Sequence

import numpy as np

from lplib.arrays import FloatArray, IntArray
from lplib.compiling import FAST, kernel
from lplib.errors import require_whole
from lplib.graphs.graph import Graph
from lplib.kernels import sgd
from lplib.kernels.sgd import AHEAD, NOISE_GAP, Floats, Pieces, Rows, Table
from lplib.predictors.walks.descent import vectors_of
from lplib.predictors.walks.sampling import Urn, Vertices


class SkipGram:
    """A vector x for each vertex and y for each context, of which ``counts`` says how common it is.

    For a visit to u with contexts c, a step climbs the gradient of

        Σ ln σ(x_u · y_c) + w Σ ln σ(−x_u · y_z),

    less a decay. The ``negatives`` draws z, with chances ∝ count, serve the whole window, and
    w is such that each context is offset by ``balance`` of them. So light a push lets the vectors
    keep a vertex's popularity, which recommending needs.
    """

    def __init__(
        self,
        graph: Graph,
        dim: int,
        counts: FloatArray | IntArray,
        negatives: int,
        rng: np.random.Generator,
        balance: float = 0.15,
        spread: float = 0.35,
    ) -> None:
        require_whole("negatives", negatives)
        self.graph, self.dim, self.urn = graph, dim, Urn(counts)
        self.table = sgd.new_table(graph.vertex_count + len(counts), dim, spread / dim**0.5, rng)
        self.pieces, self.settings = sgd.pieces_of(self.table), (negatives, float(balance))

    def train(
        self,
        centres: Vertices,
        contexts: Vertices,
        offsets: Sequence[int],
        rates: Floats,
        rng: np.random.Generator,
        decay: float = 0.0,
    ) -> None:
        """Pair ``centres[walk, i]`` with each ``contexts[walk, i + offset]``. -1 marks a gap."""
        draws = int(np.sum(centres >= 0)) + self.settings[0] * NOISE_GAP + AHEAD
        noise, settings = self.urn.draw(draws, rng), (*self.settings, float(decay))
        walks = centres, contexts, np.array(offsets), rates
        _train(self.table, self.pieces, self.graph.vertex_count, walks, noise, settings)

    def vectors(self) -> FloatArray:
        return vectors_of(self.table, self.graph, self.dim)

    def context_vectors(self) -> FloatArray:
        """For a model whose contexts are the vertices."""
        return vectors_of(self.table[self.graph.vertex_count :], self.graph, self.dim)


@kernel(fastmath=FAST, error_model="numpy")
def _train(
    table: Table,
    pieces: Pieces,
    first_context: int,
    walks: tuple[Vertices, Vertices, Rows, Floats],
    noise: Vertices,
    settings: tuple[int, float, float],
) -> None:
    (centres, contexts, offsets, rates), (negatives, balance, decay) = walks, settings
    length = centres.shape[1]
    flat_centres, flat_contexts = centres.ravel(), contexts.ravel()
    targets = np.empty(len(offsets) + negatives, np.int64)
    steps, keep = np.empty(len(targets), np.float32), np.empty(len(targets), np.float32)
    reach, last, used = max(offsets.max(), 0) + AHEAD, centres.size - 1, 0
    for walk in range(len(centres)):
        rate = rates[walk]
        fade = np.float32(rate * decay)
        for position in range(length):
            visit = walk * length + position
            sgd.fetch(table, pieces, max(flat_centres[min(visit + AHEAD, last)], 0))
            sgd.fetch(table, pieces, first_context + flat_contexts[min(visit + reach, last)])
            centre = centres[walk, position]
            if centre < 0:
                continue
            count = 0
            for offset in offsets:
                if 0 <= position + offset < length:
                    context = contexts[walk, position + offset]
                    targets[count] = first_context + context
                    count += context >= 0
            if count == 0:
                continue
            coming = noise[used + (negatives - 1) * NOISE_GAP + AHEAD]
            sgd.fetch(table, pieces, first_context + coming)
            for negative in range(negatives):
                targets[count + negative] = first_context + noise[used + negative * NOISE_GAP]
            used, x = used + 1, table[centre]
            total, weight = count + negatives, np.float32(balance * count / negatives)
            for target in range(total):
                steps[target] = sgd.dot(x, table, pieces, targets[target])
            for target in range(count):
                steps[target] = rate * sgd.sigmoid(-steps[target])
                keep[target] = np.float32(1) - fade
            for target in range(count, total):
                steps[target] = -rate * weight * sgd.sigmoid(steps[target])
                keep[target] = np.float32(1) - fade * weight
            shrink = fade * count * (1 + balance)
            sgd.move(x, table, pieces, shrink, targets, total, steps, steps, keep)
