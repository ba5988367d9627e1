"""The Scene: everything that decides the picture, frozen."""

import math
from pathlib import Path

from msgspec import Struct

from explorer.errors import InputError
from explorer.maths.scaling import METHODS
from explorer.tables.reading import ReadOptions
from explorer.tables.table import Table

MOST_ITERATIONS = 1_000_000
MOST_FEATURES = 100
ZOOM_RANGE = 1e8
_LARGEST_NUMBER = 1e100
_SMALLEST_ALPHA = 1e-250


class Source:
    """A table and where it came from. Compared by identity, like the table."""

    def __init__(
        self,
        table: Table,
        title: str,
        *,
        sample: str | None = None,
        path: Path | None = None,
        pasted: str | None = None,
        options: ReadOptions | None = None,
    ) -> None:
        self.table, self.title, self.sample = table, title, sample
        self.path, self.pasted, self.options = path, pasted, options or ReadOptions()


class Data(Struct, frozen=True, omit_defaults=True, cache_hash=True, forbid_unknown_fields=True):
    source: Source
    features: tuple[str, ...]
    target: str
    switched_off: frozenset[int] = frozenset()  # rows of the table, from 0


class View(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The part of a contour plot in sight, measured against its home view (see framing.py).

    So it means the same at any window size and at any point of the morph.
    """

    x: float = 0.0
    y: float = 0.0
    width: float = 1.0
    height: float = 1.0


class Scene(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    data: Data
    method: str = "zscore"  # a key of METHODS
    amount: float = 0.0  # of that scaling: 0 is raw, 1 is scaled, and between is the morph
    alphas: tuple[tuple[str, float], ...] = ()  # those the user set, by "none" or a method's key
    partway_alpha: tuple[float, float] | None = None  # (amount, α) set in the middle of the morph
    same_alpha: float | None = None  # one α for every scaling
    iterations: int = 60
    tolerance: float | None = None  # ε of the stopping test
    start: tuple[float, ...] | None = None  # in the original units; None is θ = 0
    framed_start: tuple[float, ...] | None = None  # holds the view still while `start` is dragged
    axes: tuple[int, int] | None = None  # the two parameters shown; None is the first two weights
    compare: bool = False  # the raw run beside the scaled one
    others_best: bool = False  # parameters not shown are at their best values, not the current
    true_scale: bool = False  # never stretch an axis
    log_cost: bool = True
    raw_view: View = View()
    scaled_view: View = View()

    def same_subject(self, other: "Scene") -> bool:
        return self.data.source is other.data.source


def check(scene: Scene) -> None:
    """Raise InputError for an impossible value, whether typed or read from a file."""
    count = len(scene.data.features) + 1
    if not 1 < count <= MOST_FEATURES + 1:
        raise InputError(f"Choose from 1 to {MOST_FEATURES} features.")
    table = scene.data.source.table
    numeric = {column.name for column in table.columns if column.values is not None}
    for name in (*scene.data.features, scene.data.target):
        if name not in numeric:
            raise InputError(f"{scene.data.source.title} has no column of numbers named “{name}”.")
    if (
        not 0
        <= min(scene.data.switched_off, default=0)
        <= max(scene.data.switched_off, default=0)
        < table.rows
    ):
        raise InputError("A row that is switched off is not in the table.")
    if scene.method not in METHODS or not 0 <= scene.amount <= 1:
        raise InputError(f"The scaling must be one of {', '.join(METHODS)}, from 0 to 100%.")
    if not 0 <= scene.iterations <= MOST_ITERATIONS:
        raise InputError(f"Iterations must be from 0 to {MOST_ITERATIONS:,}.")
    if scene.tolerance is not None and not 0 < scene.tolerance < math.inf:
        raise InputError("The stopping test's ε must be greater than 0.")
    partway = [scene.partway_alpha] if scene.partway_alpha else []
    for alpha in [scene.same_alpha, *(pair[1] for pair in [*scene.alphas, *partway])]:
        if alpha is not None and not alpha > 0:
            raise InputError("The learning rate must be greater than 0.")
        if alpha is not None and not _SMALLEST_ALPHA <= alpha <= _LARGEST_NUMBER:
            raise InputError("The learning rate must be from 1e-250 to 1e100.")
    for start in (scene.start, scene.framed_start):
        if start is not None and len(start) != count:
            raise InputError(f"The start needs {count} numbers, the intercept first.")
        if not all(abs(value) <= _LARGEST_NUMBER for value in start or ()):
            raise InputError("The start's numbers must lie within ±1e100.")
    if scene.axes and len(set(scene.axes) & set(range(count))) != 2:
        raise InputError(f"The axes must be two different parameters from 0 to {count - 1}.")
    for view in (scene.raw_view, scene.scaled_view):
        sizes_fit = all(1e-20 <= size <= 1e20 for size in (view.width, view.height))
        if not (sizes_fit and abs(view.x) + abs(view.y) <= 1e20):
            raise InputError("The view is zoomed or moved too far.")
