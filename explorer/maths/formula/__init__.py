"""A typed formula: parsed, evaluated and differentiated, but never run as Python."""
