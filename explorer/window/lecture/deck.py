"""The open lecture and the place in it: editing slides, and going through them click by click."""

import dataclasses
from itertools import count
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from explorer.figures.options import FigureOptions
from explorer.lecture.challenges import challenge_status
from explorer.lecture.clicks import Stop, stops
from explorer.lecture.slide_parts import CONTROLS, Question
from explorer.lecture.slides import Lecture, Slide
from explorer.scene.scene import Scene
from explorer.window.lecture.slide_words import SlideWords, with_challenge
from explorer.window.playback import Playback
from explorer.window.session import Session
from explorer.window.undo import Change


class Deck(QObject):
    edited = Signal()  # the lecture has changed
    added = Signal()
    moved = Signal()  # the lecture, the present slide or what it shows has changed
    warned = Signal(str)
    unanswered = Signal()  # a lesson will not go on before its question is answered

    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session)
        self.session, self.playback = session, playback
        self.lecture = Lecture()
        self.words = SlideWords(self)
        self.words.arrived.connect(self.moved)
        self._before: Scene | None = None
        self.index = 0
        self.lesson: Lecture | None = None  # the lecture, if it was opened as a lesson
        self.covered: set[int] = set()  # its slides that were seen, with any question answered
        self.in_hall = False
        self.revealed, self.hinted = True, False
        self.clicks: int | None = None  # since the run's end; None is all of them
        self.chosen: int | None = None
        self.guess: tuple[float, ...] | None = None
        self.under_way = False  # reached by clicking through, so presenting resumes from here
        playback.state_changed.connect(self._reveal_if_run)
        playback.moved.connect(self._reveal_if_run)
        session.opened.connect(self._reveal_if_run)
        for signal in (self.moved, session.changed):
            signal.connect(lambda: session.conceal(self._conceals()))

    @property
    def slide(self) -> Slide | None:
        return self.lecture.slides[self.index] if self.lecture.slides else None

    @property
    def as_prepared(self) -> bool:
        return self.slide is None or self.slide.scene == self.session.scene

    @property
    def on_slide(self) -> bool:
        """Whether the figure shows the slide's subject, with whatever settings."""
        return self.slide is not None and self.slide.scene.same_subject(self.session.scene)

    @property
    def in_lesson(self) -> bool:
        return self.lecture is self.lesson

    @property
    def learning(self) -> bool:
        """Whether a lesson is being taken, and not presented."""
        return self.in_lesson and not self.in_hall

    @property
    def withheld(self) -> frozenset[str]:
        """The controls that a lesson keeps out of sight on this slide."""
        shown = self.slide.controls if self.slide and self.learning and self.on_slide else None
        return frozenset() if shown is None else frozenset(CONTROLS) - shown

    @property
    def question(self) -> Question | None:
        """That of the slide in sight, if it offers any answers."""
        return self.slide.asked_question if self.slide and self.on_slide else None

    @property
    def awaits_answer(self) -> bool:
        return self.learning and not self.revealed and self.question is not None

    @property
    def first_uncovered(self) -> int:
        """The first slide that is yet to be seen or answered, or else the number of slides."""
        return next(index for index in count() if index not in self.covered)

    @property
    def has_hint(self) -> bool:
        slide = self.slide
        return bool(slide and slide.is_challenge and slide.hint and self.revealed)

    @property
    def at_end(self) -> bool:
        on_last = self.index >= len(self.lecture.slides) - 1
        return on_last and _order(self._stops()[-1]) <= self._here()

    def options(self, plain: FigureOptions) -> FigureOptions:
        """The slide's words belong over the figure for as long as it shows the slide's subject."""
        slide = self.slide
        if slide is None or self.session.waiting or not self.on_slide:
            return plain
        note, solved = challenge_status(slide, self.session.result)
        faded = not (note or slide.scene.same_run(self.session.scene))
        note = "Changed from the slide; R returns to it." if faded else note
        words = self.words.worded(slide)
        options = plain.for_slide(words, self.revealed, self.clicks)
        if slide.is_challenge:
            options = with_challenge(options, words, self.hinted, solved)
        return dataclasses.replace(
            options,
            question=options.question if self.question else None,
            chosen=self.chosen,
            guess=self.guess,
            note=note,
            note_is_success=solved,
            faded=faded,
        )

    # Editing

    def open(self, lecture: Lecture, as_lesson: bool = False) -> None:
        """Closing a lecture that was opened leads back to what was in sight before it."""
        session, before = self.session, self._before
        on_a_slide = self.on_slide
        if not on_a_slide or not lecture.slides:
            self._before = session.scene if lecture.slides else None
        session.history.clear()  # its slide edits belong to the lecture before
        self.lecture, self.index, self.lesson = lecture, 0, lecture if as_lesson else None
        self.covered = set()
        self._show_afresh(revealed=True)
        self.edited.emit()
        if before and on_a_slide and not lecture.slides:
            session.edit("closing the lecture", lambda _: before)
            self.playback.hold(before.iterations)
        self.go_to(0)
        self.under_way = False

    def move_to(self, to: int) -> None:
        if 0 <= to < len(self.lecture.slides):
            self.change("move slide", self.lecture.moved(self.index, to), to)

    def keep_other_columns(self, keep: bool) -> None:
        self.change("other columns", replace(self.lecture, keep_other_columns=keep), self.index)

    def edit(self, label: str, gesture: object = None, **fields: Any) -> None:
        if self.slide:
            self.put_slide(label, replace(self.slide, **fields), gesture)

    def put_slide(self, label: str, slide: Slide, gesture: object = None) -> None:
        lecture = self.lecture.spliced(self.index, self.index + 1, slide)
        self.change(label, lecture, self.index, gesture)

    def change(self, label: str, lecture: Lecture, index: int, gesture: object = None) -> None:
        """One undoable step. The figure follows if it was showing the slide as prepared."""
        if (lecture, index) == (self.lecture, self.index):
            return
        scene = self.session.scene
        following = lecture.slides[index].scene if lecture.slides and self.as_prepared else scene
        states = (self.lecture, self.index, scene), (lecture, index, following)
        self.session.history.push(Change(label, self._put, *states, gesture))

    def _put(self, state: Any, gesture: object) -> None:
        self.lecture, self.index, scene = state
        self.under_way = False
        self._show_afresh(revealed=True)
        if scene != self.session.scene:
            self.session.go_to(scene)
        self.edited.emit()
        self.moved.emit()

    # Clicking through

    def go_to(self, index: int, at_end: bool = False) -> None:
        if 0 <= index < len(self.lecture.slides):
            self.playback.pause()
            slide = self.lecture.slides[index]
            at_end = at_end and not self._is_unanswered(index)
            if self.learning and not slide.asked_question:
                self.covered.add(index)
            states = (self.index, self.session.scene), (index, slide.scene)
            if not self.as_prepared:  # what is in sight is on no slide, so Undo must lead back
                self.session.history.push(Change("going to a slide", self._turn, *states, None))
            elif slide.scene != self.session.scene:
                self._turn(states[1], None)
            self.index, self.revealed, self.under_way = index, True, True
            self.playback.hold(slide.steps(slide.scene.iterations)[at_end])
            self._show_afresh(at_end or not slide.ask, None if at_end else 0)
        self.moved.emit()

    def pick(self, index: int) -> None:
        """Show a slide for editing: at its last step, with any answer revealed."""
        self.go_to(index, at_end=True)
        self.under_way = False

    def restore(self) -> None:
        """Return to the slide as it was prepared, without giving its answer away."""
        index, shown = self.index, (self.clicks, self.chosen, self.guess, self.hinted)
        revealed, run = self.revealed, self.playback.step > self._opening_step()
        self.go_to(index, at_end=revealed and run)
        if self.revealed == revealed:
            self.clicks, self.chosen, self.guess, self.hinted = shown
            self.moved.emit()

    def forward(self) -> None:
        self.under_way = True
        if self.awaits_answer:
            self.unanswered.emit()
            return
        playback, here, every = self.playback, self._here(), self._stops()
        stop = next((each for each in every if _order(each) > here), None)
        if playback.playing:
            playback.seek(every[-1].step)
        elif stop is None:
            self.go_to(self.index + 1)
        else:
            self._stop_at(stop, stop.played)

    def back(self) -> None:
        here, every = self._here(), self._stops()
        earlier = every[:1] if self.playback.playing else [s for s in every if _order(s) < here]
        if earlier:
            self._stop_at(earlier[-1])
        else:
            self.go_to(self.index - 1, at_end=True)

    def answer(self, chosen: int | None, guess: tuple[float, ...] | None = None) -> None:
        """Show the feedback on a choice, or on a click in the plot, and reveal the run."""
        self.chosen, self.guess = chosen, guess
        if self.learning:
            self.covered.add(self.index)
        if self.revealed:
            self.moved.emit()
        else:
            stop = next(each for each in self._stops() if each.revealed)
            self._stop_at(stop, stop.played)

    def set_in_hall(self, in_hall: bool) -> None:
        self.in_hall = in_hall
        self.moved.emit()

    def show_hint(self) -> None:
        self.hinted = self.has_hint
        self.moved.emit()

    def _show_afresh(self, revealed: bool, clicks: int | None = None) -> None:
        self.revealed, self.clicks, self.hinted = revealed, clicks, False
        self.chosen = self.guess = None

    def _is_unanswered(self, index: int) -> bool:
        """Such a question is asked, by whichever way its slide is reached."""
        to_do = self.learning and index not in self.covered
        return to_do and self.lecture.slides[index].asked_question is not None

    def _turn(self, state: Any, gesture: object) -> None:
        self.index, scene = state
        self._show_afresh(revealed=not self._is_unanswered(self.index))
        # A morph into a challenge would open on the other scaling, which may be its solution.
        at_once = self.slide is not None and self.slide.is_challenge
        self.session.go_to(scene, object() if at_once else None)
        self.moved.emit()

    def _stops(self) -> list[Stop]:
        """The slide's or, if the run in sight is another, those for the whole of that."""
        slide = self.slide or Slide(self.session.scene)
        if not slide.scene.same_run(self.session.scene):
            motion = "step" if slide.motion == "step" else "play"
            slide = replace(slide, first=0, last=None, motion=motion)
        return stops(slide, self.playback.last)

    def _here(self) -> tuple[int, bool, int]:
        end = self._stops()[-1]
        if not self.revealed:
            return _order(self._stops()[0])
        clicks = end.clicks if self.clicks is None else self.clicks
        return min(self.playback.step, end.step), True, clicks

    def _stop_at(self, stop: Stop, play: bool = False) -> None:
        self.revealed = True  # so that moving the playhead is no attempt to skip a question
        if not play:
            self.playback.seek(stop.step)
        elif self.playback.step < stop.step:
            self.playback.play(until=stop.step)
        self.clicks = stop.clicks
        if not stop.revealed:
            self.playback.hold(self._opening_step())
            self._show_afresh(False, 0)
        self.moved.emit()

    def _opening_step(self) -> int:
        return self.slide.steps(self.session.scene.iterations)[0] if self.slide else 0

    def _conceals(self) -> bool:
        """Hiding the verdict hides the limit too."""
        hidden = self.slide.parts.hidden if self.slide and self.on_slide else frozenset()
        hides_limit = not hidden.isdisjoint({"limit", "verdict"})
        return not self.revealed or hides_limit

    def _reveal_if_run(self) -> None:
        playback, first = self.playback, self._opening_step()
        if self.revealed or not (playback.playing or playback.step > first):
            return
        if self.awaits_answer:
            playback.hold(first)
            self.unanswered.emit()
        else:
            self.revealed = True
            self.moved.emit()


def _order(stop: Stop) -> tuple[int, bool, int]:
    return stop.step, stop.revealed, stop.clicks
