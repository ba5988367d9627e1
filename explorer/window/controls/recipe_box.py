"""The sliders that make data to order."""

from functools import partial

from msgspec.structs import replace

from explorer.scene import edits
from explorer.scene.generated import RANGES, generated_data
from explorer.scene.resolve.result import Result
from explorer.scene.scene import Recipe, Scene
from explorer.text.typed import parse_count, parse_number
from explorer.window.controls.box import Box
from explorer.window.preferences import Preferences
from explorer.window.session import Session
from explorer.window.widgets.basics import column, label, row
from explorer.window.widgets.dial import Dial
from explorer.window.widgets.field import Field

# Each part's title, tip, whether its slider is logarithmic, and its decimals.
_PARTS = {
    "ratio": ("Range ratio", "Unequal ranges stretch the ellipses; scaling cures that", True, None),
    "correlation": ("Correlation", "It tilts the ellipses; z-scores do not cure that", False, 2),
    "offset": ("Offset", "How far the features lie from 0, in σ; centring cures that", False, 2),
    "noise": ("Noise", "It raises the lowest J, and leaves the shape alone", False, 2),
    "rows": ("Rows", "How many examples there are", True, 0),
}


class RecipeBox(Box):
    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session, preferences)
        self.dials = {
            name: Dial(
                title, tip, partial(self._set, name), RANGES[name], log=log, decimals=decimals
            )
            for name, (title, tip, log, decimals) in _PARTS.items()
        }
        self.seed = Field(
            "Seed", "Another seed draws other rows", lambda t: self._set("seed", t, None), 88
        )
        self.setLayout(column(*self.dials.values(), row(label("Seed"), None, self.seed), spacing=2))

    def show_result(self, result: Result) -> None:
        recipe = _recipe(result.scene)
        for name, dial in self.dials.items():
            dial.show_value(getattr(recipe, name))
        self.seed.show_value(str(recipe.seed))

    def _set(self, name: str, text: str, gesture: object) -> bool:
        def change(scene: Scene) -> Scene:
            value = (parse_count if name in ("rows", "seed") else parse_number)(text, f"The {name}")
            recipe = replace(_recipe(scene), **{name: value})
            source = generated_data(recipe).source
            return edits.with_selection(scene, source=source, switched_off=frozenset())

        return self.session.edit(name, change, gesture)


def _recipe(scene: Scene) -> Recipe:
    return (scene.data and scene.data.source.recipe) or Recipe()
