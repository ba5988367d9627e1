"""The View menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence

from explorer.scene import edits
from explorer.scene.scene import Scene
from explorer.scene.side_views.registry import SIDE_VIEWS
from explorer.text.notation import NOTATIONS
from explorer.window.commands import Commands
from explorer.window.preferences import Preferences
from explorer.window.session import Session

_Standard = QKeySequence.StandardKey
_THEMES = {"system": "As the system", "light": "Light", "dark": "Dark"}
_PANS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}


def add_view_menu(
    commands: Commands, session: Session, preferences: Preferences, show_table: Callable[[], object]
) -> None:
    menu = commands.add_menu("&View")
    add, edit = partial(commands.add, menu), session.edit

    def add_toggle(field: str, text: str, tip: str, keys: list[str], short: str = "") -> None:
        def is_on(scene: Scene) -> bool:
            return bool(getattr(scene.display, field))

        def flip() -> None:
            edit(text.lower(), lambda s: edits.with_display(s, **{field: not is_on(s)}))

        add(field, text, tip, flip, keys, checked=lambda: is_on(session.scene), short=short)

    add(
        "compare",
        "Side by side",
        "Show the raw run beside the scaled one",
        partial(edit, "side by side", lambda scene: edits.with_compare(scene, not scene.compare)),
        ["C"],
        checked=lambda: session.scene.compare,
    )
    views = {"cost": ("Cost", "1", "The contours and the cost curve alone")}
    views |= {name: (kind.label, kind.key, kind.tip) for name, kind in SIDE_VIEWS.items()}

    def add_view(name: str, text: str, key: str, tip: str) -> None:
        side_view = "" if name == "cost" else name
        show = partial(edit, "view", lambda scene: edits.with_side_view(scene, name=side_view))
        add(
            f"view {name}",
            text,
            tip,
            show,
            [key],
            checked=lambda: session.scene.display.side_view.name == side_view,
        )

    def add_mark(name: str, text: str, tip: str) -> None:
        def flip() -> None:
            edit("marks", lambda s: edits.with_display(s, marks=s.display.marks ^ {name}))

        commands.add(
            marks,
            f"mark {name}",
            text,
            tip,
            flip,
            checked=lambda: name in session.scene.display.marks,
        )

    for name, view in views.items():
        add_view(name, *view)
    marks = menu.addMenu("On the contours")
    add_mark("levels", "J on the rings", "Write the cost on each contour that has room for it")
    add_mark("components", "The gradient's components", "The step's two parts, and its right angle")
    add_mark("field", "Downhill arrows", "The way down from every point")
    add_mark("axes", "The ellipse's axes", "The steepest and the gentlest direction")
    tip = "See the rows, and switch some off"
    add("table", "Table", tip, show_table, ["Ctrl+T"], on_stage=False)
    menu.addSeparator()
    tip = "Show the whole bowl"
    add("fit all", "Fit all", tip, partial(edit, "view", edits.fitted_to_all), ["0"])
    add(
        "fit path",
        "Fit the path",
        "Zoom to the path",
        partial(edit, "view", edits.fitted_to_paths),
        ["P"],
    )
    zoom_in, zoom_out = (
        partial(edits.with_zooms_moved, factor=factor) for factor in (1.5, 1 / 1.5)
    )
    tip = "Or turn the mouse wheel"
    add("zoom in", "Zoom in", tip, partial(edit, "zoom", zoom_in), ["+", "=", _Standard.ZoomIn])
    tip = "Or turn the mouse wheel"
    add("zoom out", "Zoom out", tip, partial(edit, "zoom", zoom_out), ["-", _Standard.ZoomOut])
    pans = menu.addMenu("Pan")
    for side, (right, up) in _PANS.items():
        pan = partial(edit, "pan", partial(edits.with_zooms_moved, right=right / 8, up=up / 8))
        tip = "Or drag with Shift or the right button"
        commands.add(pans, f"pan {side.lower()}", f"Pan {side.lower()}", tip, pan, [f"Alt+{side}"])
    menu.addSeparator()
    add_toggle("true_scale", "True scale", "Never stretch an axis, however thin the bowl", ["T"])
    add_toggle("log_cost", "Logarithmic cost", "Plot J on a logarithmic axis", ["J"], "Log J")
    tip = "Draw J with the parameters not shown at their best values, not their current ones"
    add_toggle("others_best", "Other parameters at their best", tip, [])
    menu.addSeparator()
    commands.add_choice(
        menu, "theme", "Theme", _THEMES, lambda: preferences.theme_choice, preferences.choose_theme
    )
    notations = {name: notation.label for name, notation in NOTATIONS.items()}
    commands.add_choice(
        menu,
        "notation",
        "Notation",
        notations,
        lambda: preferences.notation_name,
        preferences.choose_notation,
    )
