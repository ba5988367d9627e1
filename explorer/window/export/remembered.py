"""The export settings that are kept between launches, and the copy that uses them."""

from typing import TYPE_CHECKING

import msgspec
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from explorer.errors import InputError
from explorer.export.settings import FORMATS, THEME_LABELS, Settings, checked_size
from explorer.export.still import render_image
from explorer.figures.options import PANELS
from explorer.window.preferences import Preferences

if TYPE_CHECKING:
    from explorer.window.main_window import MainWindow

_KEY = "export"


def remembered(preferences: Preferences) -> Settings:
    """Until some are kept, or if those cannot be used: the usual ones, in the window's theme."""
    usual = Settings(theme=preferences.theme_name)
    try:
        kept = msgspec.json.decode(preferences.get(_KEY), type=Settings)
        checked_size(kept.size)
    except (msgspec.DecodeError, InputError):
        return usual
    known = kept.format in FORMATS and kept.theme in THEME_LABELS and kept.panel in PANELS
    return kept if known else usual


def remember(preferences: Preferences, settings: Settings) -> None:
    preferences.put(_KEY, msgspec.json.encode(settings).decode())


def copy_figure(window: "MainWindow") -> None:
    if window.session.waiting:  # the result in hand is that of the settings before
        window.banner.tell("Nothing was copied: the figure is still being computed.", error=True)
        return
    settings = remembered(window.preferences)
    options = settings.options(window.preferences.notation_name)
    image = render_image(
        window.session.result, window.playback.step, QSize(*settings.size), options
    )
    QApplication.clipboard().setImage(image)
    window.banner.tell(f"The figure is on the clipboard, at {image.width()} × {image.height()}.")
