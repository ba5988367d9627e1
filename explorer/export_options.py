"""Export options, as the command names them, and the export that they describe."""

from collections.abc import Callable, Collection
from pathlib import Path

from msgspec import Struct, defstruct
from msgspec.structs import asdict, replace

from explorer.errors import InputError
from explorer.export.formats.registry import FORMATS, format_of
from explorer.export.request import Request, with_steps
from explorer.export.settings import Settings, Size, parse_build_up, parse_size
from explorer.lecture.slide_parts import HIDABLE, REWORDABLE, Parts
from explorer.lecture.slides import Slide
from explorer.options import Opening, flag
from explorer.progress import Progress, reporting_to
from explorer.qt import start_qt
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.side_views.registry import SIDE_VIEWS
from explorer.text.notation import NOTATIONS

# The texts to put in place of the figure's own. In Python it is given as a dict.
Rewording = defstruct("Rewording", [(key, str, "") for key in REWORDABLE], frozen=True)


class ExportOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """None and False are options that were not given. docs/export.md describes them."""

    size: str | Size = "16:9"
    theme: str = "light"
    notation: str = "theta"
    panel: str = "all"
    title: str | None = None
    caption: str | None = None
    hide: tuple[str, ...] | None = None
    reword: Rewording | None = None  # type: ignore[valid-type]
    no_settings: bool = False
    no_data_line: bool = False
    text_size: float = 100
    transparent: bool = False
    question: bool = False
    step: int | None = None
    build_up: str | None = None
    animate: str | None = None
    from_step: int | None = None
    seconds: float | None = None
    slide: int | None = None
    notes: bool = False
    full_slides: bool = False
    no_answers: bool = False

    def given(self, *names: str) -> list[str]:
        """Those of the named options that were given."""
        values = asdict(self)
        return [name for name in names if values[name] is not None and values[name] is not False]


_MOTION = ("animate", "from_step", "seconds")
_ONLY_FOR: dict[tuple[str, ...], Callable[[str], bool]] = {  # whether an ending takes the options
    ("transparent",): lambda ending: FORMATS[ending].transparent,
    ("build_up", "question"): lambda ending: FORMATS[ending].still,
    _MOTION: lambda ending: FORMATS[ending].moves and not FORMATS[ending].asks,
    ("hide", "reword"): lambda ending: FORMATS[ending].drawn,
    ("no_answers",): lambda ending: FORMATS[ending].answers,
    ("notes", "full_slides"): lambda ending: format_of(ending, whole_lecture=True).notes,
}
_CLASHES = {
    "build_up": ("step", "from_step", "animate"),
    "question": ("build_up", "animate"),
    "full_slides": ("notes",),
}


def save(
    found: Opening,
    path: Path,
    options: ExportOptions,
    progress: Progress,
    keep: Collection[Path],
    start_drawing: Callable[[], object] = start_qt,
) -> list[Path]:
    """Gives the files written, or raises InputError. `keep` lists the files that were read."""
    ending = path.suffix.lower().removeprefix(".")
    if ending not in FORMATS:
        raise InputError(f"“{path.name}” has an unknown format: end it in .{', .'.join(FORMATS)}.")
    if not path.parent.is_dir():
        raise InputError(f"The folder {path.parent} does not exist: create it, or choose another.")
    with reporting_to(lambda share: progress(0.0)):
        request = request_for(found, ending, options)
    if request.format.drawn:
        start_drawing()
    return request.write(path, progress, keep)


def request_for(found: Opening, ending: str, options: ExportOptions) -> Request:
    """The export to a file with this ending. Raises InputError."""
    settings, lecture = _settings(ending, options), found.lecture
    if lecture is not None and not lecture.slides:
        raise InputError("The lecture has no slides: add one in the window first.")
    if lecture is not None and options.slide is None:
        for name in options.given(
            "step", "from_step", "build_up", "animate", "title", "caption", "reword"
        ):
            raise InputError(f"{flag(name)} is for one slide: choose it with --slide N.")
        slides = tuple(_with_parts(slide, options) for slide in lecture.slides)
        return Request(settings, options.notation, slides, True, options.question)
    return _one_slide(found, options, settings)


def _settings(ending: str, options: ExportOptions) -> Settings:
    for names, applies_to in _ONLY_FOR.items():
        if (given := options.given(*names)) and not applies_to(ending):
            advice = f"leave it out, or write {' or '.join(filter(applies_to, FORMATS))}"
            raise InputError(f"{flag(given[0])} does not apply to {ending}: {advice}.")
    for one in options.given(*_CLASHES):
        for other in options.given(*_CLASHES[one]):
            raise InputError(f"Give either {flag(one)} or {flag(other)}, not both.")
    if options.animate == "morph" and options.from_step is not None:
        raise InputError("--from-step does not apply to the morph: choose its step with --step.")
    if options.notation not in NOTATIONS:
        raise InputError(f"The notation must be one of {', '.join(NOTATIONS)}.")
    for name in options.hide or ():
        if name not in HIDABLE:
            raise InputError(f"--hide has no part “{name}”: choose from {', '.join(HIDABLE)}.")
    return Settings(
        format=ending,
        size=parse_size(options.size) if isinstance(options.size, str) else options.size,
        theme=options.theme,
        panel=options.panel,
        text_size=options.text_size,
        settings_line=not options.no_settings,
        data_line=not options.no_data_line,
        transparent=options.transparent,
        animation=options.animate or "descent",
        seconds=options.seconds,
        notes=options.notes,
        full_slides=options.full_slides,
        answers=not options.no_answers,
    ).checked()


def _one_slide(found: Opening, options: ExportOptions, settings: Settings) -> Request:
    if options.notes:
        raise InputError("--notes is for the handout of a whole lecture: leave it out.")
    for name in options.given("full_slides", "no_answers"):
        raise InputError(f"{flag(name)} is for a whole lecture: leave it out.")
    format = FORMATS[settings.format]
    if options.slide is None:
        view = SIDE_VIEWS.get(found.scene.display.side_view.name)
        at_start = view and view.opens_at_start and format.still and not format.moves
        slide = Slide(found.scene, motion="still", last=0 if at_start else None)
    else:
        slide = chosen_slide(found, options.slide)
    if options.title is not None:
        slide = replace(slide, title=options.title)
    if options.caption is not None:
        slide = replace(slide, caption=options.caption, answer="")  # an answer would replace it
    if format.moves and (options.given(*_MOTION) or not format.still):
        slide = replace(slide, motion="play")
    slide = _with_parts(slide, options)
    length = resolve(slide.scene).steps
    slide = with_steps(slide, options.from_step, options.step, length)
    build_up = () if options.build_up is None else parse_build_up(options.build_up, length)
    return Request(settings, options.notation, (slide,), False, options.question, build_up)


def _with_parts(slide: Slide, options: ExportOptions) -> Slide:
    """What --hide and --reword ask for adds to the slide's own."""
    given: dict[str, str] = asdict(options.reword) if options.reword else {}
    texts = dict(slide.parts.texts) | {key: text for key, text in given.items() if text}
    hidden = slide.parts.hidden.union(options.hide or ())
    return replace(slide, parts=Parts(hidden, tuple(texts.items())))


def chosen_slide(found: Opening, number: int) -> Slide:
    """The slide that --slide names."""
    if found.lecture is None:
        raise InputError("--slide needs a lecture: give a lecture file, or leave it out.")
    if not 1 <= number <= (count := len(found.lecture.slides)):
        raise InputError(f"The lecture has no slide {number}: choose one from 1 to {count}.")
    return found.lecture.slides[number - 1]
