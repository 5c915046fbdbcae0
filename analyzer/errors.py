"""The root of the errors that users are meant to read."""


class PsnError(Exception):
    """A job could not be done. The message names the cause and, if there is one, the file."""
