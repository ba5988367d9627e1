"""The sentences and reports that describe a run."""
