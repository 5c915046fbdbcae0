"""Which code a change touches, as the probes that must be hit before it counts as tried."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby

from analyzer.entries import Entry
from analyzer.nodes import arguments, number_value
from analyzer.program import Definition, Program
from analyzer.tree import Node
from sandbox.differential.dead_code import that_can_run
from sandbox.instrument import Hit, Instrumented
from sandbox.link import link, takes_bot
from sandbox.search.clues import Clues, clues_in_code
from sandbox.search.coverage import Site, replaced_functions
from sandbox.search.goals import boundaries, clues_behind

_LAYOUT = frozenset({";", ",", "'", '"'})
_LARGEST_DIFF = 4_000_000
_LARGEST_TWEAK = 10
_MOST_TURNS = 9


@dataclass(frozen=True)
class ChangedCode:
    old: tuple[Site, ...] = ()
    new: tuple[Site, ...] = ()
    clues: Clues = field(default_factory=Clues)
    """The names and numbers in and behind what changed."""
    old_turns: tuple[Site, ...] = ()
    new_turns: tuple[Site, ...] = ()
    """Worth reaching too: the bounds of the comparisons that the change may bear on."""
    is_tweak: bool = False
    """A few tokens were swapped or something was dropped, which seldom keeps behaviour."""
    keeps_probes: bool = True
    """Each probe stands for the same place in both versions."""
    swaps_a_value: bool = False
    """All that changed is one number, name or variable, which no refactor does."""
    newly_called: tuple[Site, ...] = ()
    """In unchanged skills that the changed code starts to call. They need not be reached."""

    def __add__(self, other: ChangedCode) -> ChangedCode:
        return ChangedCode(
            self.old + other.old,
            self.new + other.new,
            self.clues + other.clues,
            self.old_turns + other.old_turns,
            self.new_turns + other.new_turns,
            self.is_tweak or other.is_tweak,
            self.keeps_probes and other.keeps_probes,
            self.swaps_a_value or other.swaps_a_value,
        )

    def is_reached(self, old_hits: Set[Hit], new_hits: Set[Hit]) -> bool:
        """Whether any of it is."""
        sides = (self.old, old_hits), (self.new, new_hits)
        return any(site.hit in hits for sites, hits in sides for site in sites)

    def missed(self, old_hits: Set[Hit], new_hits: Set[Hit]) -> tuple[list[Site], list[Site]]:
        """Code that neither version reaches is excused if it only moved to another function."""
        old = _stretches(site for site in self.old if site.hit not in old_hits)
        new = _stretches(site for site in self.new if site.hit not in new_hits)
        called = _stretches(site for site in self.newly_called if site.hit not in new_hits)
        return _not_moved(old, new + called), _not_moved(new, old)


def changed_code(old: Program, new: Program, skill: str) -> ChangedCode:
    """In the skill and in all that it calls. An unchanged skill that is newly called is not new."""
    ours, theirs = ({p.entry.name: p for p in link(side, skill).entries} for side in (old, new))
    changed = ChangedCode()
    for name in {**ours, **theirs}:
        before, after = ours.get(name), theirs.get(name)
        if not _same_code(old, new, name):
            supplied = _supplied_with_bot(old, new, filter(None, (before, after)))
            changed += _between(before, after, supplied)
    removed = [function for name in ours for function in _removed_dead_code(old, new, name)]
    needed = (site for site in changed.old if not any(f.contains(site.node) for f in removed))
    # Code that moves from one entry to another leaves a gap that is no tweak.
    is_tweak = changed.is_tweak and not (theirs.keys() - ours.keys() or removed)
    ran, runs = that_can_run(old, needed), that_can_run(new, changed.new)
    called = tuple(_newly_called(old, new, theirs))
    return replace(changed, old=ran, new=runs, is_tweak=is_tweak, newly_called=called)


def _newly_called(old: Program, new: Program, parts: dict[str, Instrumented]) -> Iterator[Site]:
    edited = (n for n in parts if n in old.entries and not _same_code(old, new, n))
    callees = (c for n in edited for c in new.callees(n) if c not in old.callees(n))
    for name in dict.fromkeys(callees):
        if name in parts and _same_code(old, new, name):
            yield from _sites(parts[name], parts[name].entry.source.nodes[1:])


def _removed_dead_code(old: Program, new: Program, name: str) -> list[Node]:
    """The functions that are gone, and that never ran because a later one took their name."""
    if name not in old.entries or _same_code(old, new, name):
        return []
    left = new.entries[name].scopes.top.bindings if name in new.entries else {}
    return [f for f in replaced_functions(old, old.entries[name]) if f["name"].text not in left]


def _same_code(old: Program, new: Program, name: str) -> bool:
    both = name in old.library and name in new.library
    return both and old.library[name].code == new.library[name].code


@lru_cache(maxsize=512)
def _between(
    old: Instrumented | None, new: Instrumented | None, supplied: frozenset[str]
) -> ChangedCode:
    if old is new:
        return ChangedCode()
    ours, theirs = (_telling_nodes(part.entry, supplied) if part else [] for part in (old, new))
    gone, come = _unmatched(ours, theirs)
    near = (n for node in (*gone, *come) for n in _small_surroundings(node).walk())
    clues = clues_in_code(dict.fromkeys(near))
    sites = _sites(old, gone), _sites(new, come)
    if old is None or new is None:
        return ChangedCode(*sites, clues, keeps_probes=False)
    if (len(gone) + len(come) > _LARGEST_TWEAK and come) or _only_renames(old.entry, new.entry):
        return ChangedCode(*sites, clues, keeps_probes=False)
    for part, nodes in ((old, gone), (new, come)):
        clues = sum((clues_behind(part, _small_surroundings(node)) for node in nodes[:1]), clues)
    numbers = clues_in_code([*gone, *come]).numbers if come else ()
    turns = _turns(old, gone), _turns(new, come)
    keeps_probes = len(old.probes) == len(new.probes)
    is_tweak, swaps = bool(gone or come), _swaps_a_value(old.entry, gone, come)
    return ChangedCode(
        *sites, replace(clues, bounds=numbers), *turns, is_tweak, keeps_probes, swaps
    )


def _swaps_a_value(old: Entry, gone: list[Node], come: list[Node]) -> bool:
    if len(gone) != 1 or len(come) != 1 or gone[0].type != come[0].type:
        return False
    if gone[0].type == "number":
        return number_value(gone[0]) != number_value(come[0])
    if gone[0].type == "string_fragment":
        return all(node.text.isidentifier() for node in (*gone, *come))
    use = old.scopes.references.get(gone[0])
    return bool(use and use.binding and not use.binding.function and use.node.role != "function")


def _supplied_with_bot(old: Program, new: Program, parts: Iterable[Instrumented]) -> frozenset[str]:
    """The skills that these entries call, and that the host passes `bot` to if they do not."""

    def gets_bot(program: Program, name: str) -> bool:
        meaning = program.lookup(name)
        if not isinstance(meaning, Definition):
            return False
        return meaning.entry not in program.helpers and takes_bot(meaning.entry)

    names = {name for part in parts for name in part.entry.scopes.free if new.host.supplies_bot}
    missing = {name for name in names if old.lookup(name) is None}
    return frozenset(n for n in names if gets_bot(new, n) and (n in missing or gets_bot(old, n)))


def _telling_nodes(entry: Entry, supplied: Set[str]) -> list[Node]:
    """It is no change to pass `bot` to such a skill, or to leave it out."""
    uses = (use.node for name in supplied for use in entry.scopes.free.get(name, ()))
    calls = (use.parent for use in uses if use.role == "function" and use.parent)
    bots = {first for call in calls for first in arguments(call)[:1] if first.text == "bot"}
    return [node for node in entry.source.nodes[1:] if node not in bots]


def _only_renames(old: Entry, new: Entry) -> bool:
    return len(old.source.nodes) == len(new.source.nodes) and _nameless(old) == _nameless(new)


def _nameless(entry: Entry) -> list[object]:
    """The nodes' labels, with each local variable known by where it is declared."""
    labels: list[object] = []
    for node in entry.source.nodes:
        binding = entry.scopes.binding(node) if node.type == "identifier" else None
        is_local = binding and binding.declarations and binding.scope.kind != "entry"
        labels.append(binding.declarations[0].index if binding and is_local else _label(node))
    return labels


