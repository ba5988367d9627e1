"""Bringing in the user's data: by dialog, drop, paste, the recent list or reload."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QWidget

from explorer.lecture.file import is_lecture, load_lecture
from explorer.maths.scaling import METHODS
from explorer.progress import Progress
from explorer.scene import sources
from explorer.scene.column_edits import feature_choices
from explorer.scene.my_run import OwnSettings, data_or_run, own_settings, with_own_settings
from explorer.scene.resolve.pipeline import resolve
from explorer.scene.resolve.problem import problem_of
from explorer.scene.scene import Scene, Source
from explorer.tables.history import History, read_history
from explorer.tables.joining import features_and_targets
from explorer.tables.reading import ReadOptions
from explorer.text.numbers import readable
from explorer.window.lecture.document import Document
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.banner import Banner
from explorer.window.widgets.basics import menu_text
from explorer.window.widgets.jobs import Jobs

_ENDINGS = "*.descent *.csv *.tsv *.txt *.dat *.data *.xlsx *.xls *.ods *.json *.arff *.npy"
_FILES = f"Tables and lectures ({_ENDINGS});;All files (*)"
_RUNS = "Histories of θ (*.csv *.tsv *.txt *.log *.npy);;All files (*)"
_MyRun = tuple[History, OwnSettings]


class Opener(QObject):
    opened = Signal()

    def __init__(
        self,
        window: QWidget,
        session: Session,
        preferences: Preferences,
        banner: Banner,
        document: Document,
    ) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._preferences, self._banner = preferences, banner
        self._document = document
        self.jobs = Jobs(banner)
        self._taken: tuple[OwnSettings, ...] = ()  # from each run that was added

    @property
    def _folder(self) -> str:
        return next((str(path.parent) for path in self._preferences.recent_files), "")

    def ask(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self._window, "Open", self._folder, _FILES)
        if names:
            self.open_files([Path(name) for name in names])

    def ask_target_file(self) -> None:
        data = self._session.scene.data
        if data and (path := data.source.unedited.path):
            title, folder = "The file of targets", str(path.parent)
            if name := QFileDialog.getOpenFileName(self._window, title, folder, _FILES)[0]:
                options = replace(data.source.unedited.options, names=(), target_file=Path(name))
                self.load(path, options, self._fresh_scene)

    def open_files(self, paths: list[Path]) -> None:
        """Two tables are the features and their targets. Otherwise only the first is opened."""
        if len(paths) == 2 and not any(map(is_lecture, paths)):
            features, targets = features_and_targets(*paths)
            self.load(features, ReadOptions(target_file=targets), self._fresh_scene)
        else:
            self.open(paths[0])

    def _fresh_scene(self, source: Source) -> Scene:
        return self._preferences.as_preferred(Scene(sources.chosen_data(source)))

    def open(self, origin: Path | str) -> None:
        if isinstance(origin, Path) and is_lecture(origin):
            path = origin.resolve()
            opened = partial(self._document.open, path=path)
            self.jobs.start(_reading(path), lambda _: load_lecture(path), opened)
            return
        scene = self._session.scene

        def work(progress: Progress) -> Scene | _MyRun:
            found = data_or_run(scene, origin, progress)
            if isinstance(found, History):
                return found, own_settings(scene, found, self._taken)
            return _prepared(self._fresh_scene(found))

        self.jobs.start(_reading(origin), work, self._show)

    def ask_my_run(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, "Open my run", self._folder, _RUNS)[0]:
            scene = self._session.scene

            def work(_: Progress) -> _MyRun:
                history = read_history(Path(name))
                return history, own_settings(scene, history, self._taken)

            self.jobs.start(_reading(Path(name)), work, self._show)

    def paste(self) -> None:
        content = QApplication.clipboard().mimeData()
        if content is None or not self.take(content):
            self._banner.tell("The clipboard holds no cells; copy some first.", error=True)

    def take(self, content: QMimeData) -> bool:
        """Open dropped or pasted content, if it is a file or text."""
        origin = origin_of(content)
        if len(files := _files_in(content)) > 1:
            self.open_files(files)
        elif origin is not None:
            self.open(origin)
        return origin is not None

    def reread(self, options: ReadOptions | None = None) -> None:
        """Read the same file again, keeping the columns and settings where they still apply."""
        data = self._session.scene.data
        source = data.source.unedited if data else None
        origin = (source.path or source.pasted) if source else None
        if source is None or origin is None:
            self._banner.tell("This data did not come from a file, so it cannot be reloaded.")
        else:
            self.load(
                origin,
                options or source.options,
                lambda new: sources.carried_over(self._session.scene, new),
            )
        self._session.changed.emit()

    def load(
        self, origin: Path | str, options: ReadOptions, scene_for: Callable[[Source], Scene]
    ) -> None:
        def work(progress: Progress) -> Scene:
            return _prepared(scene_for(sources.read_source(origin, options, progress)))

        self.jobs.start(_reading(origin), work, self._show)

    def fill_recent_menu(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._preferences.recent_files:
            menu.addAction(menu_text(str(path)), partial(self.open, path))
        if menu.isEmpty():
            menu.addAction("No files yet").setEnabled(False)

    def _show(self, found: Scene | _MyRun) -> None:
        if isinstance(found, Scene):
            self._session.open(found)
            self.announce()
        else:
            self._add_my_run(*found)

    def _add_my_run(self, history: History, own: OwnSettings) -> None:
        rate = self._preferences.notation.rate
        taken = [f"Scaling is now {METHODS[own.method].label}"] if own.method else []
        taken += ["Scaling is now off"] if own.unscaled else []
        alpha, self._taken = None if own.alpha_was_set else own.alpha, (*self._taken, own)
        taken += [f"{rate} is now {readable(alpha, 6)}"] if alpha else []
        added = self._session.edit("my run", partial(with_own_settings, history=history, own=own))
        if added and taken:
            check = f" If you meant another {rate}, set it: then 1/m is checked." if alpha else ""
            self._banner.tell(f"To match your run, {' and '.join(taken)}.{check}")

    def announce(self) -> None:
        """Say what was assumed in reading the user's table."""
        data = self._session.scene.data
        if not data or not (data.source.path or data.source.pasted):
            return
        source = data.source
        if source.path and not source.options.target_file:  # alone it would have another target
            self._preferences.add_recent_file(source.path)
        problem = problem_of(data, self._session.scene.inputs)
        if source.table.notes and problem.brief_notes is None:  # else the sidebar has it
            more = " The table view lists more." if len(source.table.notes) > 3 else ""
            self._banner.tell(" ".join(source.table.notes[:3]) + more)
        self.opened.emit()


def _reading(origin: Path | str) -> str:
    return f"Reading {origin.name if isinstance(origin, Path) else 'the pasted cells'}…"


def _prepared(scene: Scene) -> Scene:
    """With the slow work on its rows done, off the window's thread."""
    resolve(scene)
    if scene.data:
        feature_choices(scene.data.source.table)
    return scene


def origin_of(content: QMimeData) -> Path | str | None:
    return next(iter(_files_in(content)), content.text() or None)


def _files_in(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
