"""Copying the figure, or its numpy code, to the clipboard."""

import atexit
import io
import sys
from dataclasses import replace

import msgspec
from PySide6.QtCore import QMimeData, QSize
from PySide6.QtWidgets import QApplication

from explorer.errors import InputError
from explorer.export.formats import numpy_script
from explorer.export.request import Request
from explorer.export.still import render_image, write_png
from explorer.lecture.slides import Slide
from explorer.memory import return_freed_memory
from explorer.window.export.remembered import remembered
from explorer.window.lecture.deck import Deck
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.banner import Banner

PNG_TYPE = 'application/x-qt-windows-mime;value="PNG"' if sys.platform == "win32" else "image/png"
_MOST_COPIED = 100_000  # numbers; more would stall the editor that they are pasted into


def copy_figure(deck: Deck, step: int, preferences: Preferences, banner: Banner) -> None:
    """A slide keeps back what it does in the window. Its words stay only if they are the point."""
    session = deck.session
    settings = msgspec.structs.replace(remembered(preferences), format="png")
    (page,) = Request(settings, preferences.notation_name, (Slide(session.scene),)).pages()
    options = replace(deck.options(page.options), note="", faded=False)
    if options.revealed and not (deck.slide and deck.on_slide and deck.slide.words_alone):
        options = replace(options, title="", caption="", answer="", room_for=())
        options = replace(options, question=None, guess=None)
    image = render_image(session.result, step, QSize(*settings.size), options)
    write_png(png := io.BytesIO(), image)
    content = QMimeData()
    content.setImageData(image)
    content.setData(PNG_TYPE, png.getvalue())  # a bitmap's transparent background can paste black
    QApplication.clipboard().setMimeData(content)
    if QApplication.platformName() == "offscreen":
        # That plugin frees what it holds after Python has ended, and would crash on ours.
        atexit.register(QApplication.clipboard().clear)
    banner.tell(f"The figure is on the clipboard, at {image.width()} × {image.height()}.")
    return_freed_memory()


def copy_script(session: Session, banner: Banner) -> None:
    result = session.result
    try:
        if result.problem and result.problem.training.features.size > _MOST_COPIED:
            raise InputError("The table is too large to paste: use Export, as a Python script.")
        code = "\n".join(numpy_script.script(result, result.steps, lambda _: None))
    except InputError as error:
        banner.tell(str(error), error=True)
        return
    QApplication.clipboard().setText(f"{code}\n")
    banner.tell("The numpy code is on the clipboard, with its data. Paste it into a notebook.")
