"""What is drawn on the contours to explain a step or a penalty."""
