"""Shares a large lint among the cores, in forks that inherit the parsed library."""

from __future__ import annotations

import json
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import BinaryIO

from analyzer.incremental import Outcome, watched_lint
from analyzer.program import Program

_CHARACTERS_A_SHARE = 40_000
"""The least code worth a fork, in characters."""
_MOST_SHARES = 8


def lint_on_cores(program: Program, names: Sequence[str]) -> list[Outcome]:
    """Lints these skills in forks. A share whose fork fails in any way is linted here instead."""
    own, *others = _shares(program, names, _usable_cores())
    with ExitStack() as forks:
        pipes = [forks.enter_context(_forked(program, share)) for share in others]
        outcomes = [watched_lint(program, own)]
        for share, pipe in zip(others, pipes, strict=True):
            try:
                outcomes.append(json.load(pipe))
            except ValueError:
                outcomes.append(watched_lint(program, share))
    return outcomes


def _usable_cores() -> int:
    """How many cores to use: one, unless this is Linux without threads, where a fork is safe."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return len(os.sched_getaffinity(0))


def _shares(program: Program, names: Sequence[str], cores: int) -> list[list[str]]:
    """Splits skills into shares of about equal size, keeping neighbours, which call the same
    skills."""
    sizes = [len(program.library[name].code) for name in names]
    total, done = sum(sizes) + 1, 0
    count = max(1, min(cores, _MOST_SHARES, total // _CHARACTERS_A_SHARE))
    shares: list[list[str]] = [[] for _ in range(count)]
    for name, size in zip(names, sizes, strict=True):
        shares[(done + size // 2) * count // total].append(name)
        done += size
    return shares


@contextmanager
def _forked(program: Program, share: Sequence[str]) -> Iterator[BinaryIO]:
    """The pipe on which the share's outcome arrives. multiprocessing is too slow to import."""
    reading, writing = os.pipe()
    child = None
    with os.fdopen(reading, "rb") as pipe:
        with os.fdopen(writing, "wb") as to_parent, suppress(OSError):
            if (child := os.fork()) == 0:
                try:
                    pipe.close()
                    to_parent.write(json.dumps(watched_lint(program, share)).encode())
                    to_parent.close()
                finally:
                    os._exit(0)
        try:
            yield pipe
        finally:
            if child:
                with suppress(OSError):
                    os.kill(child, signal.SIGKILL)
                    os.waitpid(child, 0)
