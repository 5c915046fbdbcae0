"""The process in which skills run, so that one which ignores every limit can be killed.

The worker reads a JSON request from each line of its input, and answers each job with a line.
"""

from __future__ import annotations

import json
import os
import signal
import sys
import threading
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Protocol

import quickjs

from sandbox.process import CPU_SECONDS_FOR_A_RUN, HAS_CPU_TIMER

MEMORY_BYTES = 256 * 1024 * 1024
CROWDED_BYTES = MEMORY_BYTES // 3
"""The memory past which the engine is made anew, as compiled libraries and terrain pile up."""
BALLAST_BYTES = 24 * 1024 * 1024
"""QuickJS collects garbage whenever its heap has grown by half, and the binding has no setting for
that. An unused buffer makes the heap look larger, and so collections rarer."""
WORK_BETWEEN_WEIGHINGS = 400
WORK_OF_A_COMPILATION = 40
STACK_BYTES = 3 * 1024 * 1024
MOST_PROMISE_JOBS = 2_000_000

_NO_MEMORY = f"it needs more than the sandbox's {MEMORY_BYTES >> 20} MB of memory"
_PACKAGES = Path(__file__).parent.parent
_ENGINE = Path(__file__).parent / "js" / "engine"


class PythonSide(Protocol):
    """The part of a game that is written in Python. It is made from the game's set-up."""

    def start(self, world: dict[str, Any]) -> dict[str, Any]:
        """Begin a run. Gives the world as JavaScript may see it."""

    def call(self, text: str) -> str:
        """Answer `services.call`."""

    def keep(self) -> dict[str, Any]:
        """The `situation` and the `saved` world at the end of a run."""


class _SpentError(Exception):
    """The context cannot be used again."""


class _Engine:
    def __init__(self, game: dict[str, Any]) -> None:
        self.side: PythonSide | None = None
        self.context = quickjs.Context()
        self.context.set_memory_limit(MEMORY_BYTES + BALLAST_BYTES)
        self._ballast = self.context.eval(f"new ArrayBuffer({BALLAST_BYTES})")
        self.context.set_max_stack_size(STACK_BYTES)
        if game["python_side"]:
            module, _, factory = game["python_side"].partition(":")
            side: PythonSide = getattr(import_module(module), factory)(json.loads(game["setup"]))
            self.context.add_callable("callPython", side.call)
            self.side = side
        loader, boot = (self.context.eval(_read(_ENGINE / f)) for f in ("loader.js", "boot.js"))
        functions = boot(loader(_modules(game["module"])), game["module"], game["setup"])
        self.begin, self.advance, self.finish = map(functions, ("begin", "advance", "finish"))
        self.compile, self.sweep = functions("compile"), functions("sweep")
        self.libraries: dict[str, Any] = {}
        self._work = 0

    def is_reusable(self) -> bool:
        """Whether the engine is clean and has room, so that no run fails for what earlier ones
        left."""
        self._work += 1
        if self._work >= WORK_BETWEEN_WEIGHINGS:
            self._work = 0
            if self.context.memory()["malloc_size"] > CROWDED_BYTES + BALLAST_BYTES:
                return False
        return bool(self.sweep())

    def run(self, link: str, job: str) -> str:
        """Runs one job. It and its report are JSON, which is passed on unread where it can be."""
        if link not in self.libraries:
            self.libraries[link] = self.compile(link)
            self._work += WORK_OF_A_COMPILATION
        if self.side:
            parts = json.loads(job)
            job = json.dumps(parts | {"world": self.side.start(parts["world"])})
        try:
            self.begin(self.libraries[link], job)
        except quickjs.JSException as error:
            cause = _cause(error)
            if cause == _NO_MEMORY:
                raise
            return json.dumps({"invalid": cause.partition(": ")[2] or cause})
        self._run_jobs()
        while self.advance():
            self._run_jobs()
        report: str = self.finish()
        self._run_jobs()
        if self.side and "kept" in (parts := json.loads(report)):
            return json.dumps(parts | {"kept": parts["kept"] | self.side.keep()})
        return report

    def _run_jobs(self) -> None:
        for _ in range(MOST_PROMISE_JOBS):
            if not self.context.execute_pending_job():
                return
        raise _SpentError("it makes promises without end")


def _cause(error: Exception) -> str:
    """Why the engine failed. Out of memory, QuickJS throws null, which has no message."""
    line = str(error).partition("\n")[0]
    is_wordless = line in ("", "null", "undefined") or line.startswith("(Failed obtaining")
    return _NO_MEMORY if is_wordless or line.endswith("out of memory") else line


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _modules(game_module: str) -> str:
    folders = {_ENGINE.parent, (_PACKAGES / game_module).parent}
    folders.update(_PACKAGES.glob("analyzer/hosts/*/js"))
    files = (file for folder in folders for file in folder.rglob("*.js"))
    return json.dumps(
        {f.relative_to(_PACKAGES).with_suffix("").as_posix(): _read(f) for f in files}
    )


def _read_requests(requests: SimpleQueue[str]) -> None:
    """Queues the requests, and exits when the parent ends, even while a skill spins."""
    for line in sys.stdin:
        requests.put(line)
    os._exit(0)


def _answer(report: str) -> None:
    sys.stdout.buffer.write(report.encode() + b"\n")
    sys.stdout.buffer.flush()


def _allow_seconds(seconds: float) -> None:
    """Limits CPU time; zero is no limit.

    The signal ends the process even inside the engine's code.
    """
    if HAS_CPU_TIMER:
        signal.setitimer(signal.ITIMER_PROF, seconds)


def serve() -> None:
    requests: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_read_requests, args=(requests,), daemon=True).start()
    game = json.loads(requests.get())
    engine = _Engine(game)
    _answer(json.dumps({"ready": True}))
    links: dict[str, str] = {}
    while True:
        request = json.loads(requests.get())
        for key in request["forget"]:
            engine.libraries.pop(links.pop(key), None)
        link = links.setdefault(request["key"], request["link"])
        for job in request["jobs"]:
            _allow_seconds(CPU_SECONDS_FOR_A_RUN)
            try:
                report, is_clean = engine.run(link, job), engine.is_reusable()
            except (quickjs.JSException, _SpentError, MemoryError) as error:
                report, is_clean = json.dumps({"spent": _cause(error)}), False
            _answer(report)
            if not is_clean:
                _allow_seconds(0)
                engine = _Engine(game)


if __name__ == "__main__":
    serve()
