"""One run of one skill, and its call tree."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from difflib import get_close_matches
from typing import Any

import click

from analyzer.entries import Entry
from analyzer.errors import PsnError
from analyzer.hosts.profile import Host
from analyzer.library import Library
from analyzer.program import Program
from psn_tools.games import game_for
from psn_tools.libraries.observations import Start
from psn_tools.libraries.world_files import as_world
from psn_tools.text.terminal import counted, printable
from psn_tools.text.wording import describe_counts, describe_failure
from psn_tools.tools.execution.faults import require_known_faults
from sandbox.runs import Call, Run
from sandbox.sandbox import Sandbox
from sandbox.talk import talking_calls
from sandbox.world import Case, World

_MOST_CHILDREN = 60
_DEEPEST = 12
_MOST_LINES = 400
_LONGEST_VALUE = 100


def run(
    library: Library, skill: str, *, args: Sequence[Any] = (), world: Start | None = None
) -> Run:
    """Run a skill in the sandbox. `args` are JSON values, and follow `bot`.

    `world` may also be an observation of Voyager's, or its list of events.
    """
    case = Case(World() if world is None else as_world(world), tuple(args))
    with Sandbox(game_for(library.host)) as sandbox:
        return run_in(sandbox, Program(library), skill, case)


def run_in(sandbox: Sandbox, program: Program, skill: str, case: Case) -> Run:
    require_skills(program.library, [skill])
    require_known_faults(program, case.world.faults)
    return sandbox.run(program, skill, case)


def require_skills(library: Library, names: Sequence[str], which: str = "the library") -> None:
    skills = Program(library).skills if names else {}
    for name in names:
        if name not in skills:
            close = get_close_matches(name, skills, n=1)
            hint = f"; did you mean {close[0]}?" if close else ""
            if not close and any(Entry(each).is_module for each in library):
                hint = "; of a module, only the exported functions can be run"
            raise PsnError(f"{which} has no skill named {name!r}{hint}")


def as_json(result: Run) -> dict[str, Any]:
    return {"status": result.status, "inventory": result.state.inventory, **asdict(result)}


def as_text(result: Run, host: Host) -> str:
    lines = list(_tree(result.trace, "", "")) if result.trace else []
    if (hidden := len(lines) - _MOST_LINES) > 1:
        lines[_MOST_LINES // 2 : -_MOST_LINES // 2] = [f"… {hidden} more lines"]
    talk = talking_calls(host)
    said = [text for call in _calls(result) if call.name in talk for text in call.args]
    lines += (f"A primitive said: {printable(text)}" for text in result.chat if text not in said)
    lines += (f"Left behind: {printable(phrase)}" for phrase in result.left)
    colour = "green" if result.status == "ok" else "red"
    status = click.style(result.interruption or result.status, fg=colour, bold=True)
    cause = f": {printable(describe_failure(result.error))}" if result.error else ""
    if result.unsupported and result.error and result.error.crash:
        cause = f": {', '.join(result.unsupported)} is not modelled. Behind it{cause}"
    inventory = ", ".join(f"{count} {name}" for name, count in result.state.inventory.items())
    return "\n".join([*lines, "", f"{status}{cause}", f"Inventory: {inventory or 'empty'}"]).strip()


def _calls(result: Run) -> Iterator[Call]:
    return result.trace.walk() if result.trace else iter(())


def _tree(call: Call, lead: str, indent: str) -> Iterator[str]:
    yield lead + _line(call)
    if call.children and len(indent) >= _DEEPEST * len("│  "):
        yield f"{indent}└─ … {counted(sum(1 for _ in call.walk()) - 1, 'deeper call')}"
        return
    shown = list(call.children)
    if (hidden := len(shown) - _MOST_CHILDREN) > 0:
        del shown[_MOST_CHILDREN // 2 : -_MOST_CHILDREN // 2]
    for place, child in enumerate(shown, 1):
        last = place == len(shown)
        yield from _tree(
            child, indent + ("└─ " if last else "├─ "), indent + ("   " if last else "│  ")
        )
        if hidden > 0 and place == _MOST_CHILDREN // 2:
            yield f"{indent}├─ … {hidden} more calls"


def _line(call: Call) -> str:
    name = click.style(printable(call.name), bold=call.kind == "skill", dim=call.kind == "action")
    values, is_assignment = ", ".join(map(_value, call.args)), call.name.endswith("=")
    parts = [f"{name} {values}" if is_assignment else f"{name}({values})"]
    if call.result is not None and not is_assignment:
        parts.append(f"→ {_value(call.result)}")
    before, after = call.before.inventory, call.after.inventory
    for sign, colour, more, less in (("+", "green", after, before), ("-", "yellow", before, after)):
        changes = {i: n - less.get(i, 0) for i, n in more.items() if n > less.get(i, 0)}
        if changes:
            parts.append(click.style(describe_counts(changes, sign), fg=colour))
    if call.error and not any(child.error == call.error for child in call.children):
        parts.append(click.style(printable(f"✗ {call.error.message}"), fg="red"))
    return "  ".join(parts)


def _value(value: Any) -> str:
    if isinstance(value, dict) and value.keys() == {"x", "y", "z"}:
        return f"({', '.join(_value(part) for part in value.values())})"
    if isinstance(value, dict) and {"name", "position"} <= value.keys():
        return printable(f"{value['name']} at ") + _value(value["position"])
    if value == "[function]":
        return "ƒ"
    text = printable(
        json.dumps(round(value, 2) if type(value) is float else value, ensure_ascii=False)
    )
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 1]}…"
