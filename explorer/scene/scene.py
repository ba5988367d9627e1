"""The Scene: everything that decides the picture, frozen. checking.py says what is possible."""

from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from explorer.maths.formula.parsing import read_variables
from explorer.maths.optimizers import Settings
from explorer.maths.terms import term_count
from explorer.tables.edits import Edits, edited_table
from explorer.tables.history import History
from explorer.tables.reading import ReadOptions
from explorer.tables.table import Table

MOST_ITERATIONS = 1_000_000
_EDITED = " (edited)"
MOST_FEATURES = 100
HIGHEST_DEGREE = 15
ZOOM_RANGE = 1e8
MARKS = ("levels", "components", "field", "axes")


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
    """A table, where it came from, and any edits made to it by hand. Compared by identity."""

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
    ) -> None:
        self._table, self.title, self.sample, self.recipe = table, title, sample, recipe
        self.path, self.pasted, self.options = path, pasted, options or ReadOptions()
        self.edited_from: Source | None = None
        self.edits = Edits()

    def edited(self, edits: Edits) -> "Source":
        """The unedited table with these edits, in place of any earlier ones."""
        source = Source(self._table, self.plain_title + _EDITED)
        source.edited_from, source.edits = self.unedited, edits
        return source

    @property
    def plain_title(self) -> str:
        """Without the mark of edits, which a format 1 lecture keeps only in the title."""
        return self.title.removesuffix(_EDITED)

    @property
    def table(self) -> Table:
        """An edited table is made on demand, so that slides and undo steps hold no copies."""
        return edited_table(self._table, self.edits) if self.edited_from else self._table

    @property
    def files(self) -> list[Path]:
        """Those that it was read from."""
        source = self.unedited
        return [path for path in (source.path, source.options.target_file) if path]

    @property
    def built_in(self) -> bool:
        """Whether the data is a sample or generated, and so not the user's own."""
        return bool(self.unedited.sample or self.unedited.recipe)

    @property
    def unedited(self) -> "Source":
        return self.edited_from or self

    @property
    def lineage(self) -> object:
        """What stays the same while points are dragged or the recipe is varied."""
        return Recipe if self.unedited.recipe else self.unedited


class Dataset(_Frozen, frozen=True, cache_hash=True, tag="dataset"):
    """The columns and rows of a table that are in use.

    A feature or the target may be a derived column, such as log(area): see tables/derived.py.
    """

    source: Source
    features: tuple[str, ...]
    target: str
    switched_off: frozenset[int] = frozenset()  # rows of the table, from 0

    @property
    def columns_used(self) -> set[str]:
        """Those of the file that the features and the target are, or are derived from."""
        return self.source.unedited.table.columns_behind((*self.features, self.target))

    @property
    def categories(self) -> dict[str, tuple[int, ...]]:
        """For each category in use, the places of its 0/1 terms among the features."""
        places: dict[str, tuple[int, ...]] = {}
        for place, name in enumerate(self.features):
            if category := self.source.unedited.table.column(name).category:
                places[category] = (*places.get(category, ()), place)
        return places


class Inputs(_Frozen, frozen=True):
    """What the model is given, beyond the columns themselves."""

    degree: int = 1
    products: bool = True  # x₁x₂ as well as x₁² and x₂²
    roots: bool = False
    moons: int = 0  # random, useless features
    held_out: float = 0.0  # the share of the rows kept from training
    seed: int = 0  # of the moons and of the rows held out


class Model(_Frozen, frozen=True):
    kind: str = "linear"  # a key of MODELS
    intercept: bool = True
    penalty: Literal["none", "ridge", "lasso"] = "none"
    strength: float = 0.0  # λ
    solve_intercept: bool = False  # θ₀ takes its best value at every point, and does not descend
    cost: Literal["half-mse", "mse"] = "half-mse"  # of least squares: 1/2m, or 1/m

    @property
    def factor(self) -> float:
        """J, penalty included, against that with 1/2m. It moves no minimum."""
        return 2.0 if self.cost == "mse" else 1.0

    @property
    def ridge(self) -> float:
        return self.strength if self.penalty == "ridge" else 0.0

    @property
    def lasso(self) -> float:
        return self.strength if self.penalty == "lasso" else 0.0

    @property
    def penalises(self) -> bool:
        return self.penalty != "none" and self.strength > 0

    def without_penalty(self) -> "Model":
        return replace(self, penalty="none", strength=0.0)


class Function(_Frozen, frozen=True, tag="function"):
    """A surface f(x, y) in place of data and model."""

    text: str
    box: tuple[float, ...]  # the home view: x from, x to and, with two variables, y from, y to
    gallery: str | None = None


