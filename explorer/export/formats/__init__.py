"""One module for each export format. registry.py declares them."""
