"""The export dialog, and copying the figure."""