def _turns(part: Instrumented, nodes: list[Node]) -> tuple[Site, ...]:
    """The bounds of the nearest comparisons, and the right sides of the nearest `&&` and `||`."""
    if not nodes:
        return ()
    place = _small_surroundings(nodes[0]).index
    sites = [Site(part, n) for n, probe in enumerate(part.probes) if probe.node.stop > place]
    sites.sort(key=lambda site: abs(site.node.index - place))
    conditional = [site for site in sites if site.node.role == "right"]
    return (*boundaries(sites)[:_MOST_TURNS], *conditional[:3])


def _unmatched(ours: list[Node], theirs: list[Node]) -> tuple[list[Node], list[Node]]:
    a, b = list(map(_label, ours)), list(map(_label, theirs))
    head = _common(a, b)
    tail = _common(a[head:][::-1], b[head:][::-1])
    ours, theirs = ours[head : len(a) - tail], theirs[head : len(b) - tail]
    if len(ours) * len(theirs) > _LARGEST_DIFF:
        return ours, theirs
    matcher = SequenceMatcher(None, a[head : len(a) - tail], b[head : len(b) - tail])
    edits = [edit for edit in matcher.get_opcodes() if edit[0] != "equal"]
    return (
        [node for _, start, stop, _, _ in edits for node in ours[start:stop]],
        [node for _, _, _, start, stop in edits for node in theirs[start:stop]],
    )


