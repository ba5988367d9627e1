"""The window that shows the table itself."""
