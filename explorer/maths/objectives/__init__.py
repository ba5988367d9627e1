"""The costs that descent minimises."""
