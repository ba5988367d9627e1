"""What the 3-D plots share."""
