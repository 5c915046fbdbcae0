"""What `coder.js` does to a reply: which code it takes, how it stages it, and in what scope."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from analyzer.entries import Entry
from analyzer.hosts.staging import Staging
from analyzer.nodes import arguments, key_name, property_name, string_value

_CHECK = ' if(bot.interrupt_code) {log(bot, "Code interrupted.");return;}'
_STOCK_REPLACEMENTS = (
    ("console.log(", "log(bot,"),
    ('log("', 'log(bot,"'),
    (";\n", f";{_CHECK}\n"),
)
_INDENT = "    "
_HEAD = "(async (bot) => {\n\n"
_TAIL = "\nlog(bot, 'Code finished.');\n\n})"
_ANY_HEAD = re.compile(
    r"\(async \(bot\) => \{\n\n?"
    r"|(?:import .*\n|const log = .*\n|\n)+export async function main\(bot\) \{\n(?: {4})?"
)
_ANY_TAIL = re.compile(r"\n(?: *log\(bot, 'Code finished\.'\);\n\n?)?\}\)?;?\s*\Z")
_ADDED_CHECK = re.compile(r"(?<=;) if ?\(bot\.interrupt_code\) \{.*return;\}$", re.M)
_LANGUAGE = re.compile(r"\A(?:[jJ]ava[sS]cript|js)\b[ \t]*\n?")


class StoredBody(NamedTuple):
    """A file of `action-code/`, taken apart."""

    code: str
    locate: Callable[[int, int], tuple[int, int]]
    stored: Callable[[str], str]


def staging(coder: Entry | None) -> Staging:
    """How a body is staged: with the replacements of the checkout's `coder.js`, or the stock
    ones."""
    if coder is None or coder.source.problems:
        return Staging(body_in, _STOCK_REPLACEMENTS, is_strict=True)
    replacements = []
    for call in coder.source.of_type("call_expression"):
        if property_name(call["function"]) == "replaceAll" and call.text.startswith("code."):
            match list(map(string_value, arguments(call))):
                case [str(old), str(new)] if old and old.count("\n") == new.count("\n"):
                    replacements.append((old, new))
    return Staging(body_in, tuple(replacements), is_strict=True)


def endowments(modules: list[Entry]) -> list[str] | None:
    """The names that are put into the body's compartment. None if it runs in none."""
    makers = [
        call
        for entry in modules
        for call in entry.source.of_type("call_expression", "new_expression")
        if call.children[0].text.endswith("Compartment")
    ]
    given = (n for call in makers for each in arguments(call)[:1] for n in each.children)
    keys = (each.field("key") or each.field("name") or each for each in given)
    names = (key_name(key) for key in keys if key.type != "spread_element")
    return list(filter(None, names)) if makers else None


def body_in(reply: str) -> str:
    """All from the first fence to the last. A reply without one is taken to be bare code."""
    answer = reply.rpartition("</think>")[2]
    if "```" in answer:
        inside = answer.partition("```")[2]
        answer = _LANGUAGE.sub("", (inside.rpartition("```")[0] or inside).strip())
    stored = unstaged(answer)
    return stored.code if stored else answer


def unstaged(text: str) -> StoredBody | None:
    """The body without its template, its indentation and its checks for an interruption."""
    head = _ANY_HEAD.match(text)
    tail = head and _ANY_TAIL.search(text, head.end())
    if not (head and tail):
        return None
    lines = text[head.end() : tail.start()].removesuffix("\n").split("\n")
    margins = [len(_INDENT) * line.startswith(_INDENT) for line in lines]
    code = "\n".join(line[margin:] for line, margin in zip(lines, margins, strict=True))
    check = next(iter(_ADDED_CHECK.findall(code)), _CHECK)
    margins[0] += len(head[0].rpartition("\n")[2])

    def locate(line: int, column: int) -> tuple[int, int]:
        return line + head[0].count("\n"), column + margins[min(line, len(margins)) - 1]

    def stored(new: str) -> str:
        return head[0] + _indented(new.replace(";\n", f";{check}\n")) + tail[0]

    return StoredBody(_ADDED_CHECK.sub("", code), locate, stored)


def as_stored(staging: Staging, code: str) -> str:
    """The file that Mindcraft would write for a body."""
    return _HEAD + _indented(staging.staged(code)) + _TAIL


def _indented(code: str) -> str:
    return "".join(f"{_INDENT}{line}\n" for line in code.split("\n"))
