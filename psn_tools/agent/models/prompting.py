"""Fills in the templates of `prompts/`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from psn_tools.agent.concepts.conditions import listed
from psn_tools.agent.concepts.contracts import Step
from psn_tools.agent.concepts.operators import Known, Request
from psn_tools.text.wording import describe_counts, describe_failure
from sandbox.runs import Call, State

_LONGEST_QUOTE = 12_000
_LONGEST_LINE = 400
_TRACE_HEAD, _TRACE_TAIL = 15, 45


def system_prompt(briefing: str, api: str) -> str:
    return _render("system", briefing=briefing.strip(), api=api)


def prompt_for(request: Request[Any]) -> str:
    return _render(request.operator, **vars(request))


def correction_prompt(problem: str) -> str:
    return _render("correction", problem=problem)


def _render(template: str, **values: object) -> str:
    return _templates().get_template(f"{template}.md.j2").render(values).strip()


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("psn_tools.agent.models", "prompts"),
        trim_blocks=True,
        undefined=StrictUndefined,
    )
    templates.filters |= {
        "quoted": _quoted,
        "line": _line,
        "listed": listed,
        "signature": _signature,
        "state": _state,
        "trace": _trace,
    }
    return templates


def _quoted(text: str, language: str = "") -> str:
    """In a fence that nothing in the text can close."""
    text = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}\n[cut]"
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.strip()}\n{fence}"


def _line(text: str) -> str:
    """On one line, where it cannot pass for a heading of the prompt."""
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}…"


def _signature(skill: Known) -> str:
    contract = skill.contract
    parameters = (
        p.name if p.default is None else f"{p.name} = {json.dumps(p.default)}"
        for p in contract.parameters
    )
    parts = [f"{skill.name}({', '.join(['bot', *parameters])}): {_line(skill.description)}"]
    per = f" for each {contract.batch} of {contract.amount}" if contract.amount else ""
    if tools := [need for need in contract.preconditions if not need.consumed]:
        parts.append(f"Needs {listed(tools)}.")
    if materials := [need for need in contract.preconditions if need.consumed]:
        parts.append(f"Uses up {listed(materials)}{per}.")
    if effects := [
        f"{e.count} of {e.parameter}" if e.parameter else str(e) for e in contract.effects
    ]:
        parts.append(f"Gets {', '.join(effects)}{per}.")
    return _line(" ".join(parts))


def _state(state: State) -> str:
    rows = {
        "Inventory": ", ".join(f"{n} {name}" for name, n in state.inventory.items()) or "empty",
        "Equipped": ", ".join(f"{item} ({slot})" for slot, item in state.equipment.items()),
        "Vitals": ", ".join(f"{name} {level:g}" for name, level in state.vitals.items()),
        "Position": ", ".join(f"{part:.0f}" for part in state.position),
        "In sight": ", ".join(state.nearby),
        "Achieved": ", ".join(name for name, times in state.achievements.items() if times),
    }
    return "\n".join(f"{title}: {text}" for title, text in rows.items() if text)


def _trace(root: Call) -> str:
    """The skill's own calls. A child's calls are shown when its own turn comes."""
    lines = [_call(root), *(f"  {_call(child)}" for child in root.children)]
    if (left_out := len(lines) - _TRACE_HEAD - _TRACE_TAIL) > 0:
        lines[_TRACE_HEAD:-_TRACE_TAIL] = [f"  … {left_out} more calls"]
    return "\n".join(lines)


def _call(call: Call) -> str:
    return " ".join(map(_line, _facets(call)))


def _facets(call: Call) -> Iterator[str]:
    step = str(Step(call.name, call.args))
    yield (
        step.replace("(bot, ", "(", 1).replace("(bot)", "()", 1) if call.kind == "action" else step
    )
    before, after = call.before.inventory, call.after.inventory
    for sign, old, new in (("+", before, after), ("-", after, before)):
        if more := {name: n - old.get(name, 0) for name, n in new.items() if n > old.get(name, 0)}:
            yield f"[{describe_counts(more, sign)}]"
    if call.error:
        yield f"threw {describe_failure(call.error)}"
    elif call.result is not None:
        yield f"returned {json.dumps(call.result)[:120]}"
