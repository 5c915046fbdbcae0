"""Lines, indentation and quotes, in the style of the code around them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from analyzer.edits import Edit, apply_edits
from analyzer.syntax import parse
from analyzer.tree import Node, Source

WIDTH = 100
_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def indent_at(source: Source, offset: int) -> str:
    """The indent of the line that holds the offset."""
    line = source.data[source.line_starts[source.line_of(offset) - 1] : offset].decode()
    return line[: len(line) - len(line.lstrip(" \t"))]


@lru_cache(maxsize=256)
def indent_unit(source: Source) -> str:
    blocks = (block for block in source.of_type("statement_block") if block.children)
    indents = (indent_at(source, block.children[0].start) for block in blocks)
    return next(filter(None, indents), "  ")


def starts_line(source: Source, offset: int) -> bool:
    return not source.data[source.line_starts[source.line_of(offset) - 1] : offset].strip()


def removal(source: Source, start: int, end: int) -> Edit:
    """An edit that removes a span, and its lines too if nothing else stands on them."""
    data = source.data
    line_end = data.find(b"\n", end) + 1 or len(data)
    if data[end:line_end].strip():
        return Edit(start, line_end - len(data[end:line_end].lstrip(b" \t")), "")
    if not starts_line(source, start):
        return Edit(len(data[:start].rstrip(b" \t")), end, "")
    return Edit(source.line_starts[source.line_of(start) - 1], line_end, "")


def tidied(code: str, edits: Iterable[Edit]) -> str:
    """Applies the edits. Where a removal leaves blank lines piled up or stranded, they go too."""
    data, merged = code.encode(), list[Edit]()
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        follows = merged and not data[merged[-1].end : edit.start].strip()
        if follows and _removes_lines(data, merged[-1]) and _removes_lines(data, edit):
            edit = Edit(merged.pop().start, edit.end, "")
        merged.append(edit)
    return apply_edits(code, (e if e.text else _with_blank_line(data, e) for e in merged))


def _removes_lines(data: bytes, edit: Edit) -> bool:
    return not edit.text and data[: edit.end].endswith(b"\n")


def _with_blank_line(data: bytes, edit: Edit) -> Edit:
    before, after = data[: edit.start], data[edit.end :]
    if after.startswith(b"\n") and (not before or before.endswith((b"\n\n", b"{\n"))):
        return Edit(edit.start, edit.end + 1, "")
    if before.endswith(b"\n\n") and after.lstrip(b" \t")[:1] in (b"}", b""):
        return Edit(edit.start - 1, edit.end, "")
    return edit


def reindented(code: str, old: str, new: str, *, but_last: bool = False) -> str:
    """Reindents all lines after the first, except those that continue a string."""
    source = parse(code)
    texts = source.of_type("string_fragment", "escape_sequence")
    starts = source.line_starts[1 : -1 if but_last else None]
    return apply_edits(
        code,
        (
            Edit(start, start + len(old), new)
            for start in starts
            if source.data.startswith(old.encode(), start)
            and source.data[start : start + 1] != b"\n"
            and not any(text.start < start <= text.end for text in texts)
        ),
    )


def quoted(text: str, source: Source) -> str:
    """A string literal, in the quotes that the source mostly uses."""
    quote = _usual_quote(source)
    return quote + escaped(text).replace(quote, f"\\{quote}") + quote


@lru_cache(maxsize=256)
def _usual_quote(source: Source) -> str:
    strings = source.of_type("string")
    singles = sum(string.text[0] == "'" for string in strings)
    return "'" if 2 * singles > len(strings) else '"'


def escaped(text: str) -> str:
    return "".join(_ESCAPES.get(each) or _visible(each) for each in text)


def _visible(character: str) -> str:
    return character if character.isprintable() else f"\\u{{{ord(character):x}}}"


def renaming(identifier: Node, name: str) -> Edit:
    """An edit that renames a variable.

    `{ count }` keeps its key, and `{ count: count }` is shortened.
    """
    parent = identifier.parent
    if identifier.type.startswith("shorthand") and name != identifier.text:
        name = f"{identifier.text}: {name}"
    elif parent and parent.type == "pair" and parent["key"].text == name != "__proto__":
        return Edit(parent.start, parent.end, name)
    return Edit(identifier.start, identifier.end, name)
