"""Finds the code in a model's raw reply."""

from __future__ import annotations

import re
from collections.abc import Iterator
from textwrap import dedent

from analyzer.nodes import FUNCTIONS
from analyzer.syntax import parse
from psn_tools.formats.stored import with_line_feeds

MAX_REPLY_CHARACTERS = 200_000
_MAX_PARSES = 200

_FENCED = re.compile(r"(```+|~~~+)[ \t]*([\w+-]*)[^\n`]*\n(.*?)(?:\1[ \t]*$|\Z)", re.S | re.M)
_JAVASCRIPT = frozenset({"", "js", "javascript", "node", "jsx", "ts", "typescript"})
_STARTS_CODE = re.compile(
    r"(export +)?(async +)?function\b[ *]*[\w$]+ *\(|(const|let|var) +([\w$]+ *=|[{\[])"
    r"|class +[\w$]+( +extends +[\w$.]+)? *\{|//|/\*"
)
_SEEMS_TO_DECLARE = re.compile(r"\bfunction\b|=>")


def code_in(reply: str) -> str:
    """The blocks that declare something, joined. Empty if there are none.

    Code that does not parse is kept, so that its error can be reported.
    """
    text = with_line_feeds(reply).removeprefix("\ufeff")
    if not parse(text).problems:
        return text.strip()
    answer = text.rpartition("</think>")[2]
    fences = list(_FENCED.finditer(answer))
    labelled = (dedent(fence[3]) for fence in fences if fence[2].lower() in _JAVASCRIPT)
    blocks = [block.strip() for block in labelled if _declares_function(block)]
    return "\n\n".join(_latest_versions(blocks) or _unfenced(_FENCED.sub("", answer)))


def _declares_function(block: str) -> bool:
    source = parse(block)
    if source.problems:
        return bool(_SEEMS_TO_DECLARE.search(block))
    declarations = (node for node in source.root.children if node.type.endswith("declaration"))
    return any(node.type in FUNCTIONS for each in declarations for node in each.walk())


def _latest_versions(blocks: list[str]) -> list[str]:
    """Models often quote the old code before the new, or correct themselves."""
    kept: list[str] = []
    declared_later: set[str] = set()
    for block in reversed(blocks):
        source = parse(block.strip())
        names = {name.text for node in source.root.children if (name := node.field("name"))}
        names.update(source.declared_despite_problems)
        if not names or not names <= declared_later:
            kept.insert(0, block)
        declared_later |= names
    return kept


def _unfenced(text: str) -> list[str]:
    """Each run of lines that starts like a declaration and ends as soon as it parses."""
    lines = dedent(text).split("\n")
    pieces: list[str] = []
    budget = iter(range(_MAX_PARSES))
    start = 0
    while start < len(lines):
        if not _STARTS_CODE.match(lines[start].lstrip()):
            start += 1
            continue
        end = _end_of_code(lines, start, budget)
        pieces.append(dedent("\n".join(lines[start:end])).strip())
        start = end
    return _latest_versions(pieces) if any(map(_declares_function, pieces)) else []


def _end_of_code(lines: list[str], start: int, budget: Iterator[int]) -> int:
    margin = _indent(lines[start])
    ends = (
        number + 1
        for number in range(start, len(lines))
        if lines[number].strip() and _indent(lines[number]) <= margin
    )
    for end, _ in zip(ends, budget, strict=False):
        source = parse("\n".join(lines[start:end]))
        if not source.problems and source.root.children:
            return end
    closing = (n + 1 for n in range(len(lines) - 1, start, -1) if lines[n].strip() in ("}", "};"))
    return next(closing, len(lines))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
