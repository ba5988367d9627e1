"""Descent Explorer: gradient descent and feature scaling, drawn true."""
