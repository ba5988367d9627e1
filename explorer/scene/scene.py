"""The Scene: everything that decides the picture, frozen. checking.py says what is possible."""

from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from explorer.maths.optimizers import Settings
from explorer.tables.reading import ReadOptions
from explorer.tables.table import Table

MOST_ITERATIONS = 1_000_000
MOST_FEATURES = 100
HIGHEST_DEGREE = 10
ZOOM_RANGE = 1e8
_LOOKS = (
    "axes",
    "others_best",
    "true_scale",
    "log_cost",
    "marks",
    "raw_view",
    "scaled_view",
    "detail",
)


class _Frozen(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Recipe(_Frozen, frozen=True):
    """Generated data: see generated.py."""

    ratio: float = 6.0  # of the two features' ranges
    offset: float = 0.0  # of their means from 0, in σ
    correlation: float = 0.0
    noise: float = 0.3  # against the σ of the noiseless target
    rows: int = 80
    seed: int = 1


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
        recipe: Recipe | None = None,
        edited_from: "Source | None" = None,
    ) -> None:
        self.table, self.title, self.sample, self.recipe = table, title, sample, recipe
        self.path, self.pasted, self.options = path, pasted, options or ReadOptions()
        self.edited_from = edited_from  # the source before any point was moved

    @property
    def unedited(self) -> "Source":
        return self.edited_from or self

    @property
    def lineage(self) -> object:
        """What stays the same while points are dragged or the recipe is varied."""
        return Recipe if self.unedited.recipe else self.unedited


class Data(_Frozen, frozen=True, cache_hash=True):
    source: Source
    features: tuple[str, ...]
    target: str
    switched_off: frozenset[int] = frozenset()  # rows of the table, from 0


class Inputs(_Frozen, frozen=True):
    """What the model is given, beyond the columns themselves."""

    degree: int = 1
    products: bool = True  # x₁x₂ as well as x₁² and x₂²
    roots: bool = False
    moons: int = 0  # random, useless features
    held_out: float = 0.0  # the share of the rows kept from training
    seed: int = 0  # of the moons and of the rows held out


class Model(_Frozen, frozen=True):
    kind: Literal["linear", "logistic"] = "linear"
    intercept: bool = True
    penalty: Literal["none", "ridge", "lasso"] = "none"
    strength: float = 0.0  # λ


class Function(_Frozen, frozen=True):
    """A surface f(x, y) in place of data and model."""

    text: str
    box: tuple[float, float, float, float]  # the home view: x from, x to, y from, y to
    gallery: str | None = None


class View(_Frozen, frozen=True):
    """The part of a contour plot in sight, measured against its home view (see framing.py).

    So it means the same at any window size and at any point of the morph.
    """

    x: float = 0.0
    y: float = 0.0
    width: float = 1.0
    height: float = 1.0


class Ghost(_Frozen, frozen=True):
    """A pinned run. It is run again on the present data, so it cannot go stale."""

    method: str
    amount: float
    optimizer: str
    settings: Settings
    alpha: float
    start: tuple[float, ...] | None
    iterations: int
    tolerance: float | None


class Detail(_Frozen, frozen=True):
    """The view beside the contours, and the settings of all such views."""

    name: str = ""  # a key of details.DETAILS, or none
    row: int = 0  # among the training rows, for the worked step
    query: tuple[float, ...] | None = None  # raw feature values to predict from; None is typical
    turn: float = 0.0  # of a 3-D view, in degrees from where it opens
    tilt: float = 0.6  # of a 3-D view: 0 looks straight down, 1 from the side


class Scene(_Frozen, frozen=True):
    data: Data
    inputs: Inputs = Inputs()
    model: Model = Model()
    function: Function | None = None

    method: str = "zscore"  # a key of METHODS
    amount: float = 0.0  # of that scaling: 0 is raw, 1 is scaled, and between is the morph
    optimizer: str = "gd"  # a key of OPTIMIZERS
    settings: Settings = Settings()
    alphas: tuple[tuple[str, str, float], ...] = ()  # (optimizer, method or "none", α) as set
    partway_alpha: tuple[float, float] | None = None  # (amount, α) set in the middle of the morph
    same_alpha: float | None = None  # one α for every scaling
    iterations: int = 60
    tolerance: float | None = None  # ε of the stopping test
    start: tuple[float, ...] | None = None  # in the original units; None is θ = 0

    compare: bool = False  # the raw run beside the scaled one
    rivals: tuple[str, ...] = ()  # other optimizers in the race
    several_rates: bool = False
    ghost: Ghost | None = None

    axes: tuple[int, int] | None = None  # the two parameters shown; None is the first two weights
    others_best: bool = False  # parameters not shown are at their best values, not the current
    true_scale: bool = False  # never stretch an axis
    log_cost: bool = True
    marks: frozenset[Literal["components", "field", "axes"]] = frozenset()  # on the contours
    framed_start: tuple[float, ...] | None = None  # holds the view still while `start` is dragged
    raw_view: View = View()
    scaled_view: View = View()
    detail: Detail = Detail()

    @property
    def title(self) -> str:
        return f"f(x, y) = {self.function.text}" if self.function else self.data.source.title

    def same_subject(self, other: "Scene") -> bool:
        if self.function or other.function:
            return self.function == other.function
        return self.data.source.lineage is other.data.source.lineage

    def same_run(self, other: "Scene") -> bool:
        """Whether the two differ only in how they are looked at."""
        return replace(self, **{name: getattr(other, name) for name in _LOOKS}) == other

    def same_bowl(self, other: "Scene") -> bool:
        """Whether only a change of scaling lies between the two scenes' costs."""
        mine = self.data, self.inputs, self.model, self.function
        return mine == (other.data, other.inputs, other.model, other.function)
