"""The Fit view: the data and the hypothesis."""
