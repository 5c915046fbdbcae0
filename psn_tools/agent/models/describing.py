"""Puts skills, states and traces into the few words that a prompt has room for."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import dist
from textwrap import indent

from psn_tools.agent.concepts.conditions import gains, listed
from psn_tools.agent.concepts.contracts import Step
from psn_tools.agent.concepts.operators import Known
from psn_tools.text.wording import describe_counts, describe_failure
from sandbox.jobs.goals import DEED_VERBS
from sandbox.runs import Call, State

_LONGEST_QUOTE = 12_000
_LONGEST_LINE = 400
_LONGEST_CALL = 120
_TRACE_HEAD, _TRACE_TAIL = 8, 16


def quoted(text: str, language: str = "", longest: int | None = _LONGEST_QUOTE) -> str:
    """The text in a fence that nothing in it can close."""
    text = text if longest is None or len(text) <= longest else f"{text[:longest]}\n[cut]"
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.strip()}\n{fence}"


def line(text: str, longest: int = _LONGEST_LINE) -> str:
    """The text on one line, where it cannot pass for a heading of the prompt."""
    text = " ".join(text.split())
    return text if len(text) <= longest else f"{text[:longest]}…"


def signature(skill: Known) -> str:
    """How a skill is called, and its contract. Words stand in only where that names no effect."""
    contract = skill.contract
    parameters = (
        p.name if p.default is None else f"{p.name}={json.dumps(p.default)}"
        for p in contract.parameters
    )
    effects = [f"{e.count} of {e.parameter}" if e.parameter else str(e) for e in contract.effects]
    per = f" per {contract.batch} of {contract.amount}" if contract.amount else ""
    parts = [f"gets {', '.join(effects)}{per}" if effects else line(skill.purpose, 90)]
    if materials := [need for need in contract.preconditions if need.consumed]:
        parts.append(f"uses {listed(materials)}")
    if tools := [need for need in contract.preconditions if not need.consumed]:
        parts.append(f"needs {listed(tools)}")
    return line(f"{skill.name}({', '.join(['bot', *parameters])}) {'; '.join(parts)}")


def state(shown: State) -> str:
    rows = {
        "Inventory": ", ".join(f"{n} {name}" for name, n in shown.inventory.items()) or "empty",
        "Equipped": ", ".join(f"{item} ({slot})" for slot, item in shown.equipment.items()),
        "Vitals": ", ".join(f"{name} {level:g}" for name, level in shown.vitals.items()),
        "Position": ", ".join(f"{part // 1:.0f}" for part in shown.position),
        "In sight": ", ".join(shown.nearby),
        "Achieved": ", ".join(name for name, times in shown.achievements.items() if times),
    }
    return "\n".join(f"{title}: {text}" for title, text in rows.items() if text)


def trace(root: Call) -> str:
    """The skill's own calls. A child's calls are shown when its own turn comes."""
    return "\n".join([_call(root), indent(calls(root.children), "  ")]).rstrip()


def calls(made: Sequence[Call]) -> str:
    """A line for each call, with what it changed. Of many, the middle ones are left out."""
    lines = []
    for text, same in groupby(map(_call, made)):
        times = len(list(same))
        lines.append(text + (f" ({times} times)" if times > 1 else ""))
    if (left_out := len(lines) - _TRACE_HEAD - _TRACE_TAIL) > 0:
        hidden = lines[_TRACE_HEAD:-_TRACE_TAIL]
        trouble = [text for text in hidden if " said " in text or " threw " in text][:2]
        lines[_TRACE_HEAD:-_TRACE_TAIL] = [f"… {left_out} more calls", *trouble]
        lines[_TRACE_HEAD] += ", among them:" if trouble else ""
    return "\n".join(lines)


def inventory_change(before: State, after: State) -> str:
    changes = describe_counts(gains(before, after), "+"), describe_counts(gains(after, before), "-")
    return ", ".join(filter(None, changes))


def _vital_changes(before: State, after: State) -> Iterator[str]:
    for name, level in after.vitals.items():
        if (old := round(before.vitals.get(name, level))) != round(level):
            yield f"{name} {old}→{round(level)}"


def _call(call: Call) -> str:
    return " ".join(map(line, _facets(call)))


def _facets(call: Call) -> Iterator[str]:
    step = str(Step(call.name, call.args))
    if call.kind == "action":
        step = step.replace("(bot, ", "(", 1).replace("(bot)", "()", 1)
    yield line(re.sub(r'\{"x": (\S+), "y": (\S+), "z": ([^\s}]+)\}', r"(\1,\2,\3)", step), 160)
    tallies = ((verb, call.deeds.tally(verb)) for verb in DEED_VERBS)
    changes = [inventory_change(call.before, call.after)]
    changes += (f"{verb} {describe_counts(tally)}" for verb, tally in tallies if tally)
    changes += _vital_changes(call.before, call.after)
    if away := round(dist(call.before.position, call.after.position)):
        changes.append(f"moved {away}")
    if any(changes):
        yield f"[{'; '.join(filter(None, changes))}]"
    said = dict.fromkeys(text for each in call.walk() for text in each.chat)
    if said:
        yield f"said {json.dumps(' '.join(list(said)[-2:]))}"
    if call.error:
        yield f"threw {describe_failure(call.error)}"
    elif call.result is not None:
        yield f"returned {line(json.dumps(call.result), _LONGEST_CALL)}"
