"""Worked mathematics, set as a page."""
