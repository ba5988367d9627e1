"""The built-in lessons: ordinary lecture files, which assets/lessons/course.toml lists."""

import tomllib
from functools import cache

from explorer.errors import InputError
from explorer.lecture.file import SUFFIX, load_lecture
from explorer.lecture.slides import Lecture
from explorer.resources import ASSETS

WHOLE_COURSE = "all"
_FOLDER = ASSETS / "lessons"


@cache
def lessons() -> dict[str, str]:
    """Each lesson's name and numbered title, in order."""
    titles = tomllib.loads((_FOLDER / "course.toml").read_text(encoding="utf-8"))
    return {name: f"{number}. {titles[name]}" for number, name in enumerate(titles, 1)}


@cache
def lesson(name: str) -> Lecture:
    """By its name or its number, or the whole course."""
    if name == WHOLE_COURSE:
        return Lecture(tuple(slide for each in lessons() for slide in lesson(each).slides))
    return load_lecture(_FOLDER / f"{name_of(name)}{SUFFIX}")


def title(name: str) -> str:
    return "The course" if name == WHOLE_COURSE else lessons()[name]


def name_of(name_or_number: str) -> str:
    if name_or_number == WHOLE_COURSE:
        return WHOLE_COURSE
    for number, name in enumerate(lessons(), 1):
        if name_or_number in (name, str(number)):
            return name
    known = ", ".join(lessons())
    raise InputError(f"There is no lesson “{name_or_number}”; there are {known} and all.")
