"""What a slide adds to a figure: words and formulas, choices, labels and places."""
