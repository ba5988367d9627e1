"""Contours that have no formula, traced numerically."""
