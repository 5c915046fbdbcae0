"""The library as the cases search it: its fragments by structural hash, kept up to date."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from analyzer.program import Definition, Program
from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.matching.fragments import Fragment, fragments_of
from rewriter.matching.outline import Outline, is_live, outline_of
from rewriter.matching.patterns import Site, site_of
from rewriter.proposals import Exclusions


class Survey:
    """With `around`, only those skills are looked at."""

    def __init__(self, program: Program, around: Collection[str] | None = None) -> None:
        self.exclusions = Exclusions()
        self.outlines: dict[str, Outline] = {}
        self.by_shape: dict[int, list[Fragment]] = {}
        self.repeated: dict[int, list[Fragment]] = {}
        """The part of `by_shape` with more than one fragment to a shape."""
        self._outside = set() if around is None else set(program.entries).difference(around)
        self.update(program)

    def update(self, program: Program) -> None:
        """Skills that have come since the start are always looked at."""
        self.program = program
        self._reach: dict[str, frozenset[str]] = {}
        self._callees: dict[str, str | None] = {}
        names = (name for name in program.entries if name not in self._outside)
        old, self.outlines = self.outlines, {name: outline_of(program, name) for name in names}
        gone = {outline for name, outline in old.items() if self.outlines.get(name) is not outline}
        come = [outline for name, outline in self.outlines.items() if old.get(name) is not outline]
        shapes = {
            fragment.shape for outline in (*gone, *come) for fragment in fragments_of(outline)
        }
        for shape in shapes:
            self.by_shape[shape] = [
                f for f in self.by_shape.get(shape, ()) if f.outline not in gone
            ]
        for fragment in (each for outline in come for each in fragments_of(outline)):
            self.by_shape[fragment.shape].append(fragment)
        self._rank = {name: rank for rank, name in enumerate(program.entries)}
        for shape in shapes:
            self.by_shape[shape].sort(key=self.position)
            self.repeated.pop(shape, None)
            if len(self.by_shape[shape]) > 1:
                self.repeated[shape] = self.by_shape[shape]

    def position(self, fragment: Fragment) -> tuple[int, ...]:
        """An order that is the same in every process, as the order of hashes is not."""
        return self._rank[fragment.skill], *(statement.index for statement in fragment.statements)

    def functions(self) -> Iterator[tuple[Outline, Binding]]:
        """The top-level functions that can run, in load order."""
        for outline in self.outlines.values():
            live = (each for each in outline.functions if is_live(self.program, outline, each))
            yield from ((outline, function) for function in live)

    def sites(self, fragments: Iterable[Fragment]) -> Iterator[Site]:
        for fragment in fragments:
            if isinstance(site := site_of(fragment), Site) and self.is_open(fragment):
                yield site

    def is_open(self, fragment: Fragment) -> bool:
        return is_live(self.program, fragment.outline, fragment.owner) and self.may_move(
            fragment.skill, fragment.statements, fragment.global_names
        )

    def may_move(self, skill: str, statements: Iterable[Node], names: Iterable[str]) -> bool:
        """Code that leads back to its own skill would make a cycle from its new home."""
        if self.exclusions.covers(skill, statements):
            return False
        callees = filter(None, map(self._skill_behind, names))
        alone = self.program.library.fixed_keys and len(self.program.entries) == 1
        return alone or not any(self.reaches(callee, skill) for callee in callees)

    def reaches(self, caller: str, callee: str) -> bool:
        """Every skill reaches itself."""
        if caller not in self.program.entries:
            return False
        if caller not in self._reach:
            self._reach[caller] = frozenset(self.program.dependencies([caller]))
        return callee in self._reach[caller]

    def _skill_behind(self, name: str) -> str | None:
        if name not in self._callees:
            meaning = self.program.lookup(name)
            self._callees[name] = meaning.entry.name if isinstance(meaning, Definition) else None
        return self._callees[name]
