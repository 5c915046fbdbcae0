"""Looks at a folder, and makes the file system fail."""

import errno
import os
from contextlib import contextmanager

import pytest

_WRITES = ("replace", "fsync", "mkdir", "chmod", "utime", "unlink")


class Killed(BaseException):
    pass


def snapshot(folder):
    """Every name below it, with its bytes, mode and owner."""
    return {
        path.relative_to(folder).as_posix(): (
            path.is_file() and path.read_bytes(),
            path.stat().st_mode & 0o777,
            path.stat().st_uid,
        )
        for path in folder.rglob("*")
    }


@contextmanager
def failing_write(nth, how):
    """`once`: that write fails. `forever`: so do all later ones. `kill`: and nothing is caught."""
    calls = []

    def guarded(write):
        def call(*args, **options):
            calls.append(write)
            if len(calls) == nth or (len(calls) > nth and how != "once"):
                raise Killed if how == "kill" else OSError(errno.ENOSPC, "No space left on device")
            return write(*args, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in _WRITES:
            patch.setattr(os, name, guarded(getattr(os, name)))
        yield
