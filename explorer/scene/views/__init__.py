"""The numbers behind the side views. Each module's `numbers(result)` is what `run` prints."""
