"""The built-in lessons: ordinary lecture files in assets/lessons."""

from functools import cache

from explorer.errors import InputError
from explorer.lecture.file import SUFFIX, load_lecture
from explorer.lecture.slides import Lecture
from explorer.resources import ASSETS

WHOLE_COURSE = "all"


@cache
def lessons() -> dict[str, str]:
    """Each lesson's name and title, in order. Both come from its file's name."""
    stems = (path.stem.split("-", 2) for path in sorted((ASSETS / "lessons").glob(f"*{SUFFIX}")))
    return {
        name: f"{number}. {title.replace('-', ' ').capitalize()}" for number, name, title in stems
    }


@cache
def lesson(name: str) -> Lecture:
    """By its name or its number, or the whole course."""
    if name == WHOLE_COURSE:
        return Lecture(tuple(slide for each in lessons() for slide in lesson(each).slides))
    for path in (ASSETS / "lessons").glob(f"*{SUFFIX}"):
        if name in path.stem.split("-")[:2]:
            return load_lecture(path)
    raise InputError(f"There is no lesson “{name}”; there are {', '.join(lessons())} and all.")
