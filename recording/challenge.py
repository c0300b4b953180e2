"""Record the variants of the two entries that the challenge chapter compares.

python recording/challenge.py [STUDY]... [--out DIR]

Each study changes one thing, and pairs every variant with its first, on the split of seed 0.
The study "uniform" sets a benchmark's own split aside, and hides edges at random.
"""

import argparse
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
import pandas as pd

import lplib
from lplib.metrics.top import top_candidates
from lplib.parallel import threads
from lplib.predictors.challenge.propagation import Lessons, distil, propagation, teach

RECORDS = Path(__file__).parents[1] / "lplib/experiments/data/leaderboard"
LONGEST = 384  # as the reranker's own lists


@lru_cache(maxsize=1)
def teacher_of(graph: lplib.Graph) -> Any:
    return lplib.fit("reranker", graph)


@lru_cache(maxsize=1)
def lessons_of(graph: lplib.Graph) -> Lessons:
    return teach(teacher_of(graph).upper)


def taught(graph: lplib.Graph, lessons: Lessons, **options: Any) -> lplib.Embedding:
    """``propagation``, with other lessons than its own."""
    return distil(graph, lessons, **propagation.__kwdefaults__ | options)


def student(graph: lplib.Graph, **options: Any) -> lplib.Embedding:
    return taught(graph, lessons_of(graph), **options)


def as_lessons(lists: np.ndarray, scores: np.ndarray) -> Lessons:
    shares = np.maximum(scores, 0)
    shares /= shares.sum(axis=1, keepdims=True) + 1e-30
    return np.where(shares > 0, lists, -1).astype(np.int32), shares.astype(np.float32)


def student_of_heuristic(graph: lplib.Graph) -> lplib.Embedding:
    heuristic, everyone = lplib.fit("resource_allocation", graph), np.arange(graph.vertex_count)
    return taught(graph, as_lessons(*top_candidates(heuristic, graph, everyone, LONGEST)))


def student_of_edges(graph: lplib.Graph) -> lplib.Embedding:
    """The same training, but each vertex's lesson is its own neighbours, in equal shares."""
    rng, lists = np.random.default_rng(0), np.full((graph.vertex_count, LONGEST), -1)
    for vertex, neighbours in enumerate(np.split(graph.links.indices, graph.links.indptr[1:-1])):
        lists[vertex, : len(neighbours)] = rng.permutation(neighbours)[:LONGEST]
    # The student skips the edges of the graph that it is given, and draws its noise by degree.
    blank = graph.with_edges(graph.edges[:1])
    vars(blank)["degrees"] = graph.degrees
    return taught(blank, as_lessons(lists, 1.0 * (lists >= 0)))


def factors(geometry: str, x: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Two matrices whose product is the score, made from the same numbers for each vertex."""
    dim = x.shape[1]
    if geometry == "asymmetric":
        return x[:, : dim // 2], x[:, dim // 2 :]
    if geometry == "distance":  # −½‖x − y‖², but for a term that is the same across x's list
        return jnp.c_[x, jnp.ones(len(x))], jnp.c_[x, -jnp.sum(x**2, axis=1) / 2]
    return x * jnp.where((geometry == "signed") & (jnp.arange(dim) < dim // 4), -1, 1), x


def in_geometry(graph: lplib.Graph, geometry: str, dim: int = 16) -> lplib.Embedding:
    """Imitate the reranker by Adam, with a softmax over all candidates. For small graphs."""
    (lists, chances), rng = lessons_of(graph), np.random.default_rng(0)
    masked = graph.adjacency.astype(bool).toarray() | np.eye(graph.vertex_count, dtype=bool)
    optimizer = optax.adam(optax.linear_schedule(0.1, 0, 600))

    def loss(x: jax.Array, rows: jax.Array, mask: jax.Array) -> jax.Array:
        left, right = factors(geometry, x)
        logs = jax.nn.log_softmax(jnp.where(mask, -1e9, left[rows] @ right.T))
        listed = jnp.take_along_axis(logs, jnp.asarray(lists)[rows], axis=1)
        return -jnp.sum(jnp.asarray(chances)[rows] * listed)

    @jax.jit
    def step(x: jax.Array, state: optax.OptState, rows: jax.Array, mask: jax.Array) -> tuple:
        update, state = optimizer.update(jax.grad(loss)(x, rows, mask), state)
        return x + update, state

    x = jnp.asarray(0.1 * rng.standard_normal((graph.vertex_count, dim), np.float32))
    state = optimizer.init(x)
    for rows in rng.integers(graph.vertex_count, size=(600, 256)):
        x, state = step(x, state, rows, masked[rows])
    left, right = map(np.asarray, factors(geometry, x))
    return lplib.Embedding(left, right, np.ones(left.shape[1]))


STUDENTS = {
    "student-128": student,
    "teacher": teacher_of,
    **{f"student-{dim}": partial(student, dim=dim) for dim in (8, 32, 512)},
    "unsigned": partial(student, negative_share=0),
    "student-of-edges": student_of_edges,
    "student-of-heuristic": student_of_heuristic,
    "heuristic": "resource_allocation",
}
GEOMETRIES = ["signed", "dot", "asymmetric", "distance"]
TEACHERS = {
    "teacher": "reranker",
    "unlearned": lplib.method("reranker", steps=0),
    "one-peer": lplib.method("reranker", peers=1),
    "rank-one": lplib.method("reranker", rank=1),
}
EASES = {f"ease-{penalty}": lplib.method("ease", penalty=penalty) for penalty in (0.25, 1, 4)}
STUDIES: dict[str, tuple[list[str], dict[str, Any]]] = {
    "students": (["hi-ii-14", "blogcatalog", "cora", "ca-hepph"], STUDENTS),
    "geometries": (["hi-ii-14", "cora"], {x: partial(in_geometry, geometry=x) for x in GEOMETRIES}),
    "uniform": (["ogbl-ddi"], {"teacher": "reranker"} | EASES),
    "teachers": (["hi-ii-14", "cora", "blogcatalog"], TEACHERS),
}


def measure(name: str, variants: dict[str, Any], official: bool) -> pd.DataFrame:
    """Each variant's VCMPR@10, and its lead over the first with the paired interval."""
    split = lplib.split(lplib.load(name), official=official)
    result = lplib.evaluate(split, variants, metrics="vcmpr", score="dot")
    leads = pd.concat([result.compare(variant, next(iter(variants))) for variant in variants])
    table = {"graph": name, "variant": list(variants), "value": result.summary().value.to_numpy()}
    return pd.DataFrame(table).assign(
        lead=leads.value.to_numpy(), low=leads.low.to_numpy(), high=leads.high.to_numpy()
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="*", default=list(STUDIES), help=", ".join(STUDIES))
    parser.add_argument("--out", type=Path, default=RECORDS)
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    for study in given.studies:
        lplib.errors.require_choice("study", study, STUDIES)
        graphs, variants = STUDIES[study]
        with threads(1):
            table = pd.concat([measure(name, variants, study != "uniform") for name in graphs])
        table.round(4).to_csv(given.out / f"{study}.csv", index=False, lineterminator="\n")
