"""All that touches QPainter."""
