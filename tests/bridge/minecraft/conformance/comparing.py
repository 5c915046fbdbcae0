"""Plays generated programs on a real bot and in the sandbox, and finds where they part."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from tests.bridge.minecraft.conformance.arguments import MOB
from tests.bridge.minecraft.stage import Stage

_ENGINE_WORDS = ("TypeError", "AssertionError")
_REACH = 14


class Difference(NamedTuple):
    call: str
    aspect: str
    ours: object
    theirs: object

    @property
    def cause(self):
        return f"{self.call.partition('(')[0]}: {self.aspect}"


def log_of(run):
    """An entry for each step. A run that did not get to its end has a single one."""
    if run.status == "ok":
        return json.loads("".join(run.result))
    return [{"ending": run.status, "error": [run.error.name, run.error.message]}]


def simulate(sandbox, program):
    return log_of(sandbox.run(program.linked(), "play", program.case()))


def play(server, programs, bots, on_log):
    """A real bot mostly waits, so several play at once. `on_log` gets each program and its log."""
    waiting = iter(programs)

    def work():
        with Stage(server, time_limit=120, reach=_REACH) as stage:
            for program in waiting:
                stage.set(dict(program.has), dict(program.blocks), dict(program.chest), [MOB])
                on_log(program, log_of(stage.environment.run(program.linked(), "play", [True])))

    with ThreadPoolExecutor(bots) as pool:
        for worker in [pool.submit(work) for _ in range(bots)]:
            worker.result()


def _gist(error):
    """Engines word their own errors differently, and places differ from bot to bot."""
    name, message = error
    return name if name in _ENGINE_WORDS else f"{name}: {re.sub(r'-?[0-9.]*[0-9]', '#', message)}"


def first_difference(program, ours, theirs, gist=_gist):
    """None if the two logs agree in every result, error, event and state."""
    for (call, _), one, other in zip(program.steps, ours, theirs, strict=False):
        for aspect in dict.fromkeys(["ending", "error", *one, *other]):
            values = [entry.get(aspect) for entry in (one, other)]
            compared = [gist(v) if aspect == "error" and v else v for v in values]
            if compared[0] != compared[1]:
                return Difference("the run" if aspect == "ending" else call, aspect, *values)
    return None
