"""The live page: figures recorded through Canvas, and the script that replays them in a browser."""
