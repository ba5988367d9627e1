"""The contour plot: its rings, paths and surround."""
