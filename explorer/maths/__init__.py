"""The lecture's formulas: costs, scalings and descent. See docs/maths.md."""
