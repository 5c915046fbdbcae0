"""The changed code that runs have left untried: a way not taken, or a bound not met.

No diff is made. A gap is excused if the other version has a gap that is spelt the same, with all
that it depends on, for then that code did not change.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache

from analyzer.entries import Entry
from analyzer.nodes import key_name, number_value, operator, string_value
from analyzer.program import Program
from analyzer.scopes import Binding
from analyzer.tree import Node
from sandbox.differential.dead_code import that_can_run
from sandbox.differential.values import enum_members
from sandbox.instrument import STATEMENT_LISTS, TIE, Hit, Instrumented
from sandbox.link import link
from sandbox.outcomes import Outcome
from sandbox.search.clues import clues_in_code
from sandbox.search.coverage import Site
from sandbox.search.goals import nodes_behind

_LAYOUT = frozenset({";", ",", "const", "let"})
_ARITHMETIC = frozenset("+-*/%")
_NAMES = ("identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern")
# Of a comparison's probes, those on either side of where its answer turns, and the tie.
_BOUNDS: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(("<", ">="), (1, 2, TIE)),
    **dict.fromkeys(("<=", ">"), (2, 3, TIE)),
    **dict.fromkeys(("===", "!=="), (2,)),
}


class ChangedCode:
    """The entries that a skill needs and that the versions do not share. Pairs are old, new."""

    def __init__(self, old: Program, new: Program, skill: str) -> None:
        ours, theirs = (link(program, skill).entries for program in (old, new))
        parts = [p for p in ours if p not in theirs], [p for p in theirs if p not in ours]
        self.parts = parts
        self.sites = [
            that_can_run(program, skill, (Site(p, n) for p in own for n in range(len(p.probes))))
            for program, own in zip((old, new), parts, strict=True)
        ]
        names = {part.entry.name for own in parts for part in own}
        self.edited = {name for name in names if _code(old, name) != _code(new, name)}
        """The entries whose code differs. One that only one version calls does not count."""
        before, after = (
            clues_in_code(n for p in own for n in p.entry.source.nodes) for own in parts
        )
        self.clues = before + after
        self.novel = (before - after) + (after - before)
        """The names and numbers that only one version has."""
        was, now = ({n for part in own for n in _operands(part.entry)} for own in parts)
        self.swapped = (min(was - now), min(now - was)) if was - now and now - was else None
        """A number that only the old version computes with, and one that only the new one does."""
        had, has = ({m for part in own for m in enum_members(part.entry)} for own in parts)
        self.member = min(had - has)[1] if had - has else None
        """A member of a TypeScript enum that is gone, or has another value."""

    def gaps(self, hits: Sequence[Set[Hit]]) -> list[list[Site]]:
        found = [list(_gaps(*pair)) for pair in zip(self.sites, hits, strict=True)]
        spellings = [set(map(_spelling, gaps)) for gaps in reversed(found)]
        return [
            [gap for gap in gaps if gap.hit[0] in self.edited and _spelling(gap) not in others]
            for gaps, others in zip(found, spellings, strict=True)
        ]


def is_bound(site: Site) -> bool:
    probe = site.part.probes[site.probe]
    return not (probe.is_branch or probe.guards_node) and probe.answer is None


def settled_ties(run: Outcome, other: Outcome) -> Iterator[Hit]:
    """The ties that need no world, as the other version asks the same of the same two fractions.

    `a < b` and `a <= b` part only at a tie, and the second is the opposite of `b < a`.
    """
    if not run.fractions:
        return
    ours, theirs = Counter(run.fractions.values()), Counter(other.fractions.values())
    for tie, (low, high) in run.fractions.items():
        if theirs[low, high] and ours[high, low] == theirs[high, low]:
            yield tie


def _code(program: Program, name: str) -> str | None:
    helpers = (each for each in program.helpers if name in (each.name, f"{each.name}.js"))
    entry = program.entries.get(name) or next(helpers, None)
    return entry.skill.code if entry else None


def _operands(entry: Entry) -> Iterator[float]:
    """The numbers that arithmetic combines with something that varies."""
    for node in entry.source.of_type("binary_expression"):
        sides = [number_value(_constant(entry, side) or side) for side in node.children]
        if operator(node) in _ARITHMETIC and None in sides:
            yield from (side for side in sides if side is not None and side > 1)


def _gaps(sites: Sequence[Site], hits: Set[Hit]) -> Iterator[Site]:
    """The sites that no run has hit. Within code that never ran, only the outermost."""
    unrun: tuple[Instrumented | None, int] = None, 0
    for site in sites:
        part, node = site.part, site.node
        if site.hit in hits or (part is unrun[0] and node.index < unrun[1]):
            continue
        if part.probes[site.probe].guards_node:
            unrun = part, _stretch(node)[-1].stop
            yield site
        elif site.is_branch:
            if node not in part.guards or part.hits[part.guards[node]] in hits:
                yield site
        elif (answer := part.probes[site.probe].answer) is not None:
            if part.hits[site.probe + (-1 if answer else 1)] in hits:
                yield site
        else:
            first = part.comparisons[node]
            is_numeric = not hits.isdisjoint(part.hits[first : first + TIE])
            if is_numeric and site.probe - first in _BOUNDS[operator(node)]:
                yield site


def _stretch(node: Node) -> list[Node]:
    """A statement and those after it in its block, which cannot run unless it does."""
    if node.parent is None or node.parent.type not in STATEMENT_LISTS:
        return [node]
    return [each for each in node.parent.children if each.index >= node.index]


def _deciders(node: Node) -> list[Node]:
    """What stands before a branch and chooses it: a condition, a case, or parameters."""
    holder = node.parent if node.parent and node.parent.type == "else_clause" else node
    before = (
        n for n in (holder.parent.children if holder.parent else ()) if n.index < holder.index
    )
    if holder.parent and holder.parent.type in STATEMENT_LISTS:
        return [each for each in before if each.role == "value"]
    return [each for each in before if each.role != "consequence"]


@lru_cache(maxsize=4096)
def _spelling(gap: Site) -> tuple[object, ...]:
    """A key that is equal for code that differs only in layout, local names and named constants."""
    node, entry = gap.node, gap.part.entry
    if is_bound(gap):
        kind: object = _BOUNDS[operator(node)], gap.probe - gap.part.comparisons[node]
        roots = list(node.children)
    elif gap.part.probes[gap.probe].guards_node:
        kind, roots = node.role, [*_deciders(node), *_stretch(node)]
    elif not gap.is_branch:
        kind, roots = gap.part.probes[gap.probe].answer, [node]
    else:
        kind, roots = "no else", [node["condition"]]
    locals_met: dict[object, int] = {}
    nodes = nodes_behind(entry, roots, lambda name: _constant(entry, name) is None)
    whole = (each for each in nodes if each.parent is None or each.parent.type != "string")
    return kind, *(_label(entry, each, locals_met) for each in whole)


def _constant(entry: Entry, node: Node) -> Node | None:
    """The number or string that a name always stands for."""
    binding = entry.scopes.binding(node) if node.type == "identifier" else None
    value = binding and not binding.reassigned and binding.initializer
    return value if value and value.type in ("number", "string") else None


def _label(entry: Entry, node: Node, locals_met: dict[object, int]) -> object:
    node = _constant(entry, node) or node
    if node.type in ("number", "string"):
        return number_value(node), string_value(node)
    binding = entry.scopes.binding(node) if node.type in _NAMES else None
    if binding and binding.kind != "parameter" and node.type == "identifier":
        return locals_met.setdefault(binding, len(locals_met)), _taken_as(entry, binding)
    tokens = tuple(token for token in node.tokens if token not in _LAYOUT)
    return (node.type, tokens, len(node.children)) if node.children else node.text


def _taken_as(entry: Entry, binding: Binding) -> object:
    """The export, key or position that an imported or destructured name stands for."""
    if binding.kind == "import":
        return entry.interface.imports[binding.name].name
    for name in binding.declarations[:1]:
        for node in (name, *name.ancestors()):
            if node.type == "shorthand_property_identifier_pattern":
                return node.text
            if node.type == "pair_pattern":
                return key_name(node["key"])
            if node.parent and node.parent.type == "array_pattern":
                return node.parent.children.index(node)
    return None
