"""Plays generated programs on a real bot and in the sandbox, and finds where they part."""

import json
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from analyzer.game.data import game_data
from sandbox.link import link
from tests.bridge.minecraft.conformance.programs import RECORDER
from tests.bridge.minecraft.servers import MODULES, VERSION

_RIG = Path(__file__).with_name("rig.js")
_ENGINE_WORDS = ("TypeError", "AssertionError")
_MOST_SECONDS = 120
_WANDERING = ("bot.collectBlock.collect", "exploreUntil", "killMob", "mineBlock")
"""How many goals these reach, and drops they fetch, depends on the routes of the pathfinder."""
_OF_PLUGINS = ("collectBlock_finished", "goal_reached", "path_stop")
"""Not compared for those, nor with Voyager's primitives, which call the plugins otherwise."""


class Difference(NamedTuple):
    call: str
    aspect: str
    ours: object
    theirs: object

    @property
    def cause(self):
        return f"{self.call.partition('(')[0]}: {self.aspect}"


def log_of(status, result, error, inventory):
    """An entry for each step and for the host's tidying, or one for a run that did not end."""
    if status == "ok":
        return [*json.loads("".join(result)), {"handed back": _handed_back(inventory)}]
    return [{"ending": status, "error": None if status == "limit" else error}]


def _handed_back(inventory):
    return {name: inventory.get(name, 0) for name in ("crafting_table", "furnace", "iron_pickaxe")}


def simulate(sandbox, program):
    run = sandbox.run(program.linked(), "play", program.case())
    error = run.error and [run.error.name, run.error.message]
    return log_of(run.status, run.result, error, run.state.inventory)


def play(programs, voyager=None):
    """Yields the log of each on a real bot. With the folder of `voyager`, that is its own bot."""
    words = ["node", _RIG, MODULES, *([voyager] if voyager else [])]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as rig:
        try:
            print(json.dumps(json.loads(game_data(VERSION).json_text)), file=rig.stdin)
            reports = (line.partition(" ")[2] for line in rig.stdout if line.startswith("report "))
            for program in programs:
                print(json.dumps(_job(program, voyager)), file=rig.stdin, flush=True)
                report = json.loads(next(reports))
                error = (thrown := report.get("error")) and [thrown["name"], thrown["message"]]
                inventory = report.get("state", {}).get("inventory")
                yield log_of(report["status"], report.get("result"), error, inventory)
        finally:
            rig.kill()


def _job(program, voyager):
    job = {"scene": list(program.scene()), "args": [], "seconds": _MOST_SECONDS}
    if voyager:
        return {**job, "code": f"{RECORDER}\n{program.code()}"}
    return {**job, "link": json.loads(link(program.linked(), "play").text)}


def _gist(aspect, value, call, is_voyager):
    """What is compared of a value. The pathfinder's routes and the wording of errors are not."""
    if aspect == "error" and value:
        name, message = value
        if is_voyager:
            return name == "TypeError"
        return (
            name if name in _ENGINE_WORDS else f"{name}: {re.sub(r'-?[0-9.]*[0-9]', '#', message)}"
        )
    if aspect == "moving at once" and is_voyager and call.startswith(_WANDERING):
        return None
    if aspect == "events" and value and is_voyager:
        return list(dict.fromkeys(event for event in value if event not in _OF_PLUGINS))
    if aspect == "events" and value and call.startswith(_WANDERING):
        return [event for event in value if event not in _OF_PLUGINS]
    return value


def first_difference(program, ours, theirs, is_voyager=False):
    """None if the two logs agree in every result, error, event and state.

    Only Voyager's own bot may give the commands with which the host hands things back.
    """
    calls = [call for call, _ in program.steps] + ["the host"] * bool(is_voyager)
    for call, one, other in zip(calls, ours, theirs, strict=False):
        for aspect in dict.fromkeys(["ending", "error", *one, *other]):
            values = [entry.get(aspect) for entry in (one, other)]
            mine, real = (_gist(aspect, value, call, is_voyager) for value in values)
            if mine != real:
                return Difference("the run" if aspect == "ending" else call, aspect, *values)
            if aspect == "ending" and real:
                return None
    return None
