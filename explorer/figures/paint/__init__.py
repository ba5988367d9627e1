"""Canvas, on which all figures draw, and all that touches QPainter."""
