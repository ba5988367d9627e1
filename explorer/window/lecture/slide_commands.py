"""Adding, updating, duplicating and deleting a slide. Each is one undoable step."""

from msgspec.structs import replace

from explorer.lecture.slides import Slide
from explorer.window.lecture.deck import Deck
from explorer.window.playback import Playback


def add_slide(deck: Deck) -> None:
    at = deck.index + 1 if deck.lecture.slides else 0
    slide = Slide(deck.session.scene, last=_last_step_kept(deck.playback))
    deck.change("add slide", deck.lecture.spliced(at, at, slide), at)
    deck.added.emit()


def update_slide(deck: Deck) -> None:
    if (old := deck.slide) is None:
        return
    new = replace(old.with_scene(deck.session.scene), last=_last_step_kept(deck.playback))
    deck.put_slide("update slide", new)
    if old.places and not new.places:
        deck.warned.emit(
            "The slide's labels and places were for another model, and are removed. "
            "Undo brings them back."
        )
    elif old.places and not old.scene.same_cost(new.scene):
        deck.warned.emit("The cost has changed, so check the slide's labels and places.")


def duplicate_slide(deck: Deck) -> None:
    if deck.slide:
        at = deck.index + 1
        deck.change("duplicate slide", deck.lecture.spliced(at, at, deck.slide), at)


def delete_slide(deck: Deck) -> None:
    if deck.slide:
        lecture = deck.lecture.spliced(deck.index, deck.index + 1)
        deck.change("delete slide", lecture, max(min(deck.index, len(lecture.slides) - 1), 0))


def _last_step_kept(playback: Playback) -> int | None:
    """A slide ends where the playhead was stopped part-way, or else at the end of the run."""
    return playback.step if 0 < playback.step < playback.last and not playback.playing else None
