"""Reads the report of `js/runtime/run.js`: in full, or as the summary that searches need."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from sandbox.deeds import Deed
from sandbox.instrument import TIE, Hit
from sandbox.link import Link
from sandbox.runs import Call, Failure, Run, State, Status
from sandbox.world import Case

Report = Mapping[str, Any]


class Step(NamedTuple):
    """A call of a primitive, or an action on the bot."""

    name: str
    arguments: str
    """The arguments, as JSON."""
    overlaps: bool
    """Whether an earlier step was still under way."""
    time: float
    """When the step began, in milliseconds of game time."""
    in_force: str
    """For a step that takes time: the listeners and settings that the skill had put in place."""


class CallSite(NamedTuple):
    """The first call made at one place in the code, or the first check for a part of the host."""

    entry: str
    node: int
    call: str
    nth: int
    is_check: bool


@dataclass(frozen=True)
class Outcome:
    """A run without its trace, which is several times faster to get."""

    case: Case
    status: Status
    error: Failure | None = None
    result: tuple[Any, ...] = ()
    """The returned value, if there is one."""
    thrown: Any = None
    """The value that the skill threw, with its fields."""
    given: Sequence[Any] = ()
    """The arguments as the skill got them."""
    left: Sequence[str] = ()
    """What the skill left behind: listeners, timers, settings and changed arguments."""
    ends_early: bool = False
    """Whether the skill returned while an action was still under way."""
    steps: tuple[Step, ...] = ()
    questions: tuple[tuple[str, list[Any]], ...] = ()
    """The first calls that are no steps, such as reads and calls of skills, with arguments."""
    actions: int = 0
    """How many steps that take time came to an end."""
    called: Mapping[str, int] = field(default_factory=dict)
    chat: tuple[str, ...] = ()
    digest: Any = None
    """The state of the world at the end, as JSON."""
    hits: frozenset[Hit] = frozenset()
    gaps: Mapping[Hit, int] = field(default_factory=dict)
    """How close the two sides of each comparison came, by its first probe."""
    fractions: Mapping[Hit, tuple[str, str]] = field(default_factory=dict)
    """By the probe of a comparison's tie, two sides that were not a whole number apart, in the
    order in which `<` asks the same."""
    sites: tuple[CallSite, ...] = ()
    fuel: int = 0
    """A measure of the time that the run took, the same on every machine."""
    unsupported: tuple[str, ...] = ()
    killed: bool = False
    """Whether the run had to be killed, which makes it expensive to try again."""


def read_outcome(report: Report, link: Link, case: Case) -> Outcome:
    if "spent" in report:
        return Outcome(case, "limit", Failure("Limit", report["spent"]), killed=True)
    names = [part.entry.name for part in link.entries]
    hits = zip(link.entries, report["hits"], strict=True)
    gaps = zip(names, report["gaps"], strict=True)
    return Outcome(
        case,
        _status(report),
        _failure(report.get("error"), link),
        result=(report["exact"],) if report.get("returned") else (),
        thrown=report.get("thrown"),
        given=report.get("given", ()),
        left=report.get("left", ()),
        ends_early=report.get("early", False),
        steps=tuple(map(Step._make, report["steps"])),
        questions=tuple(map(tuple, report["questions"])),
        actions=report["actions"],
        called=report["called"],
        chat=tuple(report["chat"]),
        digest=report["digest"],
        hits=frozenset(chain.from_iterable(map(p.hits.__getitem__, probes) for p, probes in hits)),
        gaps={
            (name, int(probe)): int(gap)
            for name, by_probe in gaps
            for probe, gap in by_probe.items()
        },
        fractions={
            (name, int(probe) + TIE): tuple(sides)
            for name, by_probe in zip(names, report["fractions"], strict=True)
            for probe, sides in by_probe.items()
        },
        sites=tuple(CallSite(names[entry], *rest) for entry, *rest in report["sites"]),
        fuel=report["fuel"],
        unsupported=tuple(report.get("unsupported", ())),
        killed=_out_of_memory(report),
    )


def read_run(report: Report, link: Link, start: State) -> Run:
    """The full run in a report. `start` stands in for the last state if the run left no record."""
    if "spent" in report:
        return Run("limit", start, error=Failure("Limit", report["spent"]))
    return Run(
        _status(report),
        read_state(report["state"]),
        trace=_call(report["trace"], link) if report["trace"] else None,
        result=report.get("result"),
        error=_failure(report.get("error"), link),
        chat=tuple(report["chat"]),
        unsupported=tuple(report.get("unsupported", ())),
        interruption=report.get("interruption"),
        left=tuple(report.get("left", ())),
        compared=_compared(report),
    )


def _compared(report: Report) -> dict[str, Any]:
    steps = map(Step._make, report.get("steps", ()))
    return {
        "steps": [{"name": s.name, "time": s.time, "overlaps": s.overlaps} for s in steps],
        **({"returned": report["exact"]} if report.get("returned") else {}),
        **{key: report[key] for key in ("thrown", "early", "milliseconds") if key in report},
    }


def read_state(state: Report) -> State:
    return State(**{**state, "position": tuple(state["position"])})


def _out_of_memory(report: Report) -> bool:
    error = report.get("error") or {}
    return bool(error.get("crash")) and error["message"] == "out of memory"


def _status(report: Report) -> Status:
    """The run's status.

    Running out of stack or memory is a `limit`, as it depends on the engine.
    """
    error = report.get("error") or {}
    too_deep = error.get("crash") and "Maximum call stack" in error["message"]
    status: Status = "limit" if too_deep or _out_of_memory(report) else report["status"]
    return status


def _call(call: Report, link: Link) -> Call:
    return Call(
        call["name"],
        call["kind"],
        tuple(call["args"]) if isinstance(call["args"], list) else (call["args"],),
        read_state(call["before"]),
        read_state(call["after"]),
        call.get("result"),
        _failure(call.get("error"), link),
        tuple(_call(child, link) for child in call["children"]),
        tuple(Deed(verb, name, n, cell and tuple(cell)) for verb, name, n, cell in call["log"]),
        tuple(call.get("chat", ())),
    )


def _failure(error: Report | None, link: Link) -> Failure | None:
    if error is None:
        return None
    entry = link.entries[error["entry"]].entry
    if error["name"] == "SyntaxError" and entry.source.problems:
        problem = entry.source.problems[0]
        line = entry.source.line_of(problem.start)
        return Failure("SyntaxError", problem.message, entry.name, line, crash=True)
    node = entry.source.nodes[error["node"]]
    line, message = error.get("line", node.line), error["message"]
    # QuickJS does not say what is not a function, but the call that began last is known.
    callee = node.field("function") or node.field("constructor")
    if callee and message in ("not a function", "not a constructor"):
        message = f"{' '.join(callee.text.split())[-80:]} is {message}"
        line = node.source.line_of(callee.end)
    return Failure(error["name"], message, entry.name, line, error["crash"])
