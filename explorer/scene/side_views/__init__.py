"""The views beside the contours: what each offers, and the numbers behind it."""
