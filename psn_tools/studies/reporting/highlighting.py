"""Code and diffs as plain data, which a page can show without treating any of it as markup."""

from __future__ import annotations

from difflib import unified_diff
from functools import cache
from typing import Any

from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

Piece = tuple[str, str]
"""A style, which is empty for plain text, and the text."""

# The lexer can take quadratic time, so code that no model would write goes without colour.
_LONGEST_COLOURED = 60_000
_STYLES = (
    (Comment, "comment"),
    (String, "string"),
    (Number, "number"),
    (Keyword.Constant, "number"),
    (Keyword, "keyword"),
    (Operator.Word, "keyword"),
    (Name.Builtin, "builtin"),
)
_LEXER = JavascriptLexer()


def highlighted(code: str, links: frozenset[str] = frozenset()) -> list[list[Piece]]:
    """The pieces of each line. A name in `links` gets the style `link`."""
    if len(code) > _LONGEST_COLOURED:
        return [[("", line)] for line in _lines(code)]
    lines: list[list[Piece]] = [[]]
    for _, token, text in _LEXER.get_tokens_unprocessed(code.removesuffix("\n") + "\n"):
        style = "link" if text in links and token is Name.Other else _style(token)
        first, *rest = text.split("\n")
        _append(lines[-1], style, first)
        lines += ([(style, part)] if part else [] for part in rest)
    return lines[:-1]


def diff_lines(old: str, new: str) -> list[str]:
    """A unified diff without its two lines of file names."""
    return list(unified_diff(_lines(old), _lines(new), lineterm="", n=2))[2:]


def _lines(code: str) -> list[str]:
    return code.removesuffix("\n").split("\n") if code else []


@cache
def _style(token: Any) -> str:
    return next((style for family, style in _STYLES if token in family), "")


def _append(line: list[Piece], style: str, text: str) -> None:
    if line and line[-1][0] == style:
        line[-1] = (style, line[-1][1] + text)
    elif text:
        line.append((style, text))
