"""Code that no run has reached yet, and the place where runs turn away from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass, replace
from functools import lru_cache

from analyzer.entries import ASSIGNMENTS, Entry
from analyzer.nodes import FUNCTIONS
from analyzer.tree import Node
from sandbox.instrument import Hit, Instrumented
from sandbox.search.clues import Clues, clues_in_code
from sandbox.search.coverage import Site


@dataclass(frozen=True)
class Goal:
    site: Site
    """The outermost code on the way that is unreached."""
    fork: Site
    """The last probe before that code that was hit."""

    @property
    def decider(self) -> Node:
        """What keeps runs out: a condition, the block of a `try`, or the statement before."""
        node, fork = self.site.node, self.fork.node
        holder = node.parent if self.site.part.probes[self.site.probe].guards_node else node
        if holder and holder.type == "catch_clause" and holder.parent:
            return holder.parent["body"]
        if holder and holder.type == "else_clause":
            holder = holder.parent
        if holder and holder.type in ("ternary_expression", "if_statement"):
            return holder["condition"]
        if holder and holder.type == "binary_expression":
            return holder
        return fork.field("condition") or fork.field("right") or fork

    @property
    def needs_a_throw(self) -> bool:
        parent = self.site.node.parent
        return parent is not None and parent.type == "catch_clause"

    @property
    def clues(self) -> Clues:
        return clues_behind(self.site.part, self.decider)

    @property
    def comparisons(self) -> list[Hit]:
        """The comparisons in the decider, by their first probes."""
        part, decider = self.site.part, self.decider
        return [part.hits[n] for node, n in part.comparisons.items() if decider.contains(node)]


def goals_for(sites: Iterable[Site], hits: Set[Hit]) -> list[Goal]:
    """A goal for each place where runs turn away from these sites."""
    found = (_goal(site, hits) for site in sites if site.hit not in hits)
    return list(dict.fromkeys(goal for goal in found if goal))


def boundaries(sites: Iterable[Site]) -> list[Site]:
    """For each comparison among the sites: just below its bound, at it, and just above."""
    firsts = (site for site in sites if site.part.comparisons.get(site.node) == site.probe)
    return [Site(site.part, site.probe + offset) for site in firsts for offset in (2, 1, 3)]


def _goal(site: Site, hits: Set[Hit]) -> Goal | None:
    part = site.part
    for node in _way_back(part, site.node):
        if (probe := part.guards.get(node)) is None:
            continue
        if part.hits[probe] in hits:
            return Goal(site, Site(part, probe))
        site = Site(part, probe)
    return None


def _way_back(part: Instrumented, node: Node) -> Iterator[Node]:
    """What must run before this node, the nearest first. A named function leads to a use of it."""
    seen: set[Node] = set()
    while node.parent is not None and node not in seen:
        seen.add(node)
        yield node
        if node.parent.type in ("statement_block", "switch_case"):
            before = [child for child in node.parent.children if child.index < node.index]
            yield from reversed(before)
        node = _first_use(part.entry, node.parent) or node.parent


def _first_use(entry: Entry, function: Node) -> Node | None:
    if function.type not in FUNCTIONS or function.parent is None:
        return None
    name = function.field("name") or function.parent.field("name")
    binding = entry.scopes.binding(name) if name else None
    uses = (use.node for use in binding.references) if binding else ()
    return next((use for use in uses if not function.contains(use)), None)


@lru_cache(maxsize=4096)
def clues_behind(part: Instrumented, node: Node) -> Clues:
    """The clues in an expression, and in all that is assigned to its variables."""
    nodes = nodes_behind(part.entry, [node])
    variables = dict.fromkeys(each.text for each in nodes if each.type == "identifier")
    return replace(clues_in_code(nodes), variables=tuple(variables))


def nodes_behind(
    entry: Entry, roots: list[Node], follows: Callable[[Node], bool] = bool
) -> list[Node]:
    """The roots' nodes, and recursively all that is assigned to each variable that `follows`
    accepts."""
    nodes: dict[Node, None] = {}
    while fresh := dict.fromkeys(n for root in roots for n in root.walk() if n not in nodes):
        nodes |= fresh
        roots = [value for each in fresh if follows(each) for value in _values_of(entry, each)]
    return list(nodes)


def _values_of(entry: Entry, node: Node) -> Iterator[Node]:
    binding = entry.scopes.binding(node) if node.type == "identifier" else None
    if binding is None or binding.name in ("bot", "mcData"):
        return
    for name in binding.declarations:
        holders = (a for a in name.ancestors() if a.field("value") or a.field("right"))
        holder = next(holders, None) if binding.kind != "function" else name.parent
        if holder and binding.scope.node.contains(holder):
            yield holder.field("value") or holder.field("right") or holder
    for use in binding.references:
        if use.writes and use.node.parent and use.node.parent.type in ASSIGNMENTS:
            yield use.node.parent["right"]
