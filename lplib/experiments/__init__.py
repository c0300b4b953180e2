"""The paper's experiments: the resumable grid, and recorded and published results."""

from lplib.experiments.archive import is_recorded, published, recorded, results
from lplib.experiments.grid import reproduce
