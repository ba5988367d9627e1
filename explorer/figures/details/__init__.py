"""The views beside the contours: one module for each entry of scene.details.DETAILS.

Each has `build(rect, look, result, revealed, keep) -> list[Panel]`, and is imported on first use.
"""
