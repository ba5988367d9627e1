"""Making, keeping and presenting slides."""
