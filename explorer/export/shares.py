"""Progress through a job of several parts."""

from explorer.progress import Progress


def share_of(progress: Progress, index: int, count: int) -> Progress:
    """For one of so many equal parts, which reports its own share from 0 to 1."""
    return lambda share: progress((index + share) / count)
