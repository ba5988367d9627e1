"""The symbols of the common courses."""

from dataclasses import dataclass

from explorer.text.numbers import subscript


@dataclass(frozen=True)
class Notation:
    label: str
    weight: str
    intercept: str
    rate: str

    def parameter(self, index: int) -> str:
        return self.weight + subscript(index) if index else self.intercept

    def rewritten(self, formula: str) -> str:
        """One of our own formulas, written with θ and α. Never for a user's text."""
        return formula.replace("θ", self.weight).replace("α", self.rate)


NOTATIONS = {
    "theta": Notation("θ and α", "θ", "θ₀", "α"),
    "wb": Notation("w, b and α", "w", "b", "α"),
    "eta": Notation("θ and η", "θ", "θ₀", "η"),
}
