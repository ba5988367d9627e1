"""A slide's question: a picture for each answer, and where the reader presses to give it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from explorer.export.live.layouts import Layouts
from explorer.export.live.script import Answer, Asking, Box, Still
from explorer.figures.contours.curve_panel import CurvePanel
from explorer.figures.contours.panel import ContourPanel
from explorer.figures.figure import Figure
from explorer.figures.geometry import middle_of
from explorer.figures.options import FigureOptions
from explorer.figures.slide.pins import Pinned, Pins
from explorer.figures.slide.spoken import spoken
from explorer.figures.slide.words import WordsPanel
from explorer.lecture.markup import plain
from explorer.lecture.questions import feedback_on, plotted_point, reach
from explorer.lecture.slide_parts import Choice, Question
from explorer.scene.resolve.result import Result

_Plot = ContourPanel | CurvePanel
_ANY_HEIGHT = 1e6  # pixels


def record_asking(layouts: Layouts, result: Result, step: int, options: FigureOptions) -> Asking:
    """`options` are the slide's, before the answer is revealed."""
    opening = Still(layouts.record(result, step, options), spoken(options, []))
    question = options.question or Question()
    by_place = question.has_places
    figures = [recorder.figure for recorder in layouts.recorders]
    choices: list[tuple[int | None, Choice]] = list(enumerate(question.choices))
    if by_place:
        choices.append((None, Choice(theta=())))  # a click that is near none of them
    answers = []
    for index, choice in choices:
        # A guess of no θ at all has its feedback but no pin, which the page puts where it belongs.
        guess = None if choice.theta is None else ()
        picture = layouts.record(result, step, replace(options, chosen=index, guess=guess))
        feedback = feedback_on(question, index)
        mark = {True: "Right.", False: "Not quite.", None: ""}[feedback.right]
        said = dict.fromkeys(filter(None, (mark, plain(feedback.text, options.formulas))))
        still = Still(picture, " ".join(said))
        answer = Answer(plain(choice.text, options.formulas), still, [], [], [])
        for figure in figures:
            if choice.theta is None:
                answer.cards += _card(figure, index)
            elif plots := _plots(figure):
                answer.places.append([box for plot in plots for box in _oval(plot, choice)])
                answer.pins.append(_pin(layouts, plots[0], question, index))
        answers.append(answer)
    areas = [[_box(plot.axes.area) for plot in _plots(figure) if by_place] for figure in figures]
    return Asking(opening, answers, areas)


def _plots(figure: Figure) -> list[_Plot]:
    return [panel for panel in figure.panels if isinstance(panel, _Plot)]


def _card(figure: Figure, index: int | None) -> list[Box]:
    words = (panel for panel in figure.panels if isinstance(panel, WordsPanel))
    return [
        _box(card) for panel in words for choice, card in panel.cards.items() if choice == index
    ]


def _oval(plot: _Plot, choice: Choice) -> list[Box]:
    point = plotted_point(plot.plotted, choice.theta or ())
    if point is None:
        return []
    radii = reach(plot.plotted, choice.radius) * np.abs(plot.axes.scale[: len(point)])
    if len(point) == 1:  # on a curve only θ counts
        middle = plot.axes.values(middle_of(plot.axes.area))
        point, radii = np.append(point, middle[1]), np.append(radii, _ANY_HEIGHT)
    box = np.concatenate([plot.axes.pixels(point) - radii, 2 * radii])
    return [tuple(box.round(1).tolist())] if np.isfinite(box).all() else []


def _pin(
    layouts: Layouts, plot: _Plot, question: Question, index: int | None
) -> tuple[int, float, float]:
    pins = Pins(plot.axes, plot.style, plot.plotted, Pinned((), question, index, None, False, True))
    pins.guess = middle_of(plot.axes.area)
    recorder = layouts.recorder(plot.style)
    pins.paint_over(recorder)
    x, y = pins.guess.tolist()
    return recorder.finish(), x, y


def _box(rect: QRectF) -> Box:
    return tuple(round(each, 1) for each in (rect.x(), rect.y(), rect.width(), rect.height()))
