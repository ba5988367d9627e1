"""The menu bar, and with it every key."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from explorer.maths.optimizers import OPTIMIZERS
from explorer.maths.scaling import METHODS
from explorer.scene import course, edits
from explorer.scene.details import DETAILS
from explorer.scene.notation import NOTATIONS
from explorer.window import help_pages
from explorer.window.controls.data_box import subject_of, subject_scene, subjects
from explorer.window.lecture.menu import NEED_A_SLIDE, fill_lecture_menu

if TYPE_CHECKING:
    from explorer.window.main_window import MainWindow

_Standard = QKeySequence.StandardKey
_THEMES = {"system": "As the system", "light": "Light", "dark": "Dark"}
_PANS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}


def build_menus(window: "MainWindow") -> None:
    for title, fill in (
        ("&File", _file),
        ("&Edit", _edit),
        ("&View", _view),
        ("&Descent", _descent),
        ("&Playback", _playback),
        ("&Lecture", fill_lecture_menu),
        ("&Help", _help),
    ):
        fill(window, window.menuBar().addMenu(title))
    files = (
        "open",
        "reload",
        "export",
        "quit",
        "paste",
        "table",
        "keys",
        "add slide",
        "undo",
        "redo",
    )
    window.commands.desk_only = {*files, *NEED_A_SLIDE}


def _file(window: "MainWindow", menu: QMenu) -> None:
    add, opener, session = partial(window.commands.add, menu), window.opener, window.session
    add("open", "&Open…", "Open a table or a lecture", opener.ask, [_Standard.Open], short="Open…")
    recent = menu.addMenu("Open &recent")
    recent.aboutToShow.connect(lambda: opener.fill_recent_menu(recent))
    window.commands.add_choice(
        menu,
        "Sample",
        subjects(),
        lambda: subject_of(session.scene),
        lambda key: session.open(subject_scene(key)),
    )
    add("reload", "Re&load", "Read the file again", opener.reread, ["Ctrl+R"])
    menu.addSeparator()
    add(
        "export", "&Export…", "Save the figure as a file", window.export, ["Ctrl+E"], short="Export"
    )
    menu.addSeparator()
    add("quit", "&Quit", "Close Descent Explorer", window.close, ["Ctrl+Q"])


def _edit(window: "MainWindow", menu: QMenu) -> None:
    commands, session = window.commands, window.session
    add, history = partial(commands.add, menu), session.history
    undo, redo = history.createUndoAction(window), history.createRedoAction(window)
    commands.adopt(menu, "undo", undo, "Take back the last change", [_Standard.Undo])
    commands.adopt(menu, "redo", redo, "Make the change again", [_Standard.Redo, "Ctrl+Y"])
    add(
        "reset",
        "Reset",
        "Return to the slide as prepared, or else to the default settings",
        window.reset,
        ["R"],
    )
    menu.addSeparator()
    add(
        "copy",
        "&Copy the figure",
        "Copy the figure as a picture",
        window.copy,
        [_Standard.Copy],
        short="Copy",
    )
    add(
        "paste",
        "&Paste cells",
        "Open cells copied from a spreadsheet",
        window.opener.paste,
        [_Standard.Paste],
    )


def _descent(window: "MainWindow", menu: QMenu) -> None:
    commands, session = window.commands, window.session
    add, edit = partial(commands.add, menu), session.edit
    add(
        "scaling",
        "&Scaling",
        "Turn scaling on or off",
        partial(edit, "scaling", edits.with_scaling_flipped),
        ["S"],
        checked=lambda: session.scene.amount >= 0.5,
    )
    commands.add_choice(
        menu,
        "Scaling method",
        {name: f"{method.label}:  {method.formula}" for name, method in METHODS.items()},
        lambda: session.scene.method,
        lambda name: edit("scaling method", lambda scene: edits.with_method(scene, name)),
    )

    def step_alpha(up: bool) -> None:
        edit("learning rate", lambda scene: edits.with_alpha_stepped(scene, scene.amount, up))

    def step_iterations(up: bool) -> None:
        edit("iterations", lambda scene: edits.with_iterations_stepped(scene, up))

    add(
        "alpha up",
        "Larger learning rate",
        "Step up through 0.01, 0.03, 0.1, …",
        partial(step_alpha, True),
        ["A", "]"],
    )
    add(
        "alpha down",
        "Smaller learning rate",
        "Step down through 0.1, 0.03, 0.01, …",
        partial(step_alpha, False),
        ["Shift+A", "["],
    )
    add(
        "alpha suggested",
        "Suggested learning rate",
        "Return to the learning rate that suits this data",
        partial(edit, "learning rate", lambda scene: edits.with_alpha(scene, scene.amount, None)),
        ["G"],
    )
    add(
        "same alpha",
        "Same learning rate raw and scaled",
        "Use one learning rate with and without scaling",
        partial(edit, "same α", lambda s: edits.with_same_alpha(s, s.same_alpha is None)),
        checked=lambda: session.scene.same_alpha is not None,
    )
    add(
        "more iterations",
        "More iterations",
        "Step up through 10, 20, 50, …",
        partial(step_iterations, True),
        ["I"],
    )
    add(
        "fewer iterations",
        "Fewer iterations",
        "Step down through 50, 20, 10, …",
        partial(step_iterations, False),
        ["Shift+I"],
    )
    menu.addSeparator()
    commands.add_choice(
        menu,
        "Optimizer",
        {name: each.label for name, each in OPTIMIZERS.items()},
        lambda: session.scene.optimizer,
        lambda name: edit("optimizer", lambda scene: edits.with_optimizer(scene, name)),
    )
    add(
        "race",
        "Race all optimizers",
        "All in one plot, each at its own learning rate",
        partial(edit, "race", edits.with_race_flipped),
        checked=lambda: bool(session.scene.rivals),
    )
    add(
        "several_rates",
        "Several learning rates",
        "Too small, good, oscillating and diverging, all at once",
        partial(edit, "several rates", lambda s: edits.with_several_rates(s, not s.several_rates)),
        ["M"],
        checked=lambda: session.scene.several_rates,
    )
    pin = partial(edit, "pin", edits.with_pin_flipped)
    add(
        "pin",
        "Pin this run",
        "Keep it as a ghost, to compare with the next",
        pin,
        ["N"],
        checked=lambda: session.scene.ghost is not None,
    )


def _view(window: "MainWindow", menu: QMenu) -> None:
    commands, session, preferences = window.commands, window.session, window.preferences
    add, edit = partial(commands.add, menu), session.edit

    def add_toggle(field: str, text: str, tip: str, keys: list[str], short: str = "") -> None:
        def is_on() -> bool:
            return bool(getattr(session.scene, field))

        def flip() -> None:
            session.change(text.lower(), None, **{field: not is_on()})

        add(field, text, tip, flip, keys, checked=is_on, short=short)

    add(
        "compare",
        "Side by side",
        "Show the raw run beside the scaled one",
        partial(edit, "side by side", lambda scene: edits.with_compare(scene, not scene.compare)),
        ["C"],
        checked=lambda: session.scene.compare,
    )
    views = {"cost": ("Cost", "The contours and the cost curve alone")}
    views |= {name: (kind.label, kind.tip) for name, kind in DETAILS.items()}

    def add_view(number: int, name: str, text: str, tip: str) -> None:
        detail = "" if name == "cost" else name
        show = partial(edit, "view", lambda scene: edits.with_detail(scene, name=detail))
        add(
            f"view {name}",
            text,
            tip,
            show,
            [str(number)],
            checked=lambda: session.scene.detail.name == detail,
        )

    def add_mark(name: str, text: str, tip: str) -> None:
        def flip() -> None:
            session.change("marks", None, marks=session.scene.marks ^ {name})

        commands.add(
            marks, f"mark {name}", text, tip, flip, checked=lambda: name in session.scene.marks
        )

    for number, (name, (text, tip)) in enumerate(views.items(), 1):
        add_view(number, name, text, tip)
    marks = menu.addMenu("On the contours")
    add_mark("components", "The gradient's components", "The step's two parts, and its right angle")
    add_mark("field", "Downhill arrows", "The way down from every point")
    add_mark("axes", "The ellipse's axes", "The steepest and the gentlest direction")
    add("table", "Table", "See the rows, and switch some off", window.show_table, ["Ctrl+T"])
    menu.addSeparator()
    add(
        "fit all",
        "Fit all",
        "Show the whole bowl",
        partial(edit, "view", edits.fitted_to_all),
        ["0"],
    )
    add(
        "fit path",
        "Fit the path",
        "Zoom to the path",
        partial(edit, "view", edits.fitted_to_paths),
        ["P"],
        short="Fit path",
    )
    zoom_in, zoom_out = (
        partial(edits.with_views_moved, factor=factor) for factor in (1.5, 1 / 1.5)
    )
    add(
        "zoom in",
        "Zoom in",
        "Or turn the mouse wheel",
        partial(edit, "zoom", zoom_in),
        ["+", "=", _Standard.ZoomIn],
    )
    add(
        "zoom out",
        "Zoom out",
        "Or turn the mouse wheel",
        partial(edit, "zoom", zoom_out),
        ["-", _Standard.ZoomOut],
    )
    pans = menu.addMenu("Pan")
    for side, (right, up) in _PANS.items():
        pan = partial(edit, "pan", partial(edits.with_views_moved, right=right / 8, up=up / 8))
        tip = "Or drag with Shift or the right button"
        commands.add(pans, f"pan {side.lower()}", f"Pan {side.lower()}", tip, pan, [f"Alt+{side}"])
    menu.addSeparator()
    add_toggle("true_scale", "True scale", "Never stretch an axis, however thin the bowl", ["T"])
    add_toggle("log_cost", "Logarithmic cost", "Plot J on a logarithmic axis", ["J"], "Log J")
    add_toggle(
        "others_best",
        "Other parameters at their best",
        "Draw J with the parameters not shown at their best values, not their current ones",
        [],
    )
    menu.addSeparator()
    commands.add_choice(
        menu, "Theme", _THEMES, lambda: preferences.theme_choice, preferences.choose_theme
    )
    notations = {name: notation.label for name, notation in NOTATIONS.items()}
    commands.add_choice(
        menu, "Notation", notations, lambda: preferences.notation_name, preferences.choose_notation
    )


def _playback(window: "MainWindow", menu: QMenu) -> None:
    add, playback = partial(window.commands.add, menu), window.playback

    def scrub(direction: int) -> None:
        playback.skip(direction * max(playback.last // 10, 1))

    add("play", "Play or pause", "Play or pause", playback.toggle, ["Space"], short="Play")
    add("forward", "Step", "One step forward", partial(playback.skip, 1), ["Right"])
    add("back", "Step back", "One step back", partial(playback.skip, -1), ["Left"])
    add(
        "scrub forward",
        "Skip forward",
        "A tenth of the run forward",
        partial(scrub, 1),
        ["Shift+Right"],
    )
    add("scrub back", "Skip back", "A tenth of the run back", partial(scrub, -1), ["Shift+Left"])
    add("first", "First step", "Go to the start", partial(playback.seek, 0), ["Home"])
    add("last", "Last step", "Go to the end", lambda: playback.seek(playback.last), ["End"])
    menu.addSeparator()
    add("faster", "Faster", "Play faster", partial(playback.change_speed, 1), ["F"])
    add("slower", "Slower", "Play more slowly", partial(playback.change_speed, -1), ["Shift+F"])
    add(
        "loop",
        "Loop",
        "Play again and again",
        lambda: playback.set_loop(not playback.loop),
        ["L"],
        checked=lambda: playback.loop,
    )


def _help(window: "MainWindow", menu: QMenu) -> None:
    add = partial(window.commands.add, menu)
    add(
        "tour",
        "Take the tour",
        "Short lessons to click through",
        partial(window.open_lesson, course.WHOLE_COURSE),
    )
    lessons = menu.addMenu("Lessons")
    for name, title in course.lessons().items():
        window.commands.add(
            lessons, f"lesson {name}", title, "Open this lesson", partial(window.open_lesson, name)
        )
    menu.addSeparator()
    add("keys", "Keys and mouse", "List every key", partial(help_pages.show_keys, window), ["F1"])
    add("about", "About", "Version and credits", partial(help_pages.show_about, window))
