"""Runs skills in a worker, each run in a fresh world."""

from __future__ import annotations

import json
from collections.abc import Callable, Generator, Hashable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Self, TypeVar, cast

from analyzer.errors import PsnError
from analyzer.hosts.profile import Host
from analyzer.program import Program
from sandbox.games import Game
from sandbox.link import Link, link
from sandbox.minecraft import MINECRAFT
from sandbox.outcomes import Outcome, Report, read_outcome, read_run, read_state
from sandbox.process import CPU_SECONDS_FOR_A_RUN, Worker
from sandbox.recent import Recent
from sandbox.runs import Run, State
from sandbox.world import Case, World, world_from_json, world_to_json

T = TypeVar("T")

LIMITS = {"fuel": 3_000_000, "calls": 5_000, "timers": 100_000}
SEARCH_LIMITS = {"fuel": 250_000, "calls": 400, "timers": 6_000}
"""The limits of a search are tighter, since a search may meet the same endless loop in a hundred
worlds."""
_RESULTS_KEPT = 8192


@dataclass(frozen=True)
class Aftermath:
    """The world that a run leaves."""

    observed: State
    situation: World
    """The part of the world that the bot has seen."""
    saved: World
    """The whole world, for the next run to start from."""


class Sandbox:
    """Runs skills, for one thread at a time.

    Its worker starts on first use, and anew after a kill.
    """

    def __init__(self, game: Game = MINECRAFT) -> None:
        self.game = game
        self._worker: Worker | None = None
        self._host: Host | None = None
        self._retired = False
        self._results = Recent[Any](_RESULTS_KEPT)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.close()

    def retire(self) -> None:
        """Close for good. A search that another thread has under way ends with an error."""
        self._retired = True
        self.close()

    def twin(self) -> Sandbox:
        """A sandbox for another thread, with a worker of its own and the same cache of results."""
        twin = Sandbox(self.game)
        twin._results = self._results
        return twin

    def run(self, program: Program, skill: str, case: Case, *, brief: bool = False) -> Run:
        """One run, with its trace. A `brief` one has the limits of a search."""
        return self._traced(program, skill, case, {"limits": SEARCH_LIMITS} if brief else {})[0]

    def run_and_keep(
        self, program: Program, skill: str, case: Case, chance: int = 0
    ) -> tuple[Run, Aftermath | None]:
        """One run and the world that it leaves, unless it had to be killed.

        `chance` varies its luck.
        """
        run, report = self._traced(program, skill, case, {"keep": True, "chance": chance})
        if "kept" not in report:
            return run, None
        situation, saved = (world_from_json(report["kept"][key]) for key in ("situation", "saved"))
        return run, Aftermath(read_state(report["kept"]["observed"]), situation, saved)

    def probe(
        self, program: Program, skill: str, cases: Sequence[Case], *, patient: bool = False
    ) -> list[Outcome]:
        """Runs many cases without traces, and stops after a run that had to be killed.

        The limits are those of a search, unless `patient` is set.
        """
        linked = link(program, skill)
        options = {"limits": LIMITS if patient else SEARCH_LIMITS}
        jobs = [_job(case, options) for case in cases]
        outcomes: list[Outcome] = []
        with closing(self._ask(program, linked, jobs)) as reports:
            for case, report in zip(cases, reports, strict=False):
                outcomes.append(read_outcome(report, linked, case))
                if outcomes[-1].killed:
                    self.close()
                    break
        return outcomes

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Keeps the latest results of searches, as a gate asks about the same code many times."""
        known = self._results.get(key)
        return cast(T, self._results.put(key, compute()) if known is None else known)

    def forget(self) -> None:
        self._results.clear()

    def _traced(
        self, program: Program, skill: str, case: Case, options: dict[str, Any]
    ) -> tuple[Run, Report]:
        linked = link(program, skill)
        job = _job(case, {"limits": LIMITS, "trace": True, **options})
        (report,) = self._ask(program, linked, [job])
        return read_run(report, linked, State(case.world.inventory)), report

    def _ask(self, program: Program, linked: Link, jobs: list[str]) -> Generator[Report]:
        worker = self._worker_for(program.host)
        unanswered = len(jobs)
        try:
            worker.send(linked.key, linked.text, jobs)
            while unanswered and (report := worker.receive()):
                unanswered -= 1
                if "invalid" in report:
                    raise PsnError(f"this world cannot be built: {report['invalid']}")
                yield report
        finally:
            if unanswered and self._worker is worker:
                self.close()  # Its late answers would be taken for those of the next request.
        if unanswered:
            seconds = f"{CPU_SECONDS_FOR_A_RUN:g} seconds"
            yield {"spent": f"it crashed the engine, or ran for over {seconds}"}

    def _worker_for(self, host: Host) -> Worker:
        if self._retired:
            raise PsnError("the sandbox was closed")
        if self._worker is None or self._host is not host or not self._worker.alive:
            self.close()
            game = {"module": self.game.module, "python_side": self.game.python_side}
            self._worker, self._host = Worker({**game, "setup": self.game.setup(host)}), host
        return self._worker


def _job(case: Case, options: dict[str, Any]) -> str:
    world = world_to_json(case.world)
    return json.dumps({"world": world, "args": case.args, "options": {"chance": 0, **options}})
