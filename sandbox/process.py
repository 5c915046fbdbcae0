"""Starts the worker, talks to it, and kills it when a run takes too long."""

from __future__ import annotations

import json
import math
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from analyzer.errors import PsnError

CPU_SECONDS_FOR_A_RUN = 4.0
"""The limit of one run, in the worker's CPU time, so that a busy machine changes no result."""
HAS_CPU_TIMER = hasattr(signal, "setitimer")
_SECONDS_FOR_A_RUN = 120.0 if HAS_CPU_TIMER else 8.0
_LINKS_KEPT = 200


class Worker:
    def __init__(self, game: dict[str, Any]) -> None:
        # -P keeps the working folder, which may hold anything, off the import path. In a session
        # of its own, the worker does not hear Ctrl-C: it ends when its parent closes the pipe.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "sandbox.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"TZ": "UTC", "PYTHONHASHSEED": "0"},
            start_new_session=True,
        )
        self._links: dict[str, None] = {}
        self._deadline = math.inf
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()
        self._send(game)
        if self.receive(seconds=120) is None:
            self.close()
            raise PsnError("the sandbox could not start; its own message is above")

    def send(self, key: str, link: str, jobs: list[str]) -> None:
        """Sends jobs to the worker.

        A link's text is long, so the worker keeps recent ones by key.
        """
        is_known = key in self._links
        self._links.pop(key, None)
        self._links[key] = None
        forget = list(self._links)[:-_LINKS_KEPT]
        for old in forget:
            del self._links[old]
        self._send({"key": key, "link": "" if is_known else link, "forget": forget, "jobs": jobs})

    def _send(self, request: dict[str, Any]) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # The next `receive` finds out.
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self, seconds: float = _SECONDS_FOR_A_RUN) -> dict[str, Any] | None:
        """The worker's next answer. None if it died, or was killed for taking too long."""
        assert self._process.stdout
        self._deadline = time.monotonic() + seconds
        line = self._process.stdout.readline()
        self._deadline = math.inf
        answer: dict[str, Any] | None = json.loads(line) if line.endswith(b"\n") else None
        return answer

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        self._closed.set()
        self._process.kill()
        with suppress(BrokenPipeError):
            self._process.__exit__(None, None, None)

    def _watch(self) -> None:
        while not self._closed.wait(0.25):
            if time.monotonic() > self._deadline:
                self._process.kill()
