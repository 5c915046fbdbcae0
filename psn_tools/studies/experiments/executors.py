"""Where jobs run: in local processes, or on a Dask cluster."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, TypeVar

from analyzer.errors import PsnError

J = TypeVar("J")
R = TypeVar("R")

_ATTEMPTS = 3
_SECONDS_TO_CONNECT = 10


@dataclass(frozen=True)
class Failed:
    """What stands for the result of a job that raised an error, or whose workers kept dying."""

    reason: str


class Executor(Protocol):
    def run(self, work: Callable[[J], R], jobs: Sequence[J]) -> Iterator[tuple[J, R | Failed]]:
        """Each job with its result, as they end. A job whose worker dies is started again."""


class LocalProcesses:
    """A process for each job, so that one which dies takes no other job with it."""

    def __init__(self, size: int | None = None) -> None:
        self._size = size or os.cpu_count() or 1

    def run(self, work: Callable[[J], R], jobs: Sequence[J]) -> Iterator[tuple[J, R | Failed]]:
        waiting = deque((job, 1) for job in jobs)
        running: dict[Any, tuple[BaseProcess, J, int]] = {}
        try:
            while waiting or running:
                while waiting and len(running) < self._size:
                    job, attempt = waiting.popleft()
                    pipe, process = _start(work, job)
                    running[pipe] = (process, job, attempt)
                for ready in wait(list(running)):
                    process, job, attempt = running.pop(ready)
                    if answer := _collect(ready, process):
                        yield job, answer[0]
                    elif attempt < _ATTEMPTS:
                        waiting.appendleft((job, attempt + 1))
                    else:
                        yield job, Failed(f"its worker died {_ATTEMPTS} times")
        finally:
            for process, _, _ in running.values():
                process.kill()
                process.join()


class DaskCluster:
    def __init__(self, address: str) -> None:
        self._address = address

    def run(self, work: Callable[[J], R], jobs: Sequence[J]) -> Iterator[tuple[J, R | Failed]]:
        try:
            import distributed
        except ImportError:
            raise PsnError("--scheduler needs Dask: install psn with its `cluster` extra") from None
        dask: Any = distributed
        try:
            client = dask.Client(self._address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise PsnError(f"{self._address}: no Dask scheduler answers: {error}") from None
        with client:
            job_of = {client.submit(_attempt, work, job, pure=False): job for job in jobs}
            for future in dask.as_completed(list(job_of), loop=client.loop):
                yield job_of[future], _result_of(future)
                # The scheduler would run it again if the worker that holds its result died.
                future.release()


def _result_of(future: Any) -> Any:
    try:
        return future.result()
    except Exception as error:  # The scheduler gave up on the job, or has gone itself.
        return Failed(f"{type(error).__name__}: {error}")


def _attempt(work: Callable[[J], R], job: J) -> R | Failed:
    try:
        return work(job)
    except PsnError as error:
        return Failed(str(error))
    except Exception as error:  # One bad run must not cost the others.
        return Failed(f"{type(error).__name__}: {error}")


def _start(work: Callable[[J], R], job: J) -> tuple[Connection, BaseProcess]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(work, job, theirs))
    process.start()
    theirs.close()
    return ours, process


def _serve(work: Callable[[J], R], job: J, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C, the parent ends its workers.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    pipe.send(_attempt(work, job))


def _end_with_parent() -> None:
    """Exits when the parent does. An orphan would spend tokens and keep its run locked."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _collect(pipe: Any, process: BaseProcess) -> list[Any]:
    """The one result, or nothing if the process died first."""
    try:
        with pipe:
            return [pipe.recv()]
    except (EOFError, OSError):
        return []
    finally:
        process.join()
