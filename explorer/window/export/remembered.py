"""The export settings that are kept between launches, and the copy that uses them."""

import msgspec
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from explorer.errors import InputError
from explorer.export.formats.registry import FORMATS
from explorer.export.request import Request
from explorer.export.settings import Settings
from explorer.export.still import render_image
from explorer.lecture.slides import Slide
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.banner import Banner

_KEY = "export"


def remembered(preferences: Preferences) -> Settings:
    """The settings last used or, if none can be, the defaults in the window's theme."""
    usual = Settings(theme=preferences.theme_name)
    try:
        kept = msgspec.json.decode(preferences.get(_KEY), type=Settings).checked()
    except (msgspec.DecodeError, InputError):
        return usual
    return kept if kept.format in FORMATS else usual


def remember(preferences: Preferences, settings: Settings) -> None:
    preferences.put(_KEY, msgspec.json.encode(settings).decode())


def copy_figure(session: Session, step: int, preferences: Preferences, banner: Banner) -> None:
    if session.waiting:  # the result in hand is that of the settings before
        banner.tell("Nothing was copied: the figure is still being computed.", error=True)
        return
    settings = msgspec.structs.replace(remembered(preferences), format="png")
    (page,) = Request(settings, preferences.notation_name, (Slide(session.scene),)).pages()
    image = render_image(session.result, step, QSize(*settings.size), page.options)
    QApplication.clipboard().setImage(image)
    banner.tell(f"The figure is on the clipboard, at {image.width()} × {image.height()}.")
