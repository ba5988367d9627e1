"""The Descent menu."""

from collections.abc import Callable
from functools import partial

from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene import edits
from explorer.scene.scene import Scene
from explorer.window.commands import Commands
from explorer.window.controls.scaling_box import METHOD_CHOICES
from explorer.window.menus.cures import add_cures
from explorer.window.preferences import Preferences
from explorer.window.session import Edit, Session


def add_descent_menu(commands: Commands, session: Session, preferences: Preferences) -> None:
    menu = commands.add_menu("&Descent")
    add, edit = partial(commands.add, menu), session.edit

    def add_toggle(
        name: str, text: str, tip: str, change: Edit, is_on: Callable[[Scene], object], *keys: str
    ) -> None:
        run = partial(edit, text.replace("&", "").lower(), change)
        add(name, text, tip, run, keys, checked=lambda: bool(is_on(session.scene)))

    def choose_method(name: str) -> None:
        edit("scaling method", lambda scene: edits.with_method(scene, name))

    def choose_optimizer(name: str) -> None:
        edit("optimizer", lambda scene: edits.with_optimizer(scene, name))

    def step_alpha(up: bool) -> None:
        edit("learning rate", lambda scene: edits.with_alpha_stepped(scene, scene.amount, up))

    def suggest_alpha() -> None:
        edit("learning rate", lambda scene: edits.with_alpha(scene, scene.amount, None))

    def step_iterations(up: bool) -> None:
        edit("iterations", lambda scene: edits.with_iterations_stepped(scene, up))

    tip, flip = "Turn scaling on or off", edits.with_scaling_flipped
    add_toggle("scaling", "&Scaling", tip, flip, lambda s: bool(s.nearer_end), "S")
    commands.add_choice(
        menu,
        "method",
        "Scaling method",
        METHOD_CHOICES,
        lambda: session.scene.method,
        choose_method,
    )
    tip = "Step up through 0.01, 0.03, 0.1, …"
    add("alpha up", "Larger learning rate", tip, partial(step_alpha, True), ["A", "]"])
    tip = "Step down through 0.1, 0.03, 0.01, …"
    add("alpha down", "Smaller learning rate", tip, partial(step_alpha, False), ["Shift+A", "["])
    tip = "Return to the learning rate that suits this data"
    add("alpha suggested", "Suggested learning rate", tip, suggest_alpha, ["G"])
    text, tip = (
        "Same learning rate raw and scaled",
        "Use one learning rate with and without scaling",
    )
    add_toggle("same alpha", text, tip, _flip_same_alpha, lambda s: s.same_alpha)
    tip = "Step up through 10, 20, 50, …"
    add("more iterations", "More iterations", tip, partial(step_iterations, True), ["I"])
    tip = "Step down through 50, 20, 10, …"
    add("fewer iterations", "Fewer iterations", tip, partial(step_iterations, False), ["Shift+I"])
    menu.addSeparator()

    def add_intercept(name: str, text: str, tip: str) -> None:
        def choose() -> None:
            preferences.put("intercept", name)
            edit("intercept", lambda scene: edits.with_intercept_solved(scene, name == "solved"))

        def is_on() -> bool:
            return session.result.main_runs[0].scaled_cost.solves_intercept == (name == "solved")

        add(f"intercept {name}", text, tip, choose, checked=is_on, short=name)

    tip = (
        "The textbook's picture: the intercept takes its best value at every step, so the rings "
        "stand still. Homework descends the intercept."
    )
    add_intercept("solved", "Solve the intercept", tip)
    tip = "The intercept descends like any weight, as in homework, so your numbers will match."
    add_intercept("descends", "Descend the intercept", tip)
    add_cures(commands, menu.addMenu("Cures"), session)
    menu.addSeparator()
    labels = {name: each.label for name, each in OPTIMIZERS.items()}
    commands.add_choice(
        menu, "optimizer", "Optimizer", labels, lambda: session.scene.optimizer, choose_optimizer
    )
    tip = "All in one plot, each at its own learning rate"
    add_toggle("race", "Race all optimizers", tip, edits.with_race_flipped, lambda s: s.rivals)
    text, tip = "Several learning rates", "Too small, good, oscillating and diverging, all at once"
    add_toggle("several_rates", text, tip, _flip_several_rates, lambda s: s.several_rates, "M")
    tip = "Keep it in the plot, to compare with the next"
    add_toggle("pin", "Pin this run", tip, edits.with_pin_flipped, lambda s: s.pinned, "N")


def _flip_same_alpha(scene: Scene) -> Scene:
    return edits.with_same_alpha(scene, scene.same_alpha is None)


def _flip_several_rates(scene: Scene) -> Scene:
    return edits.with_several_rates(scene, not scene.several_rates)
