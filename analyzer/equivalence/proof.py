"""Whether two versions of a skill are proved to behave alike."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from analyzer.entries import Entry
from analyzer.equivalence.lockstep import Lockstep, Versions
from analyzer.equivalence.names import (
    LibraryFunction,
    Meaning,
    Variable,
    host_global,
    load_time_code,
    meaning,
    outer_names,
)
from analyzer.equivalence.oddities import check_entry, passes_the_bot
from analyzer.equivalence.overlap import reaches_overlap
from analyzer.equivalence.stretch import Callee
from analyzer.equivalence.values import Symbol, Term, UnknownError, Value
from analyzer.nodes import is_async, parameters
from analyzer.program import Program
from analyzer.tree import Node

_Pair = tuple[Node, Entry, Node, Entry, bool, bool]
_MOST_VISITS, _MOST_VISITS_IN_CALLEES = 20_000, 200
_RUNS_CODE = ("call_expression", "new_expression")


@dataclass(frozen=True)
class Proof:
    proved: bool
    """False means unknown. It never means that the versions differ."""
    reason: str = ""
    """Why it is unknown."""


class Prover:
    """Proves skills of two versions of a library alike. The functions that they share, once."""

    def __init__(self, old: Program, new: Program) -> None:
        self._versions = Versions(old, new, self._doubt_about)
        self._doubts: dict[_Pair, str] = {}
        """Why each pair is unproved.

        Empty if it is proved, or being proved: recursion assumes it.
        """
        self._has_bot = True
        """Whether a parameter named `bot` holds the bot, under the skill that is being proved."""

    def prove(self, skill: str) -> Proof:
        """Proves that the skill does the same for any arguments and in any world, if it can."""
        try:
            reason = self._doubt_about_skill(skill)
        except UnknownError as error:
            reason = str(error)
        except RecursionError:
            reason = "the calls are nested too deeply for a proof"
        return Proof(not reason, reason)

    def _doubt_about_skill(self, skill: str) -> str:
        old, new = self._versions.old, self._versions.new
        if old.library.host != new.library.host:
            return "the versions have different hosts"
        if any(side.skills[skill].is_module for side in (old, new)):
            return "only scripts are proved, and this is a module"
        mains = _main(old, skill), _main(new, skill)
        if old.library[skill].code != new.library[skill].code:
            for main in mains:
                if main.entry.name != skill:
                    return f"{main.entry.name} declares the function of {skill} again"
        needed = {*old.dependencies([skill]), *new.dependencies([skill])}
        loaded = _loaded(old, needed), _loaded(new, needed)
        self._check_loading(*loaded)
        sides = zip((old, new), loaded, strict=True)
        self._has_bot = all(passes_the_bot(side, e) for side, entries in sides for e in entries)
        at_load = ((entry, node) for entry in loaded[0] for node in load_time_code(entry))
        alone = not any(reaches_overlap(old, *each) for each in at_load)
        return self._doubt_about(*mains, alone)

    def _doubt_about(self, old: LibraryFunction, new: LibraryFunction, alone: bool) -> str:
        """Why two functions may differ, if they may. `alone` matters only to an async one."""
        if old.is_supplied != new.is_supplied:
            return f"the host supplies the bot to `{old.name}` in one version only"
        alone = alone and is_async(old.function)
        functions = old.function, old.entry, new.function, new.entry, self._has_bot
        if self._doubts.get((*functions, False)) == "":
            return ""  # What holds beside other work holds alone too.
        pair = *functions, alone
        if pair not in self._doubts:
            earlier = len(self._doubts)
            self._doubts[pair] = ""
            try:
                self._check(old, new, alone)
            except (UnknownError, RecursionError) as error:
                # What was proved meanwhile may rest on this pair.
                for each in list(self._doubts)[earlier:]:
                    if not self._doubts[each]:
                        del self._doubts[each]
                self._doubts[pair] = str(error)
        return self._doubts[pair]

    def _check_loading(self, old: list[Entry], new: list[Entry]) -> None:
        """The code outside functions must be the same, and must run none of the library's."""
        before, now = ([(e, s) for e in side for s in load_time_code(e)] for side in (old, new))
        if [(e.name, s.text) for e, s in before] != [(e.name, s.text) for e, s in now]:
            raise UnknownError("the code that runs when the library is loaded has changed")
        calls = any(n.type in _RUNS_CODE for _, statement in before for n in statement.walk())
        for places in zip(before, now, strict=True):
            for one, other in self._meanings(*places):
                is_hoisted = all(map(_is_hoisted_function, (one, other))) and not calls
                is_plain = isinstance(one, Variable | Term) or is_hoisted
                if not is_plain or not self._mean_the_same(one, other, False):
                    raise UnknownError("the library uses its own names while it is being loaded")

    def _check(self, old: LibraryFunction, new: LibraryFunction, alone: bool) -> None:
        if old.function.text == new.function.text:
            meanings = self._meanings((old.entry, old.function), (new.entry, new.function))
            stays_alone = alone and not reaches_overlap(self._versions.old, old.entry, old.function)
            stays_alone &= not reaches_overlap(self._versions.new, new.entry, new.function)
            if all(self._mean_the_same(*each, stays_alone) for each in meanings):
                return
        callees = Callee(old.function, old.entry), Callee(new.function, new.entry)
        first = self._first_argument(old, new)
        try:
            Lockstep(self._versions, _MOST_VISITS).check(*callees, first, alone=alone)
        except UnknownError as error:
            try:
                thorough = Lockstep(self._versions, _MOST_VISITS_IN_CALLEES, follows_all=True)
                thorough.check(*callees, first, alone=alone)
            except UnknownError:
                raise error from None

    def _first_argument(self, old: LibraryFunction, new: LibraryFunction) -> list[Value]:
        """Hosts tell by the first parameter's name whether to pass the bot."""
        names = {next((p.name for p in parameters(each.function)), None) for each in (old, new)}
        if len(names) > 1:
            raise UnknownError("the first parameter has changed")
        program = self._versions.old
        if names != {"bot"} or not self._has_bot or "bot" not in program.host.globals:
            return []
        bot = host_global(program, "bot")
        return [bot if program.host.supplies_bot else Symbol(bot.about)]

    def _meanings(
        self, old: tuple[Entry, Node], new: tuple[Entry, Node]
    ) -> Iterable[tuple[Meaning, Meaning]]:
        """The meanings of the outer names in two pieces of code that read the same."""
        for one, other in zip(outer_names(*old), outer_names(*new), strict=True):
            yield (
                meaning(self._versions.old, old[0], one),
                meaning(self._versions.new, new[0], other),
            )

    def _mean_the_same(self, old: Meaning, new: Meaning, alone: bool) -> bool:
        if isinstance(old, LibraryFunction) and isinstance(new, LibraryFunction):
            return old.name == new.name and not self._doubt_about(old, new, alone)
        return old == new


def _main(program: Program, skill: str) -> LibraryFunction:
    entry = program.skills.get(skill)
    if entry and entry.is_module:
        raise UnknownError("the validator does not follow the skills of a module")
    binding = entry.main_binding if entry else None
    found = meaning(program, entry, binding.declarations[-1]) if entry and binding else None
    if not isinstance(found, LibraryFunction):
        raise UnknownError(f"{skill} is not a fixed function in both versions")
    return found


def _loaded(program: Program, names: set[str]) -> list[Entry]:
    present = program.dependencies(name for name in names if name in program.entries)
    entries = [*(program.entries[name] for name in present), *program.helpers]
    for entry in entries:
        check_entry(program, entry)
    return entries


def _is_hoisted_function(found: Meaning) -> bool:
    return isinstance(found, LibraryFunction) and found.function.type == "function_declaration"
