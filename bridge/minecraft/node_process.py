"""A Node process that answers requests, one line of JSON each way, over its standard streams."""

from __future__ import annotations

import json
import os
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from bridge.minecraft.confinement import OWN_SCRIPTS, confining_flags

_SCRIPTS = Path(__file__).resolve().parent / "js"
_HEAP_MEGABYTES = 2048
# All that the bot inherits. Keys for models, and everything else, stay with the parent.
_INHERITED = ("SYSTEMROOT", "TZ", "NODE_EXTRA_CA_CERTS")


class ProcessLostError(Exception):
    """The process ended."""


class ProcessStuckError(ProcessLostError):
    """The process was ended, because its event loop no longer turned."""


class NodeProcess:
    """Runs a script of js/. Unless it is told otherwise, that reads only itself and `modules`."""

    def __init__(
        self, node: str, script: str, modules: Path, silence: float, *, confined: bool = True
    ) -> None:
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        flags = confining_flags(node, [*OWN_SCRIPTS, modules]) if confined else []
        self._process = subprocess.Popen(
            [node, f"--max-old-space-size={_HEAP_MEGABYTES}", *flags, _SCRIPTS / script, modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment,
            encoding="utf-8",
            errors="replace",
        )
        self._watchdog = subprocess.Popen(
            [node, *confining_flags(node, [_SCRIPTS]), _SCRIPTS / "watchdog.js", str(self.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment,
        )
        self._silence_seconds = silence
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._last_words: deque[str] = deque(maxlen=200)
        self._readers = [
            threading.Thread(target=read, daemon=True)
            for read in (self._read_replies, self._read_errors)
        ]
        for reader in self._readers:
            reader.start()

    @property
    def pid(self) -> int:
        return self._process.pid

    def request(self, method: str, parameters: Mapping[str, Any] | None = None) -> Any:
        assert self._process.stdin is not None
        try:
            with suppress(OSError, ValueError):  # A process that has ended is reported below.
                print(json.dumps([method, parameters]), file=self._process.stdin, flush=True)
            return self._await_reply()
        except BaseException:
            # After Ctrl-C too: the reply would be taken for that of the next request.
            self.close()
            raise

    def close(self) -> None:
        # The watchdog goes first: once the process is waited for, its number may be another's.
        with self._watchdog:
            self._watchdog.kill()
        self._process.kill()
        self._process.wait()
        for reader in self._readers:
            reader.join()
        for stream in (self._process.stdin, self._process.stdout, self._process.stderr):
            with suppress(OSError):
                assert stream is not None
                stream.close()

    def _await_reply(self) -> Any:
        while (line := self._next_line()) is not None:
            kind, content = json.loads(line)
            if kind == "reply":
                return content
            if kind == "notice":
                print(content, file=sys.stderr)
        self._lines.put(None)
        self.close()
        causes = [line.strip() for line in self._last_words if "error" in line.lower()]
        cause = f": {causes[0]}" if causes else ""
        raise ProcessLostError(f"Node ended with status {self._process.returncode}{cause}")

    def _next_line(self) -> str | None:
        try:
            return self._lines.get(timeout=self._silence_seconds)
        except queue.Empty:
            raise ProcessStuckError(f"Node was stuck for {self._silence_seconds:g} s") from None

    def _read_replies(self) -> None:
        for line in self._process.stdout or ():
            if line.endswith("\n"):
                self._lines.put(line)
        self._lines.put(None)

    def _read_errors(self) -> None:
        self._last_words.extend(self._process.stderr or ())
