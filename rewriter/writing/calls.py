"""Replaces a site with a call."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from analyzer.edits import Edit
from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.matching.patterns import Site
from rewriter.matching.terms import STRING, Term
from rewriter.writing.comments import comments_in, spans_of
from rewriter.writing.layout import WIDTH, indent_at, indent_unit, quoted, removal

Value = Term | str
"""A term of the site, or the value of a string."""


@dataclass(frozen=True)
class Call:
    function: str
    arguments: Sequence[str | Mapping[str, str]]
    """The arguments, as source text. A mapping is an options object."""
    awaited: bool
    results: Mapping[str, Binding] = field(default_factory=dict)
    """The site's variables that the call sets, by the name that each has in the function."""
    gives_object: bool = False
    signals: bool = False
    """A falsy result tells the caller to give up."""


def source_of(value: Value, site: Site) -> str:
    source = site.fragment.outline.source
    if isinstance(value, str):
        return quoted(value, source)
    if value.label == STRING and value.node.type not in ("string", "template_string"):
        return quoted(value.value, source)
    return value.node.text


def replacement(site: Site, call: Call, comments: Sequence[str], sign: str) -> list[Edit]:
    """The edits that replace a site with a call.

    `comments` go above the call, and so does `sign` if the call is all that remains of the
    function.
    """
    first, *others = site.fragment.statements
    if not (others or call.awaited or call.gives_object) and (value := _sole_value(first, call)):
        return [in_place_of(value, call)]
    comments = [*comments, sign] if site.fragment.is_whole_work else comments
    source = site.fragment.outline.source
    *sunk, (start, end) = spans_of(site.fragment)
    indent = indent_at(source, start)
    lines = _statements(site, call, _expression(call))
    if len(indent) + len(lines[0]) > WIDTH:
        lines = _statements(site, call, _expression(call, indent, indent_unit(source)))
    text = f"\n{indent}".join([*dict.fromkeys(comments), *lines])
    return [*(removal(source, *span) for span in sunk), Edit(start, end, text)]


def in_place_of(expression: Node, call: Call) -> Edit:
    return Edit(expression.start, expression.end, _expression(call))


def _sole_value(statement: Node, call: Call) -> Node | None:
    """The value of `const name = value`, if that name is the call's only result."""
    if statement.type != "lexical_declaration" or len(statement.children) > 1:
        return None
    declarator = statement.children[0]
    is_given = [each.declarations[0] for each in call.results.values()] == [declarator["name"]]
    has_comments = comments_in(statement.source, statement.start, statement.end)
    return declarator.field("value") if is_given and not has_comments else None


def signpost(name: str, signature: str, description: str) -> str:
    """The comment of a wrapper. Voyager shows its model the wrapper, and not what that calls."""
    lines = [line.strip("/* \t") for line in description.splitlines()]
    text = " ".join(" ".join(line for line in lines if not line.endswith(("{", "}"))).split())
    sentence = text.partition(". ")[0].rstrip(".")
    return f"// {name}({' '.join(signature.split())})" + f": {sentence}." * bool(sentence)


def is_visible(site: Site, name: str) -> bool:
    """Whether a shared name means at the site what it means elsewhere."""
    outline = site.fragment.outline
    binding = outline.scopes.scope_at(site.fragment.run[0]).lookup(name)
    return binding is None or outline.terms.local(binding.declarations[0]) is None


def _expression(call: Call, indent: str | None = None, unit: str = "") -> str:
    """The call as source text: on one line, unless an indent is given."""
    written = [a if isinstance(a, str) else _object(a, indent, unit) for a in call.arguments]
    inside = ", ".join(written)
    if indent is not None and all(isinstance(each, str) for each in call.arguments):
        inside = ",".join(f"\n{indent}{unit}{each}" for each in written) + f"\n{indent}"
    return f"{'await ' * call.awaited}{call.function}({inside})"


def _object(options: Mapping[str, str], indent: str | None, unit: str) -> str:
    pairs = [key if key == value else f"{key}: {value}" for key, value in options.items()]
    if indent is None:
        return f"{{ {', '.join(pairs)} }}"
    return "{" + ",".join(f"\n{indent}{unit}{pair}" for pair in pairs) + f"\n{indent}}}"


def _statements(site: Site, call: Call, expression: str) -> list[str]:
    exits = site.exits
    needed = {name: binding for name, binding in call.results.items() if binding in site.results}
    if needed:
        guard = [f"if (!{binding.name}) {exits.gives_up_with}" for binding in needed.values()]
        return [f"{_receiver(site, call, needed)} = {expression};", *(guard * call.signals)]
    if not exits.returns or (exits.is_last and not exits.returns_value):
        return [f"{expression};"]
    if not call.signals:
        return [f"return {expression};"]
    return [f"if (!{f'({expression})' if call.awaited else expression}) {exits.gives_up_with}"]


def _receiver(site: Site, call: Call, needed: Mapping[str, Binding]) -> str:
    first = next(iter(needed.values()))
    if first in site.assigned:
        return first.name
    changes = any(
        binding.kind == "let" and use.writes and not site.fragment.contains(use.node)
        for binding in needed.values()
        for use in binding.references
    )
    names = {key: binding.name for key, binding in needed.items()}
    target = _object(names, None, "") if call.gives_object else first.name
    return f"{'let' if changes else 'const'} {target}"
