"""Finds the code in a model's raw reply."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from textwrap import dedent

from analyzer.entries import Entry
from analyzer.library import Skill
from analyzer.syntax import parse
from psn_tools.libraries.formats.stored import with_line_feeds

MAX_REPLY_CHARACTERS = 200_000
_MAX_PARSES = 200

_FENCED = re.compile(
    r"(```+|~~~+)[ \t]*([\w+-]*)[^\n`]*\n(.*?)(?:\1[ \t]*$|(?<=[};])\1|\Z)", re.S | re.M
)
_JAVASCRIPT = frozenset(
    {"", "js", "javascript", "node", "nodejs", "jsx", "mjs", "cjs", "ts", "typescript", "text"}
)
_STARTS_CODE = re.compile(
    r"(export +)?(async +)?function\b[ *]*[\w$]+ *\(|(const|let|var) +([\w$]+ *=|[{\[])"
    r"|class +[\w$]+( +extends +[\w$.]+)? *\{|//|/\*"
)
_SEEMS_TO_DECLARE = re.compile(
    r"\bfunction[ *]+[\w$]+ *\(|\b(const|let|var) +[\w$]+ *= *(async\b|function\b|\([^()]*\) *=>)"
)
_OPENS_ON_A_LINE = re.compile(r"(?:<code>|```[a-z]*|:) *(?=(?:async +)?function +[\w$]+ *\()")
_CLOSES_ON_A_LINE = re.compile(r"(?<=[};]) *(?:</code>|```)")
_JSON_CODE = re.compile(r'"\w*code"\s*:\s*("(?:[^"\\]|\\.)*")', re.IGNORECASE)
_QUOTE_MARK = re.compile(r"^> ?", re.M)


def code_in(reply: str, is_known: Callable[[str], object] = lambda _: False) -> str:
    """The blocks that declare something, joined. Empty if there are none.

    Code that does not parse is kept, so that its error can be reported. `is_known` says whether
    the library declares a name.
    """
    text = with_line_feeds(reply).removeprefix("\ufeff")
    if _declares_function(text) and not parse(text).problems:
        return text.strip()
    answer = text.rpartition("</think>")[2]
    for written in (*_json_code(answer), answer, _on_own_lines(answer)):
        if blocks := _blocks(written, is_known):
            return "\n\n".join(blocks)
    return ""


def _json_code(text: str) -> Iterator[str]:
    """The strings of code in a reply that is JSON."""
    for written in reversed(_JSON_CODE.findall(text)[-_MAX_PARSES:]):
        with suppress(ValueError):
            yield json.loads(written, strict=False)


def _on_own_lines(text: str) -> str:
    """Parts the code from a label, a tag or a fence on the same line."""
    return _CLOSES_ON_A_LINE.sub("\n", _OPENS_ON_A_LINE.sub("\n", text))


def _blocks(text: str, is_known: Callable[[str], object]) -> list[str]:
    if "\n> ```" in f"\n{text}":
        text = _QUOTE_MARK.sub("", text)
    fences = (fence for fence in _FENCED.finditer(text) if fence[2].lower() in _JAVASCRIPT)
    fenced = _needed([dedent(fence[3]).strip() for fence in fences], is_known)
    return _latest_versions(fenced) or _unfenced(_FENCED.sub("", text))


def _needed(blocks: list[str], is_known: Callable[[str], object]) -> list[str]:
    """The blocks with a function, and those with a constant that these use or the library has."""
    with_functions = [block for block in blocks if _declares_function(block)]
    used = {name for block in with_functions for name in _entry(block).scopes.free}
    return [
        block
        for block in blocks
        if block in with_functions
        or any(name in used or is_known(name) for name in _entry(block).scopes.top.bindings)
    ]


def _entry(block: str) -> Entry:
    return Entry(Skill("block", block))


def _declares_function(block: str) -> bool:
    if parse(block).problems:
        return bool(_SEEMS_TO_DECLARE.search(block))
    entry = _entry(block)
    has_class = any(node.type == "class_declaration" for node in entry.source.root.children)
    return has_class or entry.main is not None


def _latest_versions(blocks: list[str]) -> list[str]:
    """The blocks that no later one redeclares.

    Models quote old code first, or correct themselves.
    """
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
