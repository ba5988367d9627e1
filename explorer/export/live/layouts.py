"""Recording each picture of a slide twice, for a wide screen and for a phone."""

import math
from dataclasses import replace

from msgspec import structs
from PySide6.QtCore import QSize

from explorer.export.live.recorder import FigureRecorder, Recorder
from explorer.export.live.script import Picture
from explorer.export.live.tape import Tape
from explorer.export.settings import Size
from explorer.figures.contours.verdict_panel import VerdictPanel
from explorer.figures.options import FigureOptions
from explorer.figures.style import Style
from explorer.lecture.markup import plain
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Scene
from explorer.wording.verdict import verdict

_WIDE_AREA = 1280 * 720  # pixels; only the shape of the export's size matters
# Twice a phone's pixels, since type has whole sizes.
_NARROW_WIDTH, _NARROW_TEXT, _LEAST_HEIGHT = 750, 1.3, 800
_HEIGHTS = {"contours": 600, "verdict": 130, "cost": 440, "view": 700}  # of each part there
_ROOM_A_LETTER, _ROOM_A_CHOICE, _MOST_ROOM = 1.25, 70, 1100  # that words add to its height


class Layouts:
    def __init__(self, size: Size, scene: Scene, options: FigureOptions) -> None:
        """The slide's `scene` and `options` decide how tall its narrow layout is."""
        zoom = math.sqrt(_WIDE_AREA / math.prod(size))
        wide = round(size[0] * zoom), round(size[1] * zoom)
        self.sizes = [wide, (_NARROW_WIDTH, _narrow_height(scene, options))]
        self.tape = Tape()
        self.recorders = [FigureRecorder(self.tape, QSize(*each)) for each in self.sizes]

    def record(self, result: Result, step: int, options: FigureOptions) -> Picture:
        wide, narrow = self.recorders
        parts = structs.replace(options.parts, hidden=_narrow_hidden(result.scene, options))
        larger = replace(options, text_scale=options.text_scale * _NARROW_TEXT, parts=parts)
        return wide.record(result, step, options), narrow.record(result, step, larger)

    def recorder(self, style: Style) -> Recorder:
        return Recorder(self.tape, style)

    def verdict(self, result: Result) -> str:
        """What the picture just recorded says of its runs."""
        recorder = self.recorders[0]
        style, said = recorder.figure.style, []
        if not style.shows("verdict") or not has_plots(style.hidden, result.scene):
            return ""
        panels = [panel for panel in recorder.written if isinstance(panel, VerdictPanel)]
        for place, plotted in enumerate(result.main_runs):
            lines = [verdict(plotted, style.notation).sentence]
            if len(panels) == len(result.main_runs):
                lines = recorder.written[panels[place]]
            said += [f"{plotted.scaled_cost.title}.", *lines]
        return " ".join(said)


def has_plots(hidden: frozenset[str], scene: Scene) -> bool:
    return _has_view(hidden, scene) or not hidden >= {"contours", "cost"}


def _has_view(hidden: frozenset[str], scene: Scene) -> bool:
    return bool(scene.display.side_view.name) and "view" not in hidden


def _narrow_height(scene: Scene, options: FigureOptions) -> int:
    choices = options.question.choices if options.question else ()
    texts = (
        options.title * 3,
        max(options.caption, options.answer, key=len),
        max((choice.feedback for choice in choices), key=len, default=""),
    )
    letters = sum(len(plain(text, options.formulas)) + 25 * text.count("\n") for text in texts)
    cards = sum(choice.theta is None for choice in choices)
    room = min(_ROOM_A_LETTER * letters + _ROOM_A_CHOICE * cards, _MOST_ROOM)
    hidden = _narrow_hidden(scene, options)
    if not has_plots(hidden, scene):
        return max(_LEAST_HEIGHT, round(2 * room))
    shown = _HEIGHTS.keys() - hidden - (set() if _has_view(hidden, scene) else {"view"})
    plots = sum(_HEIGHTS[part] for part in shown) if options.panel == "all" else _HEIGHTS["view"]
    return max(_LEAST_HEIGHT, round(plots + room))


def _narrow_hidden(scene: Scene, options: FigureOptions) -> frozenset[str]:
    """Under the contours, a side view needs a phone's whole width."""
    hidden = options.parts.hidden
    crowded = _has_view(hidden, scene) and "contours" not in hidden and options.panel == "all"
    return hidden | {"cost"} if crowded else hidden
