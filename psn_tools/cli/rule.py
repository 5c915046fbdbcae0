"""`psn rule`."""

from __future__ import annotations

import click

from analyzer.rules.registry import RULES
from analyzer.rules.rule import Rule
from psn_tools.cli.options import echo_json, format_option
from psn_tools.tools.linting.checking import require_rule


@click.command("rule")
@click.argument("name", required=False)
@format_option()
def command(name: str | None, output_format: str) -> None:
    """List the lint rules, or explain one.

    \b
    Example:
      psn rule
      psn rule unawaited-action
    """
    rules = list(RULES.values()) if name is None else [RULES[require_rule(name)]]
    if output_format == "json":
        echo_json({"rules": [_as_json(rule) for rule in rules]})
    elif name is None:
        click.echo(_listing(rules))
    else:
        click.echo(_explained(rules[0]))


def _as_json(rule: Rule) -> dict[str, object]:
    keys = ("name", "family", "severity", "fixable", "summary", "explanation")
    return {key: getattr(rule, key) for key in keys}


def _explained(rule: Rule) -> str:
    fix = ", with a fix" if rule.fixable else ""
    return f"{click.style(rule.name, bold=True)} ({rule.severity}{fix})\n\n{rule.explanation}"


def _listing(rules: list[Rule]) -> str:
    width = max(len(rule.name) for rule in rules)
    lines = []
    for family in dict.fromkeys(rule.family for rule in rules):
        lines.append(click.style(family, bold=True))
        lines += (
            f"  {rule.name:{width}}  {rule.severity:7}  {'fix' * rule.fixable:3}  {rule.summary}"
            for rule in rules
            if rule.family == family
        )
    return "\n".join([*lines, "", "`psn rule NAME` explains one."])
