"""The Descent menu."""

from functools import partial

from explorer.maths.optimizers import OPTIMIZERS
from explorer.scene import edits
from explorer.window.commands import Commands
from explorer.window.controls.scaling_box import METHOD_CHOICES
from explorer.window.session import Session


def add_descent_menu(commands: Commands, session: Session) -> None:
    menu = commands.add_menu("&Descent")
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
        "method",
        "Scaling method",
        METHOD_CHOICES,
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
        "optimizer",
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
        checked=lambda: session.scene.pinned is not None,
    )
