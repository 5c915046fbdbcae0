"""The root of the errors that users are meant to read."""

from collections.abc import Iterable


class PsnError(Exception):
    """A job could not be done. The message names the cause and, if there is one, the file."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """The end of a message that suggests the closest known name. Empty if none is close."""
    from difflib import get_close_matches  # Only an error needs it, and every command starts here.

    close = get_close_matches(name, list(known), n=1)
    return f"; did you mean {close[0]!r}?" if close else ""
