"""The window: controls change a Scene, and the figure shows what follows from it."""
