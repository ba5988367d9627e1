"""Numbers and symbols as people read and type them."""
