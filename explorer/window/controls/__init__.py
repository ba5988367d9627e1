"""The sidebar's boxes. Each edits the session's Scene, and shows its Result."""
