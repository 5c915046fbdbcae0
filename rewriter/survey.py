"""The library as the cases search it, and what the plan has claimed of it so far."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from analyzer.edits import Edit
from analyzer.library import ChangeSet
from analyzer.program import Definition, Program
from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.hiding import Findings
from rewriter.matching.fragments import Fragment, fragments_of
from rewriter.matching.outline import Outline, is_live, outline_of
from rewriter.matching.patterns import Site, site_of
from rewriter.placing import is_one_script
from rewriter.proposals import Proposal, Wishes


class Survey:
    """The library and the plan so far.

    Planned edits are not applied here: only new functions are added, for later proposals to work
    on.
    """

    def __init__(self, program: Program, wishes: Wishes | None = None) -> None:
        self.original = self.program = program
        self.wishes = wishes or Wishes()
        self.findings = Findings(program)
        self.plan: list[Proposal] = []
        self.outlines: dict[str, Outline] = {}
        self.by_shape: dict[int, list[Fragment]] = {}
        """Shapes and their fragments are in source order, which is the same in every process."""
        self._claimed: dict[str, bytearray] = {}
        self._new_calls: dict[str, set[str]] = {}
        self._reach: dict[str, set[str]] = {}
        self._sites: dict[Fragment, Site | str] = {}
        around = self.wishes.around
        for name in program.entries:
            if around is None or name in around:
                self._look_at(name)

    def claim(self, proposal: Proposal) -> None:
        """Adds a proposal to the plan."""
        self.plan.append(proposal)
        self.findings.take(proposal)
        for skill, edit in proposal.edits:
            self.claim_edit(skill, edit)
        for skill in proposal.removed:
            self._claims(skill)[:] = b"\1" * len(self._claims(skill))
        if function := proposal.added:
            self.program = self.program.updated(ChangeSet((function,)))
            if not proposal.home:
                self._look_at(function.name)
        for skill in {skill for skill, _ in proposal.edits}:
            called = (*proposal.uses, *([function.name] if function else []))
            self._new_calls.setdefault(skill, set()).update(called)
        self._reach.clear()

    def claim_edit(self, skill: str, edit: Edit) -> None:
        """Marks an edit's bytes as taken. An insertion claims the byte after it."""
        length = max(edit.end - edit.start, 1)
        self._claims(skill)[edit.start : edit.start + length] = b"\1" * length

    def is_unclaimed(self, skill: str, start: int, end: int) -> bool:
        is_skipped = skill in self.wishes.skip or skill not in self.outlines
        return not is_skipped and self._claims(skill).find(1, start, max(end, start + 1)) < 0

    def is_removed(self, skill: str, function: Node) -> bool:
        """Whether the plan takes the function away, or leaves an alias of it."""
        end = function["body"].end
        return self._claims(skill)[end - 1] == 1

    def is_new(self, skill: str) -> bool:
        return skill not in self.original.entries

    def is_called_by_new(self, skill: str) -> bool:
        return any(self.is_new(name) and skill in calls for name, calls in self._new_calls.items())

    def repeated(self) -> list[list[Fragment]]:
        return [group for group in self.by_shape.values() if len(group) > 1]

    def functions(self) -> Iterator[tuple[Outline, Binding]]:
        """The top-level functions that can run, in load order."""
        for outline in list(self.outlines.values()):
            live = (each for each in outline.functions if is_live(self.program, outline, each))
            yield from ((outline, function) for function in live)

    def site(self, fragment: Fragment) -> Site | str:
        """The fragment as a site, or the reason why it cannot move."""
        if fragment not in self._sites:
            self._sites[fragment] = site_of(fragment)
        return self._sites[fragment]

    def sites(self, fragments: Iterable[Fragment]) -> Iterator[Site]:
        for fragment in fragments:
            if self.is_open(fragment) and isinstance(site := self.site(fragment), Site):
                yield site

    def is_open(self, fragment: Fragment) -> bool:
        return (
            self.may_change(fragment.skill, fragment.statements)
            and is_live(self.program, fragment.outline, fragment.owner)
            and self.may_move(fragment.skill, fragment.global_names)
        )

    def may_change(self, skill: str, nodes: Iterable[Node]) -> bool:
        return all(self.is_unclaimed(skill, node.start, node.end) for node in nodes)

    def may_move(self, skill: str, names: Iterable[str]) -> bool:
        """Whether code that uses these names can leave its skill without making a cycle of
        calls."""
        if self.program.entries[skill].is_module:
            return True
        meanings = map(self.program.lookup, names)
        callees = (each.entry.name for each in meanings if isinstance(each, Definition))
        return is_one_script(self.original.library) or not any(
            self.reaches(callee, skill) for callee in callees
        )

    def reaches(self, caller: str, callee: str) -> bool:
        """Whether one skill calls another, even indirectly, after the plan.

        A skill reaches itself.
        """
        if caller not in self.program.entries:
            return False
        if caller not in self._reach:
            reached, fresh = set[str](), {caller}
            while fresh:
                reached.update(self.program.dependencies(fresh))
                fresh = {n for each in reached for n in self._new_calls.get(each, ())} - reached
            self._reach[caller] = reached
        return callee in self._reach[caller]

    def _claims(self, skill: str) -> bytearray:
        if skill not in self._claimed:
            self._claimed[skill] = bytearray(len(self.program.entries[skill].source.data) + 1)
        return self._claimed[skill]

    def _look_at(self, name: str) -> None:
        outline = self.outlines[name] = outline_of(self.program, name)
        for fragment in fragments_of(outline):
            self.by_shape.setdefault(fragment.shape, []).append(fragment)
