"""The export dialog's controls, and the request that they add up to."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from explorer.export.formats.registry import FORMATS, format_of
from explorer.export.request import Request, with_steps
from explorer.export.settings import (
    ANIMATIONS,
    SIZES,
    THEME_LABELS,
    Settings,
    parse_build_up,
    parse_seconds,
    parse_size,
    parse_text_size,
    round_steps,
)
from explorer.figures.options import PANELS
from explorer.lecture.slide_parts import Parts
from explorer.lecture.slides import Lecture, Slide
from explorer.scene.scene import Scene
from explorer.tables.phrases import counted
from explorer.text.typed import parse_count
from explorer.window.export.parts_box import PartsBox
from explorer.window.widgets.basics import CheckBox, column, describe, holder, label, row
from explorer.window.widgets.choice import Choice
from explorer.window.widgets.section import Section

_LABELS = {ending: format.label for ending, format in FORMATS.items()}
_FIGURE = {False: "This figure"}  # the scope; True is the whole lecture
_STILLS = {"step": "One step", "build-up": "Build-up of steps", "question": "Question: path hidden"}
_LAYOUTS = {False: "Handout, on A4", True: "Slides, a page for each click"}
_PRESETS = {name: name[0].upper() + name[1:] for name in SIZES} | {"": "Other"}
_BOXES = {  # the label and tip of each check box, by its field in Settings
    "settings_line": ("Settings line", "The learning rate under each verdict"),
    "data_line": ("Name the data", "The table and the columns in use"),
    "transparent": ("Transparent", "No background"),
    "answers": ("Answers", "Each question is followed by its answer"),
    "notes": ("Print the notes", "Each slide's notes under it"),
}


class ExportForm(QWidget):
    """Shows only the controls that matter to the format chosen."""

    changed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._lecture, self._kept = Lecture(), settings
        self._slide: Slide | None = None  # the one in sight
        self._revealed, self._prefilled = True, ("", "")
        choice, field = self._choice, self._field
        self.format = choice("Format", "The kind of file", _LABELS, settings.format)
        self.scope = choice("Export", "The figure in the window, or every slide", _FIGURE, False)
        self.pages = choice("Pages", "To print or to project", _LAYOUTS, settings.full_slides)
        self.shows = choice("Shows", "What the picture shows", _STILLS, "step")
        self.step = field("Step", "The step to show; empty follows the window")
        self.build_up = field("Steps", "A numbered picture for each, such as 0-3, 10, last")
        self.first = field("First step", "Where the animation begins", "0")
        self.last = field("Last step", "Where the animation ends", "last")
        self.seconds = field("Seconds", "The length of the motion", "automatic")
        self.preset = Choice("Shape", "A usual size", self._take_preset)
        self.pixels = field("Size", "Width × height in pixels. Type and lines scale with it.")
        self.theme = choice("Theme", "The figure's colours", THEME_LABELS, settings.theme)
        self.panel = choice("Panel", "The whole figure or one panel", PANELS, settings.panel)
        self.text_size = field("Text size", "From 50 to 160%")
        self.title = field("Title", "Above the figure", "none")
        self.caption = field("Caption", "{needed}, {alpha} and {ratio} become numbers", "none")
        self.parts = PartsBox()
        self.parts.changed.connect(self.changed)
        tip = "Leave parts off the figure, or overwrite its texts"
        self.more = Section("Hide or reword", tip, lambda: self.parts)
        self.boxes = {key: CheckBox(*_BOXES[key], lambda _: self.changed.emit()) for key in _BOXES}
        for key, box in self.boxes.items():
            box.setChecked(getattr(settings, key))
        self.pixels.setText("{} × {}".format(*settings.size))
        self.text_size.setText(f"{settings.text_size:g}%")
        self.seconds.setText(f"{settings.seconds:g}" if settings.seconds else "")

        self._span = holder(row(self.first, label("to"), self.last))
        self._size = holder(row(self.preset, self.pixels))
        self._box_column = holder(column(*self.boxes.values()))
        self._rows = rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(8)
        rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        names = {self._span: "Steps", self._size: "Size"}
        for part in (
            *(self.format, self.scope, self.pages, self.shows, self.step, self.build_up),
            *(self._span, self.seconds, self._size, self.theme, self.panel, self.text_size),
            *(self.title, self.caption, self._box_column),
        ):
            name = label(names.get(part, part.accessibleName()))
            name.setMinimumWidth(62)  # so that the fields stay put as rows come and go
            rows.addRow(name, part)
        rows.addRow(self.more)
        self.changed.connect(self._arrange)
        self._arrange()

    def want_lecture(self, lecture: Lecture, wanted: bool) -> None:
        """Begin on the whole lecture if it is asked for, or if the format holds many pages."""
        if lecture.slides and (wanted or FORMATS[self.format.value].one_file):
            self.scope.offer({True: ""}, True)
            if not format_of(self.format.value, whole_lecture=True).one_file:
                self.format.offer(_LABELS, "pptx")
        self.offer_lecture(lecture)

    def offer_lecture(self, lecture: Lecture) -> None:
        self._lecture = lecture
        self._arrange()

    def follow_slide(self, slide: Slide | None, revealed: bool) -> None:
        """Take on the slide in sight. What was typed stays until the slide's own words change."""
        before, self._slide = self._slide, slide
        parts = slide.parts if slide else Parts()
        if parts != (before.parts if before else Parts()):
            self.parts.show_parts(parts)
        if revealed != self._revealed and self._shown() in _STILLS:
            self.shows.offer(_STILLS, "step" if revealed else "question")
        self._revealed = revealed
        self._arrange()
        words = ("", "")
        if slide:
            answered = revealed and self._shown() != "question"
            words = slide.title, slide.answer if slide.answer and answered else slide.caption
        for field, text, old in zip(
            (self.title, self.caption), words, self._prefilled, strict=True
        ):
            if text != old:
                field.setText(text)
                field.setCursorPosition(0)
        self._prefilled = words

    def settings(self) -> Settings:
        """Raises InputError for a field in sight that cannot be read. Hidden ones are not read."""
        fields: dict[str, Any] = {key: box.isChecked() for key, box in self.boxes.items()}
        fields |= {key: getattr(self, key).value for key in ("format", "theme", "panel")}
        fields["full_slides"] = self.pages.value
        if self._in_use(self._size):
            fields["size"] = parse_size(self.pixels.text())
            fields["text_size"] = parse_text_size(self.text_size.text())
        if self._in_use(self.seconds):
            typed = self.seconds.text().strip()
            fields["seconds"] = parse_seconds(typed) if typed else None
        if self._shown() in ANIMATIONS:
            fields["animation"] = self.shows.value
        self._kept = replace(self._kept, **fields).checked()
        return self._kept

    def request(self, scene: Scene, step: int, length: int, notation: str) -> Request:
        """The export asked for, while the window shows this step of a run. Raises InputError."""
        settings = self.settings()
        self.step.setPlaceholderText(f"{step:,}, as in the window")
        if self.scope.value:
            settings = replace(settings, animation="descent", seconds=None)
            return Request(settings, notation, self._lecture.slides, whole_lecture=True)
        shows = self._shown()
        title, caption = self.title.text().strip(), self.caption.text().strip()
        slide = Slide(scene, title, caption, motion="play" if shows in ANIMATIONS else "still")
        slide = replace(slide, parts=self.parts.parts)
        if own := self._slide:
            slide = replace(slide, callouts=own.callouts, formulas=own.formulas)
            if shows == "question":
                slide = replace(slide, ask=own.ask, question=own.question)
        if shows == "step":
            typed = _count(self.step)
            slide = with_steps(slide, None, step if typed is None else typed, length)
        elif shows == "descent":
            slide = with_steps(slide, _count(self.first), _count(self.last), length)
        usual = ", ".join(map(str, round_steps(length)))  # its end tells where a run blows up
        self.build_up.setPlaceholderText(usual if self._revealed else "automatic")
        build_up: tuple[int, ...] = ()
        if shows == "build-up":
            build_up = parse_build_up(self.build_up.text().strip() or "auto", length)
        return Request(settings, notation, (slide,), False, shows == "question", build_up)

    def _arrange(self) -> None:
        count = len(self._lecture.slides)
        lecture = {True: f"Whole lecture, {counted(count, 'slide')}"} if count else {}
        self.scope.offer(_FIGURE | lecture, bool(count) and self.scope.value)
        format = format_of(self.format.value, self.scope.value, self.pages.value)
        options = (_STILLS if format.still else {}) | (ANIMATIONS if format.moves else {})
        shows = self._shown()
        if shows not in options:
            still = "step" if self._revealed else "question"
            shows = still if format.still else self._kept.animation
        if format.asks:
            options, shows = {"descent": "Scaling, α and playback"}, "descent"
        self.shows.offer(options, shows)
        typed = self.pixels.text().replace(" ", "").replace("x", "×")
        presets = {"{}×{}".format(*size): name for name, size in SIZES.items()}
        self.preset.offer(_PRESETS, presets.get(typed, ""))

        drawn, single = format.drawn, format.drawn and not self.scope.value
        for part, shown in (
            (self.scope, count > 0),
            (self.pages, self.scope.value and bool(FORMATS[self.format.value].for_lecture)),
            *((part, single) for part in (self.shows, self.title, self.caption, self.more)),
            (self.step, single and shows == "step"),
            (self.build_up, single and shows == "build-up"),
            (self._span, single and shows == "descent"),
            (self.seconds, single and shows in ANIMATIONS and not format.asks),
            *((part, drawn) for part in (self._size, self.theme, self.panel, self.text_size)),
            (self._box_column, drawn),
        ):
            self._rows.setRowVisible(part, shown)
        self.boxes["transparent"].setVisible(format.transparent)
        self.boxes["answers"].setVisible(self.scope.value and format.answers)
        self.boxes["notes"].setVisible(format.notes)

    def _shown(self) -> str:
        """What a single figure shows, or nothing for a lecture, a table or a script."""
        return str(self.shows.value) if self._in_use(self.shows) else ""

    def _in_use(self, part: QWidget) -> bool:
        return self._rows.isRowVisible(part)

    def _take_preset(self, name: str) -> None:
        if name:
            self.pixels.setText("{} × {}".format(*SIZES[name]))
            self.changed.emit()
        else:
            self.pixels.setFocus()
            self.pixels.selectAll()

    def _choice(self, name: str, tip: str, options: dict[Any, str], current: Any) -> Choice:
        made = Choice(name, tip, lambda _: self.changed.emit())
        made.offer(options, current)
        return made

    def _field(self, name: str, tip: str, placeholder: str = "") -> QLineEdit:
        made = QLineEdit(placeholderText=placeholder)
        describe(made, name, tip)
        made.textEdited.connect(self.changed)
        return made


def _count(field: QLineEdit) -> int | None:
    typed = field.text().strip()
    if typed in ("", "last"):
        return None
    return parse_count(typed, f"The {field.accessibleName().lower()}")
