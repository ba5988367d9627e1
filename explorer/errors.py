"""The two ways in which work ends early without being a bug."""


class InputError(Exception):
    """Something the user gave cannot be used. The message is one sentence that names the cause."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the long job that called it."""
