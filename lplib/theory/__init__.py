"""The bounds, constructions and random graph models of the book's theory chapters."""

from lplib.predictors.matrices.laplacian import limit_matrix
from lplib.predictors.matrices.logistic import factorize as logistic_pca
from lplib.predictors.matrices.logistic import wrong_signs
from lplib.theory.bounds import (
    cone_bound,
    cycle_bound,
    matching_bound,
    shares,
    significant_pairs,
    trace_bound,
)
from lplib.theory.constructions import (
    circle,
    circulant,
    earlier_neighbors,
    nonnegative_factors,
    polynomial_factors,
    sparse_factors,
    triangle_chain,
)
from lplib.theory.models import (
    expected_triangles,
    odds_product,
    overlap,
    sample_graph,
    svd_factors,
    triangle_curve,
)
