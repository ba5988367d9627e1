"""The stages that lead from a Scene to whole runs; result.py puts them together."""
