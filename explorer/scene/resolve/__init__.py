"""The stages that lead from a Scene to whole runs; pipeline.py puts them together."""
