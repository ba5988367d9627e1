"""A slide's words for the page, which must not ask for what only the window can do."""

import re

from msgspec.structs import replace

from explorer.lecture.slides import Slide

_STARTS = r"(?:^|(?<=[.!?] ))"
_GESTURE = r"(?:Click|Double-click|Drag|Move the mouse|Point at|Scroll|Tick|Type)\b"
_IN_THE_SIDEBAR = r"(?:Choose|Pick|Set|Switch|Try)\b[^.!?\n]*\b(?:under [A-Z]|on the left)"
_ON_THE_PAGE = r"[^.!?\n]*(?:α|η|\\alpha|\\eta|\b(?:Scaling|Step|Play|Next|Reveal)\b)"
_REQUEST = re.compile(f"{_STARTS}(?={_GESTURE}|{_IN_THE_SIDEBAR})(?!{_ON_THE_PAGE}).", re.MULTILINE)


def adapted(slide: Slide, solvable: bool) -> Slide:
    """It tells of a challenge that is not `solvable` there, and of gestures, instead of asking."""
    slide = slide if slide.ask else replace(slide, question=None)
    if not solvable and slide.is_challenge:
        answer = slide.explanation and f" Here is its answer.\n{slide.explanation}"
        told = f"This challenge needs the Descent Explorer app.{answer}"
        slide = replace(slide, caption=told, goal_steps=None, goal_cost=None, hint="")
    texts = {name: _told(getattr(slide, name)) for name in ("answer", "hint", "explanation")}
    return replace(
        slide, caption=slide.caption if slide.question else _told(slide.caption), **texts
    )


def _told(text: str) -> str:
    return _REQUEST.sub(lambda first: f"In the app you can {first[0].lower()}", text)
