"""Turns a function into an alias of another, and points its callers at that other."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.edits import Edit
from analyzer.nodes import parameters
from analyzer.program import Definition, Program
from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.matching.outline import Outline, outline_of
from rewriter.writing.layout import indent_at, indent_unit, renaming


def alias_edits(outline: Outline, binding: Binding, target: str) -> Iterator[Edit]:
    """The edits that make a function an alias. Its parameters stay if each has a plain name."""
    function, source = binding.function, outline.source
    assert function is not None
    taken = parameters(function)
    passed = [f"{'...' * each.rest}{each.name}" for each in taken]
    if (
        not all(each.name for each in taken)
        or "arguments" in outline.scopes.opened[function].bindings
    ):
        bot = outline.terms.bot_name(function)
        passed = [bot, "...rest"] if passed[:1] == [bot] else ["...rest"]
        listing = function.field("parameters") or function["parameter"]
        yield Edit(listing.start, listing.end, f"({', '.join(passed)})")
    indent, body = indent_at(source, function.start), function["body"]
    lines = f"// Does the same as {target}.", f"return {target}({', '.join(passed)});"
    inside = "".join(f"\n{indent}{indent_unit(source)}{line}" for line in lines)
    yield Edit(body.start, body.end, f"{{{inside}\n{indent}}}")


def rewiring(
    program: Program, home: str, old: str, new: str
) -> Iterator[tuple[str, Node, Edit | None]]:
    """Each use of a function, with its skill. It has no edit if a local hides the new name."""
    for caller in program.in_order([home, *program.mentioners(old)]):
        outline = outline_of(program, caller)
        own = outline.scopes.top.bindings.get(old)
        for use in [*outline.scopes.free.get(old, ()), *(own.references if own else ())]:
            meaning = program.resolve(program.entries[caller], use.node)
            if isinstance(meaning, Definition) and meaning.entry.name == home:
                hiding = use.scope.lookup(new)
                hidden = hiding and outline.terms.local(hiding.declarations[0])
                yield caller, use.node, None if hidden else renaming(use.node, new)
