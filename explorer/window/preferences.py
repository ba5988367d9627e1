"""What is remembered between launches, and the colours that follow from it."""

from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from explorer.figures.paint.fonts import family
from explorer.figures.style import THEMES, Theme, mix
from explorer.resources import ASSETS
from explorer.scene import edits
from explorer.scene.scene import Scene
from explorer.text.notation import NOTATIONS, Notation

_ACCENT = "#2f6bbf"
_RECENT_FILES = 8


class Preferences(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._store = QSettings(
            QSettings.Format.IniFormat, QSettings.Scope.UserScope, "descent-explorer", "preferences"
        )
        self._store.setParent(self)
        self.theme_choice, self.notation_name = self.get("theme", "system"), self.get("notation")
        if self.notation_name not in NOTATIONS:
            self.notation_name = "theta"
        QApplication.styleHints().colorSchemeChanged.connect(self.apply)
        self.apply()

    def get(self, key: str, default: str = "") -> str:
        return str(self._store.value(key, default))

    def put(self, key: str, value: str) -> None:
        self._store.setValue(key, value)

    @property
    def folder(self) -> Path:
        return Path(self._store.fileName()).parent

    @property
    def theme(self) -> Theme:
        return THEMES[self.theme_name]

    @property
    def notation(self) -> Notation:
        return NOTATIONS[self.notation_name]

    @property
    def recent_files(self) -> list[Path]:
        return [Path(line) for line in self.get("recent").splitlines()]

    def as_preferred(self, scene: Scene) -> Scene:
        """A table or a sample that is being opened, with θ₀ solved or descending as last chosen."""
        solved = self.get("intercept") != "descends"
        return edits.with_intercept_solved(scene, solved) if scene.data else scene

    def add_recent_file(self, path: Path) -> None:
        paths = [path, *(other for other in self.recent_files if other != path)]
        self.put("recent", "\n".join(map(str, paths[:_RECENT_FILES])))

    def choose_theme(self, choice: str) -> None:
        self.theme_choice = choice
        self.put("theme", choice)
        self.apply()

    def choose_notation(self, name: str) -> None:
        self.notation_name = name
        self.put("notation", name)
        self.changed.emit()

    def apply(self) -> None:
        dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        system = "dark" if dark else "light"
        self.theme_name = self.theme_choice if self.theme_choice in THEMES else system
        _style_application(self.theme)
        self.changed.emit()


def _style_application(theme: Theme) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    inks = vars(theme) | {
        "accent": _ACCENT,
        "link": mix(_ACCENT, theme.ink, 0.3),
        "focus": mix(_ACCENT, theme.ink, 0.5),
        "chrome": mix(theme.paper, theme.muted, 0.07),
        "hover": mix(theme.paper, theme.muted, 0.15),
        "faint": mix(theme.paper, theme.muted, 0.6),
        "chosen": mix(theme.paper, _ACCENT, 0.2 if QColor(theme.paper).lightness() > 128 else 0.5),
        "icons": (ASSETS / "icons").as_posix(),
    }
    sheet = Template((ASSETS / "window.qss").read_text(encoding="utf-8")).substitute(inks)
    if sheet == app.styleSheet():
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
        font = app.font()
        font.setFamily(family())
        font.setPixelSize(13)
        app.setFont(font)
    palette = QPalette(QColor(inks["chrome"]))
    role = QPalette.ColorRole
    for roles, ink in (
        ((role.Window, role.AlternateBase, role.Button), inks["chrome"]),
        ((role.Base,), theme.paper),
        ((role.WindowText, role.Text, role.ButtonText), theme.ink),
        ((role.PlaceholderText,), theme.muted),
        ((role.Mid,), theme.rule),
        ((role.Highlight, role.Accent), _ACCENT),
        ((role.Link,), inks["link"]),
        ((role.HighlightedText,), "#ffffff"),
    ):
        for each in roles:
            palette.setColor(each, QColor(ink))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(inks["faint"]))
    app.setPalette(palette)
    app.setStyleSheet(sheet)
