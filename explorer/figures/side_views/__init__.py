"""The panels of the views beside the contours."""
