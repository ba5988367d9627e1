"""What an author may put on a slide beside its words, or take off it."""

from typing import Annotated

from msgspec import Meta, Struct

# What can be left off a figure, and what each is called in the editor.
HIDABLE = {
    "contours": "The contours",
    "cost": "The cost plot",
    "view": "The side view",
    "verdict": "The verdict",
    "reason": "The verdict's reason",
    "alpha": "The line with α",
    "limit": "The α limit",
    "ratio": "The shape",
    "minimum": "The minimum",
    "start": "The start",
    "path": "The path",
    "tangent": "The tangent, with one parameter",
    "lowest": "The lowest J",
    "error": "The Fit view's error or accuracy",
    "gauge": "The gauge of θ₀",
    "footnote": "The footnote",
}
# The figure's own texts that can be overwritten.
REWORDABLE = {
    "heading": "The plot's title",
    "raw_heading": "The raw plot's title, side by side",
    "x": "The name across",
    "y": "The name upward",
    "cost_heading": "The cost plot's title",
    "cost_x": "The cost plot's name across",
    "cost_y": "The cost plot's name upward",
    "verdict": "The verdict",
    "raw_verdict": "The raw plot's verdict, side by side",
}
# The window's controls that a lesson may keep out of sight.
CONTROLS = (
    *("scaling", "alpha", "iterations"),
    *("view", "recipe", "columns", "model", "optimizer", "start"),  # the sidebar's sections
    *("views", "compare"),  # above the figure
    *("play", "intercept", "log_cost"),  # the bar under it, and two switches in that
)


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Parts(_Part, frozen=True):
    hidden: frozenset[str] = frozenset()  # of HIDABLE; with no plot left, a slide is words alone
    texts: tuple[tuple[str, str], ...] = ()  # (a key of REWORDABLE, the text in its place)


class Callout(_Part, frozen=True):
    """A label pinned to a model, so that it follows the zoom and the morph."""

    text: str
    theta: tuple[float, ...]  # in the original units
    offset: tuple[float, float] = (50.0, -36.0)  # of the label from that place, in a style's units
    arrow: bool = True
    click: Annotated[int, Meta(ge=0, le=100)] = 0  # it appears so many clicks after the run's end


class Choice(_Part, frozen=True):
    """One answer to a question: words to choose or, given `theta`, a place to click."""

    text: str = ""
    feedback: str = ""
    right: bool = False
    theta: tuple[float, ...] | None = None  # in the original units
    radius: float = 0.08  # within which a click counts, as a share of the home view


class Question(_Part, frozen=True):
    """Its words are the slide's caption."""

    choices: tuple[Choice, ...] = ()
    elsewhere: str = ""  # the feedback on a click that is near none of the places

    @property
    def has_places(self) -> bool:
        return any(choice.theta is not None for choice in self.choices)
