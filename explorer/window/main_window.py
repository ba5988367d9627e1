"""The main window: it puts the parts together."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from explorer.figures.options import FigureOptions
from explorer.scene import sources
from explorer.scene.scene import Scene
from explorer.scene.side_views.registry import SIDE_VIEWS
from explorer.window.commands import Commands
from explorer.window.figure_view import FigureView
from explorer.window.lecture.course import Course
from explorer.window.lecture.deck import Deck
from explorer.window.lecture.document import Document
from explorer.window.lecture.presenter import Presenter
from explorer.window.menus.descent import add_descent_menu
from explorer.window.menus.edit import add_edit_menu
from explorer.window.menus.file import add_file_menu
from explorer.window.menus.help import add_help_menu
from explorer.window.menus.lecture import (
    NEED_A_LECTURE,
    NEED_A_SLIDE,
    NEED_THE_STAGE,
    add_lecture_menu,
)
from explorer.window.menus.playback import add_playback_menu
from explorer.window.menus.view import add_view_menu
from explorer.window.opener import Opener, origin_of
from explorer.window.playback import Playback
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.sidebar import Sidebar
from explorer.window.toolbar import Toolbar
from explorer.window.transport import Transport
from explorer.window.widgets.banner import Banner
from explorer.window.widgets.basics import Button, column, holder, icon, row, set_title
from explorer.window.widgets.tab_order import TabOrder

if TYPE_CHECKING:
    from explorer.window.export.dialog import ExportDialog
    from explorer.window.lecture.slide_bar import SlideBar
    from explorer.window.table.view import TableView

_USUAL_SIZE = QSize(1500, 900)
_NEED_DATA = ("my run", "scaling", "compare", "table", "same alpha", "others_best", "reload")
_PLAIN = FigureOptions(smallest_unit=0.85)


class MainWindow(QMainWindow):
    def __init__(self, scene: Scene, as_given: bool = True) -> None:
        super().__init__()
        self.preferences = preferences = Preferences(self)
        self.session = session = Session(
            scene if as_given else preferences.as_preferred(scene), self
        )
        self.playback = playback = Playback(session)
        self.deck = deck = Deck(session, playback)
        for signal in (session.changed, deck.moved):  # before the view, so that it lays out once
            signal.connect(self._show_state)
        self.view = FigureView(session, playback, preferences, _PLAIN)
        self.banner = Banner(self.view)
        self.document = Document(self, deck, preferences, self.banner)
        self.course = Course(self, deck, self.document, preferences)
        self.opener = Opener(self, session, preferences, self.banner, self.document)
        self.commands = commands = Commands(self)
        self.presenter = Presenter(self, session, playback, preferences, deck, commands)
        self._withheld = deck.withheld
        self._tab_order = TabOrder(self)
        self.table_view: TableView | None = None
        self.export_dialog: ExportDialog | None = None
        self.slide_bar: SlideBar | None = None

        add_file_menu(commands, session, preferences, self.opener, self.export)
        clipboard = self.copy, self.copy_code, self.opener.paste
        add_edit_menu(commands, session.history, self.reset, *clipboard)
        add_view_menu(commands, session, preferences, self.show_table)
        add_descent_menu(commands, session, preferences)
        add_playback_menu(commands, playback)
        lecture = deck, self.document, self.course, self.presenter, self.banner
        add_lecture_menu(commands, session, *lecture, partial(self.export, True))
        add_help_menu(commands, self.course)

        self.sidebar = Sidebar(session, preferences, commands, self.opener)
        self.transport = Transport(session, playback, preferences, commands)
        self.toolbar = Toolbar(commands)
        middle = column(self.toolbar, self.view, self.transport, spacing=0)
        middle.setStretch(1, 1)
        self.tour = Button(commands["tour"], "link")
        left = column(self.sidebar, self.tour, spacing=0)
        self._rows = column(row(left, middle, spacing=0), spacing=0)
        self._content = holder(self._rows)
        self.setCentralWidget(self._content)

        session.edited.connect(self.banner.clear_error)
        session.failed.connect(lambda message: self.banner.tell(message, error=True))
        session.jobs.show_progress_in(self.banner)
        for signal in (session.changed, deck.moved):
            signal.connect(self._withhold_controls)
        deck.moved.connect(self._follow_lesson)
        deck.warned.connect(self.banner.tell)
        deck.added.connect(self._name_slide)
        self.document.changed.connect(self._show_lecture)
        self.document.changed.connect(self._withhold_controls)
        self.presenter.blanked.connect(self._show_blank)
        self.presenter.toggled.connect(self._show_lecture)
        self._show_lecture()
        self.setAcceptDrops(True)
        self.setWindowIcon(icon("app"))
        self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize() * 0.9))
        self.view.setFocus()

    def reset(self) -> None:
        slide = self.deck.slide
        if slide and (self.presenter.presenting or slide.scene.same_subject(self.session.scene)):
            self.deck.restore()
        else:
            self.session.edit(
                "reset", lambda s: self.preferences.as_preferred(sources.as_opened(s))
            )

    def copy(self) -> None:
        from explorer.window.export.clipboard import copy_figure

        self.session.when_whole(
            lambda: copy_figure(self.deck, self.playback.step, self.preferences, self.banner)
        )

    def copy_code(self) -> None:
        from explorer.window.export.clipboard import copy_script

        self.session.when_whole(partial(copy_script, self.session, self.banner))

    def export(self, whole_lecture: bool = False) -> None:
        from explorer.window.export.dialog import ExportDialog

        parts = self.session, self.playback, self.preferences, self.deck, self.document
        self.export_dialog = self.export_dialog or ExportDialog(self, *parts)
        self.export_dialog.form.want_lecture(self.deck.lecture, whole_lecture)
        self.export_dialog.show()
        self.export_dialog.raise_()

    def show_table(self) -> None:
        from explorer.window.table.view import TableView

        self.table_view = self.table_view or TableView(self.session, self.preferences, self)
        self.table_view.show()
        self.table_view.raise_()

    def shut_down(self) -> None:
        """Stop all that runs."""
        self.playback.pause()
        self.session.shut_down()
        self.presenter.shut_down()
        self.opener.jobs.shut_down()
        self.deck.words.jobs.shut_down()
        self.document.shut_down()
        if self.export_dialog:
            self.export_dialog.shut_down()
        if self.slide_bar:
            self.slide_bar.thumbnails.shut_down()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if origin_of(event.mimeData()) is not None:
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.document.may_close())
        if event.isAccepted():
            self.shut_down()

    def focusNextPrevChild(self, forward: bool) -> bool:
        areas = self.sidebar, self.tour, self.toolbar, self.view, self.transport, self.slide_bar
        return self._tab_order.move([area for area in areas if area], forward)

    def _withhold_controls(self) -> None:
        if (withheld := self.deck.withheld) != self._withheld:
            self._withheld = withheld
            for area in (self.sidebar, self.toolbar, self.transport):
                area.withhold(withheld)

    def _follow_lesson(self) -> None:
        if self.deck.in_lesson and (slide := self.deck.slide) and self.deck.as_prepared:
            self.sidebar.point_to(slide.unfold)

    def _show_blank(self, blank: bool) -> None:
        if blank:
            self.banner.tell(
                "The projector is blank. Any click brings the picture back.", error=True
            )
        else:
            self.banner.hide()

    def _name_slide(self) -> None:
        if self.slide_bar:
            self.slide_bar.editor.start_typing()

    def _show_lecture(self) -> None:
        has_slides, presenting = bool(self.deck.lecture.slides), self.presenter.presenting
        if has_slides and self.slide_bar is None:
            from explorer.window.lecture.slide_bar import SlideBar

            parts = self.deck, self.document, self.course, self.view, self.preferences
            self.slide_bar = SlideBar(*parts, self.commands)
            self._rows.addWidget(self.slide_bar)
        self.tour.setVisible(not has_slides)
        if self.slide_bar:
            self.slide_bar.setVisible(has_slides)
            self.slide_bar.show_state()
        for names, enabled in (
            (NEED_A_SLIDE, has_slides),
            (NEED_A_LECTURE, bool(self.document.name)),
            (NEED_THE_STAGE, presenting),
        ):
            for name in names:
                self.commands[name].setEnabled(enabled)
        # Under the stage, nothing needs painting.
        self._content.setVisible(not self.presenter.covers_window)
        if not presenting and not self.view.hasFocus() and self.focusWidget() is None:
            self.view.setFocus()
        self._show_state()

    def _show_state(self) -> None:
        scene, document = self.session.scene, self.document
        self.view.set_options(self.deck.options(_PLAIN))
        self.banner.keep_low(self.deck.on_slide)  # clear of the slide's words
        if self.session.moving:
            return
        self.commands.refresh()
        stretched = any(plotted.home.stretched for plotted in self.session.result.main_runs)
        self.commands["true_scale"].setEnabled(stretched or scene.display.true_scale)
        for name in _NEED_DATA:
            self.commands[name].setEnabled(not scene.function)
        self.commands["remove my run"].setEnabled(scene.my_run is not None)
        for name, kind in SIDE_VIEWS.items():
            self.commands.offer(f"view {name}", kind.why_not(scene))
        name = f"{document.name} (unsaved)" if document.unsaved else document.name or scene.title
        set_title(self, f"{name} – Descent Explorer")
