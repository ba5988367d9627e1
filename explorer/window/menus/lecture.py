"""The Lecture menu."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from explorer.errors import InputError
from explorer.lecture.slides import Lecture
from explorer.window.commands import Commands
from explorer.window.lecture.course import Course
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.document import Document
from explorer.window.lecture.presenter import Presenter
from explorer.window.lecture.slide_commands import (
    add_slide,
    delete_slide,
    duplicate_slide,
    update_slide,
)
from explorer.window.session import Session
from explorer.window.widgets.banner import Banner
from explorer.window.widgets.basics import menu_text

NEED_A_SLIDE = (
    "update slide",
    "duplicate slide",
    "delete slide",
    "slide earlier",
    "slide later",
    "refresh slides",
    "keep columns",
    "export lecture",
    "save for students",
)
NEED_A_LECTURE = ("save", "save as", "close lecture")  # even one whose last slide was deleted
NEED_THE_STAGE = ("blank", "spotlight", "overview", "leave")
# On macOS Ctrl+M is ⌘M, which minimises the window.
_ADD_KEYS = ["Ctrl+Shift+N"] if sys.platform == "darwin" else ["Ctrl+M", "Ctrl+Shift+N"]


def add_lecture_menu(
    commands: Commands,
    session: Session,
    deck: Deck,
    document: Document,
    course: Course,
    presenter: Presenter,
    banner: Banner,
    export: Callable[[], object],
) -> None:
    menu = commands.add_menu("&Lecture")
    add = partial(commands.add, menu, on_stage=False)
    tip = "Keep this scene, view and range of steps as a slide"
    add("add slide", "&Add slide", tip, partial(add_slide, deck), _ADD_KEYS, short="Add slide")
    tip, run = "Put what the figure shows now into this slide", partial(update_slide, deck)
    add("update slide", "&Update slide", tip, run, ["Ctrl+Shift+M"], short="Update")
    tip, run = "Copy this slide", partial(duplicate_slide, deck)
    add("duplicate slide", "&Duplicate slide", tip, run, ["Ctrl+Shift+D"], short="Duplicate")
    tip, run = "Remove this slide", partial(delete_slide, deck)
    add("delete slide", "De&lete slide", tip, run, ["Ctrl+Del"], short="Delete")
    add(
        "slide earlier",
        "Move slide earlier",
        "Or drag its thumbnail",
        lambda: deck.move_to(deck.index - 1),
        ["Ctrl+PgUp"],
    )
    add(
        "slide later",
        "Move slide later",
        "Or drag its thumbnail",
        lambda: deck.move_to(deck.index + 1),
        ["Ctrl+PgDown"],
    )
    add(
        "refresh slides",
        "Use this table in all slides",
        "Put the open table into every slide that uses its columns",
        partial(_refresh_slides, session, deck, banner),
    )
    menu.addSeparator()
    tip = "Save the slides and their data in one file"
    add("save", "&Save lecture", tip, document.save, [QKeySequence.StandardKey.Save])
    tip = "Save under another name"
    add("save as", "Save lecture as…", tip, document.save_as, ["Ctrl+Shift+S"])
    tip = "A file that opens as a lesson, without the editor or your notes"
    add("save for students", "Save a copy for students…", tip, document.save_for_students)
    add(
        "keep columns",
        "Keep the other columns",
        "Save whole tables, and not only the columns that the slides use",
        lambda: deck.keep_other_columns(not deck.lecture.keep_other_columns),
        checked=lambda: deck.lecture.keep_other_columns,
    )
    add("export lecture", "&Export the lecture…", "As a deck or a handout", export)
    tip = "Open the slides that were unsaved when the app last ended"
    recover = add("recover", "Bring back unsaved slides", tip, document.recover)
    menu.aboutToShow.connect(lambda: recover.setEnabled(document.can_recover))
    add(
        "close lecture",
        "&Close lecture",
        "Put the slides away",
        partial(document.open, Lecture()),
        ["Ctrl+W"],
        short="Close",
    )
    menu.addSeparator()
    add = partial(commands.add, menu)
    tip = "Fill the screen with the figure"
    add("present", "&Present", tip, presenter.start, ["F5"], short="Present")
    add(
        "present here",
        "Present from this slide",
        "Start at the present slide",
        partial(presenter.start, True),
        ["Shift+F5"],
    )
    screens = menu.addMenu("Present on")
    screens.aboutToShow.connect(lambda: _list_screens(screens, presenter))
    tip = "Play or step the run, then go to the next slide"
    add("next", "Next", tip, partial(_next, deck, course, banner), ["PgDown"])
    add("previous", "Back", "Undo one click", deck.back, ["PgUp"])
    add("hint", "Hint", "Show a challenge's hint", deck.show_hint, ["H"])
    tip = "While presenting, all the slides; or type a slide's number and Enter"
    add("overview", "Overview", tip, presenter.toggle_overview, ["V"], short="Slides")
    tip = "While presenting; a clicker's “.” does the same"
    add("blank", "Blank the screen", tip, presenter.toggle_blank, ["B"])
    tip = "While presenting, dim all but the pointer"
    add("spotlight", "Spotlight", tip, presenter.toggle_spotlight, ["O"])
    tip = "Larger type for presenting"
    add("larger text", "Larger text", tip, partial(presenter.change_text_size, 1), ["Ctrl+Up"])
    tip = "Smaller type for presenting"
    add("smaller text", "Smaller text", tip, partial(presenter.change_text_size, -1), ["Ctrl+Down"])
    tip = "Return to the window, and keep the place"
    add("leave", "Stop presenting", tip, presenter.stop, ["Esc"], short="Leave")


def _next(deck: Deck, course: Course, banner: Banner) -> None:
    if not (deck.learning and deck.at_end):
        deck.forward()
    elif course.present:
        course.lead_on()
    else:
        banner.tell("That was the last slide. Close returns to where you were.")


def _refresh_slides(session: Session, deck: Deck, banner: Banner) -> None:
    data = session.scene.data
    if data is None:
        banner.tell("A function has no table; open one first.", error=True)
        return
    source = data.source
    try:
        lecture, news = deck.lecture.refreshed(source)
    except InputError as error:
        banner.tell(str(error), error=True)
        return
    deck.change("new data in the slides", lecture, deck.index)
    deck.pick(deck.index)
    banner.tell(f"The slides now use {source.title}. {news}".strip())


def _list_screens(menu: QMenu, presenter: Presenter) -> None:
    menu.clear()
    for screen in QApplication.screens():
        size = screen.size()
        action = menu.addAction(f"{menu_text(screen.name())} ({size.width()}×{size.height()})")
        action.setCheckable(True)
        action.setChecked(screen is presenter.screen())
        action.triggered.connect(partial(presenter.choose_screen, screen.name()))
