"""DataFrames in, matplotlib figures out. A method looks the same on every page."""

from lplib.metrics.measure import metric_label
from lplib.plots.charts import auc_against_vcmpr, by_degree, curve, overview, panels
from lplib.plots.drawing import draw_graph
from lplib.plots.figures import canvas, describe, show
from lplib.plots.styles import COLORS, style
from lplib.plots.tables import table
from lplib.predictors.registry import label
