"""Table values that were edited by hand and are on no slide, so that no file would hold them."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from explorer.lecture.slides import Lecture, Slide
from explorer.scene.scene import Scene, Source
from explorer.window.lecture.deck import Deck


class LooseEdits(QObject):
    """They are remembered when another table is opened, and forgotten when they are undone."""

    changed = Signal()

    def __init__(self, deck: Deck) -> None:
        super().__init__(deck)
        self._deck = deck
        self._scenes: dict[Source, Scene] = {}  # the last edited scene of each unedited source
        self._in_sight: Source | None = None
        deck.session.edited.connect(self._follow_scene)
        deck.edited.connect(self._forget_those_on_slides)

    def added_to(self, lecture: Lecture) -> Lecture:
        """The lecture with a slide for each edited table, and with every edited column."""
        end, scenes = len(lecture.slides), self._scenes.values()
        lecture = lecture.spliced(end, end, *(Slide(scene, scene.title) for scene in scenes))
        for source in (scene.data.source for scene in scenes if scene.data):
            edited = source.unedited.table.columns_behind(n for _, n, _ in source.edits.values)
            if edited & {*lecture.other_columns(source)}:
                return replace(lecture, keep_other_columns=True)
        return lecture

    @property
    def titles(self) -> list[str]:
        return [source.title for source in self._scenes]

    def forget(self) -> None:
        self._scenes.clear()

    def _follow_scene(self) -> None:
        scene = self._deck.session.scene
        if not scene.data or scene.data.source is self._in_sight:
            return
        self._in_sight = source = scene.data.source
        if source.edited_from and source not in self._deck.lecture.sources:
            self._scenes[source.unedited] = scene
            self.changed.emit()
        elif self._scenes.pop(source.unedited, None):
            self.changed.emit()

    def _forget_those_on_slides(self) -> None:
        kept = self._deck.lecture.sources
        self._scenes = {
            source: scene
            for source, scene in self._scenes.items()
            if scene.data and scene.data.source not in kept
        }
