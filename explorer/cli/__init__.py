"""The command: its arguments and what it prints. Qt is imported only to draw."""
