"""What the page is told about its recordings. page.js reads these as JSON."""

from msgspec import Struct

Picture = tuple[int, ...]  # its place on the slide's tape, in the wide layout and in the narrow
Box = tuple[float, ...]  # left, top, width and height in pixels


class RunPictures(Struct):
    """One run: a slide's scene with one α, at one amount of scaling."""

    amount: float
    alpha: float
    alpha_text: str
    diverges: bool  # and the slide does not hide that
    verdict: str
    words: str  # the slide's, as plain text
    rest: int  # the step at which the slide leaves it
    steps: list[int]  # those recorded, in order
    seconds: list[float]  # when playback reaches each
    pictures: list[Picture]
    hint: Picture | None = None  # the last step again, with the hint for an unsolved challenge


class Still(Struct):
    picture: Picture
    words: str


class Answer(Struct):
    label: str
    still: Still  # with its feedback
    cards: list[Box]  # in each layout, if it is chosen by its card
    places: list[list[Box]]  # or else, in each layout, the oval around it on each plot
    pins: list[tuple[int, float, float]]  # and the mark of a click, with where it was drawn


class Asking(Struct):
    still: Still
    answers: list[Answer]
    plots: list[list[Box]]  # in each layout, those that can be clicked


class Click(Struct):
    """What the Next button brings."""

    step: int
    played: bool = False
    still: Still | None = None  # in place of the run's own picture


class SlideScript(Struct):
    title: str
    sizes: list[tuple[int, int]]  # of the two layouts
    amount: float
    first: int  # the step from which a click plays
    rates: list[list[RunPictures]]  # for each α, the slide's own first, its runs from raw to scaled
    linked_alphas: bool  # whether moving α moves it for both raw and scaled
    clicks: list[Click]  # the first is the slide as it opens, or as its question is answered
    asking: Asking | None
    controls: bool  # False for words alone
    hint: str
