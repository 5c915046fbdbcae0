"""What a host does to a model's reply before it runs it as a body."""

from __future__ import annotations

from collections.abc import Callable

from analyzer.frozen import frozen
from analyzer.syntax import parse
from analyzer.tree import Node, Source


@frozen
class Staging:
    body_in: Callable[[str], str]
    """The code that the host takes from a reply."""
    replacements: tuple[tuple[str, str], ...] = ()
    """Each text is replaced wherever it stands, in this order. No line moves."""
    is_strict: bool = False
    """The body runs in strict mode."""

    def staged(self, code: str) -> str:
        for old, new in self.replacements:
            code = code.replace(old, new)
        return code

    def supplies_bot(self, call: Node) -> bool:
        """Whether a replacement writes `bot` in front of this call's arguments."""
        listed = call.field("arguments") if call.source.form == "body" else None
        return listed is not None and any(
            "(bot," in new
            and call.source.data.startswith(old.encode(), listed.start - old.encode().find(b"("))
            for old, new in self.replacements
        )

    def breakage(self, source: Source) -> tuple[tuple[int, int], str] | None:
        """The bytes at which the replacements spoil a sound body, and what to do about it."""
        if source.form != "body" or source.problems:
            return None
        added = "The host adds a statement after each `;` that ends a line"
        if any(old == ";\n" for old, _ in self.replacements):
            for branch in (each.parent for each in source.of_type("else_clause") if each.parent):
                arm = branch["consequence"]
                if source.data.startswith(b";\n", arm.end - 1):
                    advice = "which parts this `if` from its `else`. Put the branch in braces."
                    return (arm.start, arm.end), f"{added}, {advice}"
        staged = parse(
            self.staged(source.data[source.own.start : source.own.stop].decode()), "body"
        )
        for problem in staged.problems:
            start = source.line_starts[
                min(staged.line_of(problem.start), len(source.line_starts)) - 1
            ]
            return (
                start,
                start,
            ), f"{added}, and none may stand here. Join the lines, or add braces."
        return None
