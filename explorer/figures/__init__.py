"""Pictures of a Result, for the screen and for files alike. No controls here."""
