"""`psn-ignore` comments. The gate never reads them, or a model could talk its way past it.

bot.wave(); // psn-ignore: some-rule, other-rule -- a reason
// psn-ignore: some-rule          (alone on its line, it covers the next line of code)
// psn-ignore-skill: some-rule    (anywhere, it covers the whole entry)
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache

from analyzer.findings import Finding
from analyzer.program import Entry, Program
from analyzer.tree import Node

_DIRECTIVE = re.compile(r"/[/*]\s*psn-ignore(?P<whole>-skill)?\s*:(?P<rules>.*)", re.DOTALL)
_EVERY_LINE = 0


def unsuppressed(program: Program, findings: Iterable[Finding]) -> list[Finding]:
    silenced = cache(lambda skill: _silenced(program.entries[skill]))
    return [
        finding
        for finding in findings
        if silenced(finding.skill).isdisjoint(
            [(finding.line, finding.rule), (_EVERY_LINE, finding.rule)]
        )
    ]


def _silenced(entry: Entry) -> set[tuple[int, str]]:
    """The pairs of a line and a rule that the entry's comments silence."""
    pairs: set[tuple[int, str]] = set()
    for comment in entry.source.comments if "psn-ignore" in entry.skill.code else ():
        if directive := _DIRECTIVE.match(comment.text.removesuffix("*/")):
            line = _EVERY_LINE if directive["whole"] else _covered_line(comment)
            rules = directive["rules"].partition("--")[0].replace(",", " ").split()
            pairs.update((line, rule) for rule in rules)
    return pairs


def _covered_line(comment: Node) -> int:
    source = comment.source
    follows_code = source.data[source.line_starts[comment.line - 1] : comment.start].strip()
    following = bisect_left(source.nodes, comment.end, key=lambda node: node.start)
    if follows_code or following == len(source.nodes):
        return comment.line
    return source.nodes[following].line
