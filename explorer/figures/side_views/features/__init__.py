"""The Features view: the scatter of two features beside their cost, and the cures."""
