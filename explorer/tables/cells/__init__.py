"""What cells hold: numbers as people write them, units, dates, or words."""
