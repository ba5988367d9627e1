"""Small general widgets that know nothing of scenes."""
