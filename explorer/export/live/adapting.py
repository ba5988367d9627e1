"""A slide's words for the page, which must not ask for what only the window can do."""

import re

from msgspec.structs import replace

from explorer.lecture.slides import Slide

_STARTS = r"(?:^|(?<=[.!?] ))"
_GESTURE = r"(?:Click|Double-click|Drag|Scroll|Tick|Type|Point at)\b"
_IN_THE_SIDEBAR = r"(?:Choose|Pick|Set|Switch|Try)\b[^.!?]*\bunder [A-Z]"
_ON_THE_PAGE = r"\S+ (?:on |the )*(?:\$?(?:α|η|\\alpha|\\eta)|(?i:scaling|step|play|next|reveal)\b)"
_REQUEST = re.compile(f"{_STARTS}(?={_GESTURE}|{_IN_THE_SIDEBAR})(?!{_ON_THE_PAGE}).", re.MULTILINE)


def adapted(slide: Slide, solvable: bool) -> Slide:
    """It tells of a challenge that is not `solvable` there, and of gestures, instead of asking."""
    slide = slide if slide.ask else replace(slide, question=None)
    if not solvable and (slide.goal_steps, slide.goal_cost) != (None, None):
        told = slide.explanation or "This slide is a challenge in the Descent Explorer app."
        slide = replace(slide, caption=told, goal_steps=None, goal_cost=None, hint="")
    texts = {name: _told(getattr(slide, name)) for name in ("answer", "hint", "explanation")}
    return replace(
        slide, caption=slide.caption if slide.question else _told(slide.caption), **texts
    )


def _told(text: str) -> str:
    return _REQUEST.sub(lambda first: f"In the app you can {first[0].lower()}", text)
