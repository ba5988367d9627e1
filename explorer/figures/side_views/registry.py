"""The panels of each view in scene/side_views/registry.py."""

from collections.abc import Callable

from PySide6.QtCore import QRectF

from explorer.figures.panel import Panel, PartCache
from explorer.figures.side_views import predict, rates, solution, step, weights
from explorer.figures.side_views.bowl import panel as bowl
from explorer.figures.side_views.features import arrangement as features
from explorer.figures.side_views.fit import panel as fit
from explorer.figures.style import Style
from explorer.scene.resolve.result import Result

# From the view's rectangle, the style, the result, whether the run is revealed, and the cache.
SIDE_VIEW_PANELS: dict[str, Callable[[QRectF, Style, Result, bool, PartCache], list[Panel]]] = {
    "features": features.build,
    "fit": fit.build,
    "step": step.build,
    "bowl": bowl.build,
    "rates": rates.build,
    "weights": weights.build,
    "solution": solution.build,
    "predict": predict.build,
}
