"""The skills behind the gate, with their contracts and their record."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from analyzer.entries import Entry
from analyzer.library import ChangeSet, Library, Skill
from analyzer.nodes import number_value, string_value
from analyzer.program import Program
from analyzer.tree import Node
from psn_tools.agent.concepts.contracts import Contract, Parameter, Value, made_sound
from psn_tools.agent.concepts.operators import Issue, Known
from psn_tools.agent.method.state.search import Index
from psn_tools.agent.store.records import Cause, Standing, Version
from psn_tools.gate.gate import Gate


class Network:
    def __init__(self, gate: Gate, contracts: dict[str, Contract]) -> None:
        self.gate = gate
        self.contracts = contracts
        self.versions: list[Version] = []
        """The versions of the present iteration."""
        self._iteration = 0
        self._index: tuple[dict[str, str], Index] | None = None

    @property
    def program(self) -> Program:
        return self.gate.program

    @property
    def library(self) -> Library:
        return self.gate.library

    def begin(self, iteration: int) -> None:
        self._iteration, self.versions = iteration, []

    def contract(self, skill: str) -> Contract:
        """The skill's contract, or an empty one for a helper function."""
        return self.contracts.get(skill, Contract())

    def declare(self, skill: str, contract: Contract) -> None:
        self.contracts[skill] = made_sound(contract, _parameters(self.program.entries[skill]))

    def known(self, skills: Iterable[str]) -> tuple[Known, ...]:
        chosen = (self.library[name] for name in skills)
        return tuple(Known(s.name, s.description, self.contract(s.name), s.code) for s in chosen)

    def taken_names(self) -> tuple[str, ...]:
        """The skills' names, and undefined ones that old code calls: defining one changes it."""
        program = self.program
        used = (name for entry in program.entries.values() for name in entry.scopes.free)
        dangling = (name for name in used if program.lookup(name) is None)
        return tuple(dict.fromkeys((*self.library.skills, *dangling)))

    def similar(self, text: str, most: int) -> list[str]:
        """The skills most like a text, by name, effects and the first sentence of the
        description."""
        texts = {
            s.name: " ".join([s.name, s.purpose, *(n for e in s.contract.effects for n in e.names)])
            for s in self.known(self.library.skills)
        }
        if self._index is None or self._index[0] != texts:
            self._index = texts, Index(texts)
        return self._index[1].best(text, most)

    def annotate(self, skills: Iterable[Skill]) -> None:
        """Store new descriptions or counts of skills whose code stays as it is."""
        self.gate.accept(self.gate.judge(ChangeSet(tuple(skills))))

    def log(
        self, changes: ChangeSet, cause: Cause, reason: str, issues: Sequence[Issue] = ()
    ) -> None:
        """Put on record a change that the gate has accepted."""
        for skill in changes.put:
            version = (skill.code, skill.description, cause, reason, tuple(issues))
            self.versions.append(Version(skill.name, self._iteration, *version))
            if skill.name in self.library:
                self.declare(skill.name, self.contract(skill.name))
        for name in changes.remove:
            self.versions.append(Version(name, self._iteration, None, "", cause, reason))
            self.contracts.pop(name, None)

    def take_back(self, inverse: ChangeSet, cause: Cause, reason: str) -> bool:
        """Restore old code through the gate. Each skill keeps its counts of runs."""
        put = tuple(
            replace(self.library[s.name], code=s.code, description=s.description)
            if s.name in self.library
            else s
            for s in inverse.put
        )
        verdict = self.gate.judge(replace(inverse, put=put))
        if verdict.accepted:
            self.gate.accept(verdict)
            self.log(verdict.changes, cause, reason)
        return verdict.accepted

    def count_runs(self, outcomes: dict[str, bool]) -> None:
        skills = (self.library[name] for name in outcomes)
        self.annotate(
            replace(s, runs=s.runs + 1, successes=s.successes + outcomes[s.name]) for s in skills
        )

    def standings(self) -> dict[str, Standing]:
        callees = self.program.callees
        return {s.name: Standing(s.successes, s.runs, callees(s.name)) for s in self.library}


def _parameters(entry: Entry) -> tuple[Parameter, ...]:
    return tuple(Parameter(p.target.text, _literal(p.default)) for p in entry.parameters[1:])


def _literal(node: Node | None) -> Value:
    if node is None:
        return None
    if node.type in ("true", "false"):
        return node.type == "true"
    number = number_value(node)
    return string_value(node) if number is None else number
