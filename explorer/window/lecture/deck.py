"""The open lecture and the place in it: editing slides, and going through them click by click."""

from dataclasses import replace as replace_options
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from explorer.errors import Cancelled
from explorer.figures.options import FigureOptions
from explorer.lecture.captions import challenge_status, worded
from explorer.lecture.slides import Lecture, Slide
from explorer.progress import reporting_to
from explorer.scene.scene import Scene
from explorer.window.playback import Playback
from explorer.window.session import Session, impatient
from explorer.window.undo import Change
from explorer.window.widgets.jobs import Jobs


class Deck(QObject):
    edited = Signal()  # the lecture has changed
    added = Signal()
    moved = Signal()  # the lecture, the present slide or its reveal has changed

    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session)
        self.session, self._playback = session, playback
        self.lecture = Lecture()
        self.jobs = Jobs(self)
        self._wording: Slide | None = None
        self._before: Scene | None = None
        self.index = 0
        self.revealed = True
        self.under_way = False  # reached by clicking through, so presenting resumes from here
        playback.state_changed.connect(self._reveal_if_run)
        playback.moved.connect(self._reveal_if_run)
        session.opened.connect(self._reveal_if_run)
        self.moved.connect(lambda: session.conceal(not self.revealed))

    @property
    def slide(self) -> Slide | None:
        return self.lecture.slides[self.index] if self.lecture.slides else None

    @property
    def as_prepared(self) -> bool:
        return self.slide is None or self.slide.scene == self.session.scene

    @property
    def at_end(self) -> bool:
        on_last = self.index >= len(self.lecture.slides) - 1
        return on_last and self.revealed and self._playback.step >= self._range()[1]

    def worded(self, slide: Slide) -> Slide:
        """The slide with its numbers filled in or, while they are being computed, with gaps."""
        if slide != self._wording:
            try:
                with reporting_to(impatient()):
                    return worded(slide)
            except Cancelled:
                self._wording = slide
                self.jobs.start("", lambda _: worded(slide), self._show_words)
        return worded(slide, waiting=True)

    def _show_words(self, _: Slide) -> None:
        self._wording = None
        self.moved.emit()

    def options(self, plain: FigureOptions) -> FigureOptions:
        """The slide's words belong over the figure for as long as it shows the slide's subject."""
        slide = self.slide
        if (
            slide is None
            or self.session.waiting
            or not slide.scene.same_subject(self.session.scene)
        ):
            return plain
        note, solved = challenge_status(slide, self.session.result)
        faded = not (note or slide.scene.same_run(self.session.scene))
        note = "Changed from the slide; R returns to it." if faded else note
        return replace_options(
            plain.for_slide(self.worded(slide), self.revealed),
            note=note,
            note_is_success=solved,
            faded=faded,
        )

    # Editing

    def open(self, lecture: Lecture) -> None:
        """Closing a lecture that was opened leads back to what was in sight before it."""
        session, before = self.session, self._before
        on_a_slide = self.slide is not None and self.slide.scene.same_subject(session.scene)
        if not on_a_slide or not lecture.slides:
            self._before = session.scene if lecture.slides else None
        session.history.clear()  # its slide edits belong to the lecture before
        self.lecture, self.index, self.revealed = lecture, 0, True
        self.edited.emit()
        if before and on_a_slide and not lecture.slides:
            session.edit("closing the lecture", lambda _: before)
            self._playback.hold(before.iterations)
        self.go_to(0)
        self.under_way = False

    def add(self) -> None:
        at = self.index + 1 if self.lecture.slides else 0
        slide = Slide(self.session.scene, last=self._last_step_kept())
        self.change("add slide", self.lecture.spliced(at, at, slide), at)
        self.added.emit()

    def update(self) -> None:
        self.edit("update slide", None, scene=self.session.scene, last=self._last_step_kept())

    def duplicate(self) -> None:
        if self.slide:
            at = self.index + 1
            self.change("duplicate slide", self.lecture.spliced(at, at, self.slide), at)

    def delete(self) -> None:
        if self.slide:
            lecture = self.lecture.spliced(self.index, self.index + 1)
            self.change("delete slide", lecture, max(min(self.index, len(lecture.slides) - 1), 0))

    def move_to(self, to: int) -> None:
        if 0 <= to < len(self.lecture.slides):
            self.change("move slide", self.lecture.moved(self.index, to), to)

    def keep_other_columns(self, keep: bool) -> None:
        self.change("other columns", replace(self.lecture, keep_other_columns=keep), self.index)

    def edit(self, label: str, gesture: object = None, **fields: Any) -> None:
        if self.slide:
            lecture = self.lecture.spliced(
                self.index, self.index + 1, replace(self.slide, **fields)
            )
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
        self.revealed, self.under_way = True, False
        if scene != self.session.scene:
            self.session.go_to(scene)
        self.edited.emit()
        self.moved.emit()

    def _last_step_kept(self) -> int | None:
        """A slide ends where the playhead was stopped part-way, or else at the end of the run."""
        playback = self._playback
        return playback.step if 0 < playback.step < playback.last and not playback.playing else None

    # Clicking through

    def go_to(self, index: int, at_end: bool = False) -> None:
        if 0 <= index < len(self.lecture.slides):
            self._playback.pause()
            slide = self.lecture.slides[index]
            states = (self.index, self.session.scene), (index, slide.scene)
            if not self.as_prepared:  # what is in sight is on no slide, so Undo must lead back
                self.session.history.push(Change("going to a slide", self._turn, *states, None))
            elif slide.scene != self.session.scene:
                self._turn(states[1], None)
            self.index, self.revealed, self.under_way = index, True, True
            self._playback.hold(slide.steps(slide.scene.iterations)[at_end])
            self.revealed = at_end or not slide.ask
        self.moved.emit()

    def pick(self, index: int) -> None:
        """Show a slide for editing: at its last step, with any answer revealed."""
        self.go_to(index, at_end=True)
        self.under_way = False

    def restore(self) -> None:
        """Return to the slide as it was prepared, without giving its answer away."""
        self.go_to(self.index, at_end=self.revealed and self._playback.step > self._range()[0])

    def forward(self) -> None:
        playback, (_, last) = self._playback, self._range()
        self.under_way = True
        if playback.playing:
            playback.seek(last)
        elif playback.step < last and self.slide and self.slide.motion == "step":
            playback.skip(1)
        elif playback.step < last:
            playback.play(until=last)
        elif self.revealed:
            self.go_to(self.index + 1)
            return
        self._set_revealed(True)

    def back(self) -> None:
        playback, slide, (first, _) = self._playback, self.slide, self._range()
        if playback.playing or playback.step > first:
            stepping = slide and slide.motion == "step" and not playback.playing
            playback.seek(playback.step - 1 if stepping else first)
            self._set_revealed(not (slide and slide.ask and playback.step == first))
        elif slide and slide.ask and self.revealed:
            self._set_revealed(False)
        else:
            self.go_to(self.index - 1, at_end=True)

    def _turn(self, state: Any, gesture: object) -> None:
        self.index, scene = state
        self.revealed = True
        self.session.go_to(scene)
        self.moved.emit()

    def _range(self) -> tuple[int, int]:
        if self.slide and self.slide.scene.same_run(self.session.scene):
            return self.slide.steps(self._playback.last)
        return 0, self._playback.last

    def _reveal_if_run(self) -> None:
        if not self.revealed and (self._playback.playing or self._playback.step > self._range()[0]):
            self._set_revealed(True)

    def _set_revealed(self, revealed: bool) -> None:
        if revealed != self.revealed:
            self.revealed = revealed
            self.moved.emit()
