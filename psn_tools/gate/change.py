"""A change that the gate is judging, and the skills that it affects."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from analyzer.entries import Entry
from analyzer.library import ChangeSet
from analyzer.modules.reach import code_in_reach
from analyzer.program import Program


@dataclass(frozen=True)
class Change:
    old: Program
    changes: ChangeSet

    @cached_property
    def new(self) -> Program:
        return self.old.updated(self.changes)

    @cached_property
    def edited(self) -> tuple[Entry, ...]:
        """The entries with new code. A new description or new statistics need no check."""
        before = self.old.library.skills
        return tuple(
            self.new.entries[skill.name]
            for skill in self.changes.put
            if skill.name not in before or before[skill.name].code != skill.code
        )

    @cached_property
    def callers(self) -> tuple[str, ...]:
        """The unedited skills that use a name which the change declares or takes away."""
        touched = [*(entry.name for entry in self.edited), *self.changes.remove]
        names = {
            name
            for program in (self.old, self.new)
            for skill in touched
            if skill in program.entries
            for name in program.exports(program.entries[skill])
        }
        users = {user for name in names for user in self.new.mentioners(name)}
        modules = (entry for entry in self.edited if entry.is_module)
        users.update(user for module in modules for user in self.new.callers(module.name))
        return self.new.in_order(users.difference(touched))

    @cached_property
    def affected(self) -> tuple[str, ...]:
        """Every skill that may behave differently: the edited ones and all above them."""
        return self.new.dependents([*(entry.name for entry in self.edited), *self.callers])

    def may_differ(self, skill: str) -> bool:
        """Whether a skill may behave differently.

        A module's function must reach changed code for that.
        """
        old, new = self.old.skills.get(skill), self.new.skills[skill]
        if old is None or not new.is_module:
            return True
        return code_in_reach(self.old, old) != code_in_reach(self.new, new)

    def existed(self, skill: str) -> bool:
        """Whether there is an old version that can be run."""
        return skill in self.old.skills and self.old.skills[skill].main is not None
