"""The export settings that are kept between launches."""

import msgspec

from explorer.errors import InputError
from explorer.export.formats.registry import FORMATS
from explorer.export.settings import Settings
from explorer.window.preferences import Preferences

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
