"""Slides, their file, their captions and the built-in course."""