def _common(a: list[object], b: list[object]) -> int:
    differing = (place for place, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return next(differing, min(len(a), len(b)))


def _label(node: Node) -> object:
    """With its depth, a statement that moves into or out of a block differs."""
    own = tuple(t for t in node.tokens if t not in _LAYOUT) if node.children else node.text
    depth = sum(1 for _ in node.ancestors()) if node.type.endswith("statement") else 0
    return node.type, node.role, own, depth


def _small_surroundings(node: Node) -> Node:
    while node.parent and node.parent.stop - node.parent.index < 24:
        node = node.parent
    return node


def _sites(part: Instrumented | None, nodes: list[Node]) -> tuple[Site, ...]:
    """The innermost probe around each node. Code outside all functions always runs."""
    if part is None:
        return ()
    guards = part.guards
    found = (next((guards[a] for a in (n, *n.ancestors()) if a in guards), None) for n in nodes)
    return tuple(Site(part, probe) for probe in sorted({p for p in found if p is not None}))


def _stretches(sites: Iterable[Site]) -> list[list[Site]]:
    """The outermost of the sites, with those that follow each other in one block together."""
    outermost: list[Site] = []
    for site in sites:
        if not (outermost and outermost[-1].node.contains(site.node)):
            outermost.append(site)
    return [list(group) for _, group in groupby(outermost, lambda site: _block_of(site.node))]


def _block_of(node: Node) -> Node:
    return node.parent if node.parent and node.parent.type == "statement_block" else node


def _not_moved(ours: list[list[Site]], theirs: list[list[Site]]) -> list[Site]:
    homes: dict[object, set[object]] = {}
    for stretch in theirs:
        homes.setdefault(_text(stretch), set()).add(_home(stretch))
    return [
        site
        for stretch in ours
        if not homes.get(_text(stretch), set()) - {_home(stretch)}
        for site in stretch
    ]


def _text(stretch: list[Site]) -> object:
    return tuple(_words(stretch))


def _words(stretch: list[Site]) -> Iterator[object]:
    for site in stretch:
        yield from ((n.type, n.tokens) if n.children else n.text for n in site.node.walk())


def _home(stretch: list[Site]) -> object:
    """The entry and the top-level declaration in which it stands."""
    site = stretch[0]
    top = [site.node, *site.node.ancestors()][-2]
    name = top.field("name")
    return site.part.entry.name, name and name.text
