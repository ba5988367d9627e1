"""Table values that were edited by hand and are on no slide, so that no file would hold them."""

from weakref import WeakSet

from PySide6.QtCore import QObject, Signal

from explorer.lecture.slides import Lecture, Slide
from explorer.scene.scene import Dataset, Scene, Source
from explorer.window.lecture.deck import Deck
from explorer.window.undo import Change


class LooseEdits(QObject):
    """Whatever else comes into sight, they are remembered until they are undone or saved."""

    changed = Signal()

    def __init__(self, deck: Deck) -> None:
        super().__init__(deck)
        self._deck = deck
        self._scenes: dict[Source, Scene] = {}  # by edited source
        self._settled: WeakSet[Source] = WeakSet()
        self._in_sight: Source | None = None
        deck.session.edited.connect(self._follow_scene)
        deck.session.history.indexChanged.connect(self._forget_undone)

    def added_to(self, lecture: Lecture) -> Lecture:
        """The lecture with a slide for each edited table.

        Only the columns that slides use are saved, so other edited columns get a second slide.
        """
        for source, scene in self._loose().items():
            assert scene.data is not None
            lecture = _with_slide(lecture, scene)
            left_out, behind = (
                set(lecture.other_columns(source)),
                source.unedited.table.columns_behind,
            )
            edited = dict.fromkeys(name for _, name, _ in source.edits.values)
            if others := tuple(name for name in edited if behind([name]) & left_out):
                on_others = Scene(Dataset(source, others, scene.data.target))
                lecture = _with_slide(lecture, on_others)
        return lecture

    @property
    def titles(self) -> list[str]:
        return list(dict.fromkeys(source.unedited.title for source in self._loose()))

    def settle(self, lecture: Lecture) -> None:
        """The edits on these slides are in a file, or the user has chosen to discard them."""
        self._settled.update(lecture.sources)

    def forget(self) -> None:
        self._scenes.clear()

    def _loose(self) -> dict[Source, Scene]:
        kept = {*self._deck.lecture.sources, *self._settled}
        return {source: scene for source, scene in self._scenes.items() if source not in kept}

    def _follow_scene(self) -> None:
        scene, before = self._deck.session.scene, self._in_sight
        self._in_sight = source = scene.data.source if scene.data else None
        if source is None or source is before or not source.edited_from:
            return
        self._scenes[source] = scene
        if before and before.unedited is source.unedited and source in self._loose():
            self._scenes.pop(before, None)  # a further edit holds the earlier ones
        self.changed.emit()

    def _forget_undone(self, index: int) -> None:
        undone = self._deck.session.history.command(index) if self._scenes else None
        scene = undone.new if isinstance(undone, Change) else None
        if isinstance(scene, Scene) and scene.data and scene.data.source is not self._in_sight:
            self._scenes.pop(scene.data.source, None)
            self.changed.emit()


def _with_slide(lecture: Lecture, scene: Scene) -> Lecture:
    end = len(lecture.slides)
    return lecture.spliced(end, end, Slide(scene, scene.title))
