"""The Bowl view: the cost as a surface."""
