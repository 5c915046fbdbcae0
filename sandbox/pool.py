"""A sandbox for each core, for jobs over many skills."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from queue import LifoQueue
from typing import Self, TypeVar

from sandbox.sandbox import Sandbox

T = TypeVar("T")
R = TypeVar("R")


class SandboxPool:
    """Runs jobs on several sandboxes. The work is in their processes, so threads suffice."""

    def __init__(self, first: Sandbox, size: int | None = None) -> None:
        twins = [first.twin() for _ in range((size or os.cpu_count() or 1) - 1)]
        self._sandboxes = [*twins, first]
        self._idle: LifoQueue[Sandbox] = LifoQueue()
        for sandbox in self._sandboxes:
            self._idle.put(sandbox)
        self._threads = ThreadPoolExecutor(len(self._sandboxes))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for sandbox in self._sandboxes:
            sandbox.retire()

    def map(self, job: Callable[[Sandbox, T], R], items: Iterable[T]) -> Iterator[R]:
        """The results come in the order of the items, whichever sandbox did each."""

        def on_an_idle_sandbox(item: T) -> R:
            sandbox = self._idle.get()
            try:
                return job(sandbox, item)
            finally:
                self._idle.put(sandbox)

        return self._threads.map(on_an_idle_sandbox, items)


def in_parallel(
    job: Callable[[Sandbox, T], R], items: Iterable[T], sandbox: Sandbox, pool: SandboxPool | None
) -> Iterator[R]:
    """Runs the job for each item: on the pool, or without one, in turn on the sandbox."""
    return pool.map(job, items) if pool else (job(sandbox, item) for item in items)
