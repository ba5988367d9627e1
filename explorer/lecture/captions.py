"""Numbers from the run in a slide's words, so that they stay true when the data changes."""

import re
from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.lecture.markup import FORMULA
from explorer.lecture.placeholders import NUMBERS, UNKNOWN, Asked
from explorer.lecture.slides import Slide
from explorer.scene.resolve.pipeline import resolve

_NAMES = "|".join(name.replace("1", r"\d{1,3}") for name in NUMBERS)
_PLACE = re.compile(
    rf"\{{(?P<raw>raw )?(?P<name>{_NAMES})(?: at (?P<step>\d{{1,9}}))?"
    r"(?: (?P<form>number|comma))?\}"
)
# The author's own word for the steps, after {needed} or {steps}.
_COUNTED = re.compile(
    r"([ \u00a0]((more|further|small|tiny|short|long|gradient|descent) )*|-)"
    r"(step|iteration|update)s?\b",
    re.IGNORECASE,
)
# What comes before braces that are LaTeX's own, as in \text{steps} and \frac{cost}{rows}.
_BEFORE_ARGUMENT = re.compile(
    r"([_^}]|\\(text\w*|math\w+|[dt]?frac|sqrt|operatorname|[hm]box|over\w+|under\w+))\Z"
)
_WITHIN_TEXT = re.compile(r"\\(text\w*|[hm]box)\{[^{}]*\Z")
_DECIMAL_COMMA = str.maketrans({".": ",", ",": "\u202f"})
_filled: WeakKeyDictionary[Slide, dict[str, str]] = WeakKeyDictionary()  # while the slide lives


def filled(text: str, slide: Slide) -> str:
    """Replace {needed} and the like. {raw needed} is that of the same run on raw features."""
    if not _PLACE.search(text):
        return text
    known = _filled.setdefault(slide, {})
    if text not in known:
        known[text] = _replaced(text, slide.formulas, partial(_number, slide))
    return known[text]


def worded(slide: Slide, waiting: bool = False) -> Slide:
    """The slide with all its numbers filled in or, while `waiting` for them, left as gaps."""

    def fill(text: str) -> str:
        return _replaced(text, slide.formulas, lambda _: "…") if waiting else filled(text, slide)

    question = slide.question
    if question:
        choices = tuple(
            replace(choice, text=fill(choice.text), feedback=fill(choice.feedback))
            for choice in question.choices
        )
        question = replace(question, choices=choices, elsewhere=fill(question.elsewhere))
    names = ("title", "caption", "answer", "notes", "hint", "explanation")
    return replace(
        slide,
        question=question,
        callouts=tuple(replace(each, text=fill(each.text)) for each in slide.callouts),
        parts=replace(slide.parts, texts=tuple((key, fill(t)) for key, t in slide.parts.texts)),
        **{name: fill(getattr(slide, name)) for name in names},
    )


def _replaced(text: str, formulas: bool, number: Callable[[re.Match[str]], str]) -> str:
    # Formulas are sought as if the numbers were there already, or "${cost}–${lowest}" would be one.
    masked = _PLACE.sub(lambda found: "0" * len(found[0]), text)
    starts = {
        place: formula.start()
        for formula in (FORMULA.finditer(masked) if formulas else ())
        for place in range(*formula.span())
    }

    def put(found: re.Match[str]) -> str:
        if found.start() not in starts:
            return number(found)
        span = starts[found.start()], found.start()
        if _BEFORE_ARGUMENT.search(text, *span):
            return found[0]
        return (
            number(found)
            if _WITHIN_TEXT.search(masked, *span)
            else rf"{{\text{{{number(found)}}}}}"
        )

    return _PLACE.sub(put, text)


def _number(slide: Slide, found: re.Match[str]) -> str:
    scene = replace(slide.scene, amount=0.0, compare=False) if found["raw"] else slide.scene
    try:
        plotted = resolve(scene).main_runs[-1]
    except InputError:  # showing the slide says why
        return UNKNOWN
    name, steps = found["name"].rstrip("0123456789"), plotted.run.steps
    index = found["name"].removeprefix(name)
    step = min(int(found["step"]), steps) if found["step"] else slide.steps(steps)[1]
    if name == "cost" and found["step"]:
        name = "cost now"
    number = NUMBERS[f"{name}1" if index else name](Asked(plotted, int(index or 0), step))
    if found["form"]:
        return number.bare.translate(_DECIMAL_COMMA) if found["form"] == "comma" else number.bare
    if name in ("needed", "steps") and _COUNTED.match(found.string, found.end()):
        return number.worded.rpartition(" ")[0]
    if name == "ratio" and re.match(r" ?(: ?1|to 1|×|times)", found.string[found.end() :][:6]):
        return number.bare
    return number.worded
