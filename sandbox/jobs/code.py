"""What a skill's code shows before it runs: its calls of the host, what it says, its arguments."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from copy import copy
from functools import cached_property
from typing import Any

from analyzer.hosts.builtins import BUILTINS
from analyzer.hosts.types import Verb
from analyzer.nodes import fragment_value, is_async, number_value, string_value, unwrap
from analyzer.program import Program
from analyzer.tree import Node
from analyzer.values.calls import Call
from analyzer.values.facts import Facts
from sandbox.games import Game
from sandbox.link import running_entry
from sandbox.search.arguments import POINTS, Slot, likeliest
from sandbox.search.cases import CaseSpace

FETCHING: tuple[Verb, ...] = ("mines", "crafts", "smelts", "kills", "takes", "fishes")
STANDING_STILL: tuple[Verb, ...] = ("equips", "looks", "waits", "stops")
USES_A_CHEST: tuple[Verb, ...] = ("stores", "takes", "opens")
_AMOUNT = re.compile(
    r"(target|wanted|desired|required|needed|total)?(count|amount|total|quantity|qty|num|number)"
    r"|n|needed|required|wanted|howmany"
)


class SkillCode:
    def __init__(
        self, game: Game, program: Program, skill: str, args: tuple[Any, ...] | None = None
    ) -> None:
        """Without `args`, those that have no default are guessed."""
        self.program, self.skill = program, skill
        self.stored = program.skills[skill].skill
        is_body = self.stored.form == "body"
        self.name = skill if is_body else program.skills[skill].main_name or skill
        self.entry = running_entry(program, skill)
        """The one whose code runs. In one scope, a later entry may declare the function again."""
        self.space = CaseSpace(game, program, skill)
        self.args = self.space.arguments.starts()[-1] if args is None else args
        self.has_guessed_arguments = not all(
            is_amount(slot) or self._is_a_chest(slot)
            for slot in self.space.arguments.slots[: len(self.args)]
        )
        """Any amount will do, and any place for a chest. Other guesses may not suit the skill."""
        if args is None and (by_its_host := self._as_its_host_calls_it()) is not None:
            self.args, self.has_guessed_arguments = by_its_host, False

    def given(self, args: tuple[Any, ...]) -> SkillCode:
        """The same code, with arguments that are taken to be right."""
        code = copy(self)
        code.args, code.has_guessed_arguments = args, False
        return code

    def _is_a_chest(self, slot: Slot) -> bool:
        """Whether a parameter only tells the host where a chest is, so that one is put there."""
        roles = ((call, call.role) for call in self.own_calls if call.verb in USES_A_CHEST)
        places = [call.given(role.where) for call, role in roles if role]
        return likeliest(slot) in POINTS and bool(slot.uses) and all(u in places for u in slot.uses)

    def _as_its_host_calls_it(self) -> tuple[Any, ...] | None:
        """A skill that asks for the host's globals, and that no other calls, gets the bot alone."""
        entry, host = self.entry, self.program.host
        if entry.is_module or host.supplies_bot or self.program.callers(entry.name):
            return None
        names = [each.name for each in entry.parameters if each.default is None]
        if not (entry.main and is_async(entry.main) and names[1:]):
            return None
        if "bot" in names[1:]:
            return ({"$global": "bot"},)
        are_global = (name in host.globals and name not in BUILTINS for name in names[1:])
        return () if all(are_global) else None

    @cached_property
    def own_calls(self) -> list[Call]:
        """Of a module, only those in the skill's function."""
        calls = Facts.of(self.program, self.entry).calls.values()
        main = self.entry.main if self.entry.is_module else None
        inside = (call for call in calls if main is None or main.contains(call.node))
        return sorted(inside, key=lambda call: call.node.start)

    @cached_property
    def all_calls(self) -> list[Call]:
        """With those of the skills that it uses."""
        used = (self.program.entries[name] for name in self.program.dependencies([self.entry.name]))
        used = (each for each in used if self.entry.is_module or not each.is_module)
        return [call for entry in used for call in Facts.of(self.program, entry).calls.values()]

    @property
    def fetches(self) -> bool:
        return any(call.verb in (*FETCHING, "uses", "opens") for call in self.all_calls)

    @property
    def only_looks(self) -> bool:
        effects = {call.effect for call in self.all_calls}
        return "reads" in effects and "acts" not in effects

    def can_only(self, verbs: Collection[Verb]) -> bool:
        """Whether each call that acts has one of these roles, and each awaited call is known."""
        known = {call.node for call in self.all_calls}
        entries = (self.program.entries[n] for n in self.program.dependencies([self.entry.name]))
        awaits = (node for entry in entries for node in entry.source.of_type("await_expression"))
        acting = (call for call in self.all_calls if call.effect == "acts")
        is_known = all(unwrap(node.children[0]) in known for node in awaits)
        return is_known and all(call.verb in verbs for call in acting)

    @property
    def reads_a_height(self) -> bool:
        """Whether the code takes a `y` for more than to pass it on, as to a goal."""
        entries = (self.program.entries[n] for n in self.program.dependencies([self.entry.name]))
        kinds = "property_identifier", "shorthand_property_identifier_pattern"
        reads = (n.parent for e in entries for n in e.source.of_type(*kinds) if n.text == "y")
        return any(read and read.parent and read.parent.type != "arguments" for read in reads)

    def amount(self) -> int:
        """What its parameter for the amount is when it runs, or 0 if it has none."""
        for place, slot in enumerate(self.space.arguments.slots):
            value = self.args[place] if place < len(self.args) else likeliest(slot)
            if is_amount(slot) and type(value) is int:
                return max(value, 0)
        return 0

    def literal_steps(self) -> Iterator[tuple[Call, str, int]]:
        """The calls whose thing is written out, each with that and with its count, or else 0."""
        for call in self.own_calls:
            thing = call.given(call.role.thing) if call.role else None
            if call.role and thing and (name := string_value(unwrap(thing))):
                count = call.given(call.role.count)
                number = number_value(unwrap(count)) if count else None
                yield call, name, number if isinstance(number, int) else 0

    def announcements(self) -> list[str]:
        """What its main function says, the last first. A part that is computed reads `some`."""
        main = self.entry.main
        talks = (
            c for c in self.own_calls if c.effect == "talks" and main and main.contains(c.node)
        )
        return [_text(unwrap(c.arguments[-1])) for c in talks if c.arguments][::-1]


def is_amount(slot: Slot) -> bool:
    """Whether a parameter says how many. `target` does so only if it is known to be a number."""
    if slot.names == ("target",):
        return type(likeliest(slot)) is int
    return len(slot.names) == 1 and bool(_AMOUNT.fullmatch(slot.names[0].lower()))


def _text(node: Node) -> str:
    if node.type != "template_string":
        return string_value(node) or ""
    parts = node.children
    return "".join(
        " some " if p.type == "template_substitution" else fragment_value(p) for p in parts
    )
