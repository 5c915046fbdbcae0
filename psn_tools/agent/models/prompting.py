"""Fills in the templates of `prompts/`."""

from __future__ import annotations

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from analyzer.hosts.profile import Host
from psn_tools.agent.concepts.conditions import listed
from psn_tools.agent.concepts.operators import OPERATORS, Request
from psn_tools.agent.models import describing
from psn_tools.agent.models.api_listing import shortened
from psn_tools.agent.models.evidence import evidence
from rewriter.proposals import Draft


def system_prompts(briefing: str, api: str, goal_kinds: str) -> dict[str, str]:
    """The system prompt of each operator, with only what it needs.

    `write` and `patch` share one.
    """
    parts = {"briefing": briefing.strip(), "api": shortened(api), "goal_kinds": goal_kinds.strip()}
    return {operator: _render("system", operator=operator, **parts) for operator in OPERATORS}


def naming_prompts(draft: Draft, given: list[str]) -> tuple[str, str]:
    """The system prompt and the question. `given` are the names that were chosen before."""
    return _render("naming"), _render("name", draft=draft, given=given)


def mending_prompt(host: Host) -> str:
    """The system prompt of `psn repair`."""
    game = f"{host.plays.title()} {host.game_version if host.game else ''}".strip()
    return _render("mending", game=game, api=shortened(host.api_text()))


def prompt_for(request: Request[Any]) -> str:
    return _render(request.operator, **vars(request))


def correction_prompt(problems: list[str]) -> str:
    return _render("correction", problems=problems)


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
        "calls": describing.calls,
        "evidence": evidence,
        "inventory_change": describing.inventory_change,
        "line": describing.line,
        "listed": listed,
        "quoted": describing.quoted,
        "signature": describing.signature,
        "state": describing.state,
        "trace": describing.trace,
    }
    return templates