class Zoom(_Frozen, frozen=True):
    """The part of a contour plot in sight, measured against its home view.

    So it means the same at any window size and at any point of the morph.
    """

    x: float = 0.0
    y: float = 0.0
    width: float = 1.0
    height: float = 1.0


class PinnedRun(_Frozen, frozen=True):
    """A pinned run. It is run again on the present data, so it cannot go stale."""

    method: str
    amount: float
    optimizer: str
    settings: Settings
    alpha: float
    start: tuple[float, ...] | None
    iterations: int
    tolerance: float | None
    solve_intercept: bool = False


class SideViewState(_Frozen, frozen=True):
    """Which view lies beside the contours, and the settings of all such views."""

    name: str = ""  # a key of SIDE_VIEWS, or none
    row: int = 0  # among the training rows, for the worked step
    query: tuple[float, ...] | None = None  # raw feature values to predict from; None is typical
    dials: tuple[tuple[str, float], ...] = ()  # (key, value) of each dial that was moved


class Display(_Frozen, frozen=True):
    """How the runs are looked at. Nothing here may change a run."""

    axes: tuple[int, int] | None = None  # the parameters shown; None is the first two weights
    others_best: bool = False  # parameters not shown are at their best values
    true_scale: bool = False  # never stretch an axis
    log_cost: bool = True
    marks: frozenset[str] = frozenset()  # of MARKS, on the contours
    framed_start: tuple[float, ...] | None = None  # holds the view still in a drag of the start
    raw_zoom: Zoom = Zoom()
    scaled_zoom: Zoom = Zoom()
    side_view: SideViewState = SideViewState()


class Scene(_Frozen, frozen=True):
    subject: Dataset | Function
    inputs: Inputs = Inputs()
    model: Model = Model()

    method: str = "zscore"  # a key of METHODS
    amount: float = 0.0  # of that scaling: 0 is raw, 1 is scaled, and between is the morph
    optimizer: str = "gd"  # a key of OPTIMIZERS
    settings: Settings = Settings()
    alphas: tuple[tuple[str, str, float], ...] = ()  # (optimizer, method or "none", α) as set
    partway_alpha: tuple[float, float] | None = None  # (amount, α) set in the middle of the morph
    same_alpha: float | None = None  # one α for every scaling
    raw_share: float | None = None  # of the limit: plain descent's suggested α on raw features
    iterations: int = 60
    tolerance: float | None = None  # ε of the stopping test
    start: tuple[float, ...] | None = None  # in the original units; None is θ = 0
    alpha_start: tuple[float, ...] | None = None  # holds α still while the start is dragged

    compare: bool = False  # the raw run beside the scaled one
    rivals: tuple[str, ...] = ()  # other optimizers in the race
    several_rates: bool = False
    pinned: PinnedRun | None = None
    my_run: History | None = None  # the user's own θ at each step, in the units of the scaling

    display: Display = Display()

    @property
    def nearer_end(self) -> float:
        """Of the morph: 0 for raw, or 1 for scaled."""
        return float(self.amount >= 0.5)

    @property
    def data(self) -> Dataset | None:
        return self.subject if isinstance(self.subject, Dataset) else None

    @property
    def function(self) -> Function | None:
        return self.subject if isinstance(self.subject, Function) else None

    @property
    def title(self) -> str:
        if isinstance(self.subject, Function):
            text = self.subject.text
            if "=" in text:
                return text
            names = read_variables(text)
            surface = len(self.subject.box) == 4 and names in (("x",), ("y",))
            return f"f({'x, y' if surface else ', '.join(names)}) = {text}"
        return self.subject.source.title

    def same_subject(self, other: "Scene") -> bool:
        if self.data and other.data:
            return self.data.source.lineage is other.data.source.lineage
        return self.subject == other.subject

    def same_run(self, other: "Scene") -> bool:
        """Whether the two differ only in how they are looked at."""
        return replace(self, display=other.display) == other

    def same_cost(self, other: "Scene") -> bool:
        """Whether only a change of scaling lies between the two scenes' costs."""
        return (self.subject, self.inputs, self.model) == (other.subject, other.inputs, other.model)


def parameter_count(scene: Scene) -> int:
    if isinstance(scene.subject, Function):
        return len(scene.subject.box) // 2
    inputs, data = scene.inputs, scene.subject
    groups = tuple(data.categories.values())
    terms = term_count(len(data.features), inputs.degree, inputs.products, inputs.roots, groups)
    return terms + inputs.moons + scene.model.intercept
