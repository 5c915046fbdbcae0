"""Tells which variables hold the bot, where no value that flows into them says so.

The evidence is, in this order: a declared type; the members that are used; and, for a parameter,
the convention of calling it `bot`, or a call that passes it where the bot belongs.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from analyzer.hosts.profile import Host
from analyzer.hosts.types import Basic, Function, Instance, alternatives
from analyzer.nodes import outermost, parameters, property_name
from analyzer.scopes import Binding
from analyzer.tree import Node

if TYPE_CHECKING:
    from analyzer.entries import Entry
    from analyzer.program import Program

BOT = Instance("Bot")
_OF_AN_EMITTER = frozenset({"on", "once", "off", "emit", "removeListener", "removeAllListeners"})
_LIKELY_NAME = re.compile(r"b|_|\w*[bB]ot|bot(Instance|Ref|Object|\d+)")


def is_bot(program: Program, entry: Entry, binding: Binding) -> bool:
    known: dict[Binding, bool] = program.memo(is_bot, dict)
    if binding not in known:
        denied: list[Binding] = program.memo((is_bot, False), list)
        before = len(denied)
        known[binding] = False  # For functions that hand it to each other in a circle.
        known[binding] = "Bot" in program.host.types and _is_bot(program, entry, binding)
        if not known[binding]:
            denied.append(binding)
        while known[binding] and len(denied) > before:
            del known[denied.pop()]  # It may have been denied only for want of this answer.
    return known[binding]


def takes_bot(program: Program, entry: Entry, function: Node) -> bool:
    """Whether the first parameter of a function of the library is the bot."""
    first = next(iter(parameters(function)), None)
    binding = entry.scopes.binding(first.target) if first and not first.rest else None
    return binding is not None and is_bot(program, entry, binding)


def is_given_bot(program: Program, skill: Entry) -> bool:
    """Whether to pass the bot first when a skill is run. A script's host passes it unasked."""
    if skill.main is not None and takes_bot(program, skill, skill.main):
        return True
    name = next((parameter.name for parameter in skill.parameters), None)
    return not skill.is_module and (name is None or bool(_LIKELY_NAME.fullmatch(name)))


def is_tried(program: Program, skill: Entry) -> bool:
    """Whether to run it unasked. Of a module's exports, that is those that take the bot."""
    if skill.main is None:
        return bool(skill.source.problems)
    return not skill.is_module or is_given_bot(program, skill)


def wants_bot(signatures: Iterable[Function]) -> bool:
    """Whether the first parameter of a function of the host is the bot."""
    firsts = [each.parameters[:1] for each in signatures]
    return bool(firsts) and all(first and first[0].type == BOT for first in firsts)


def mentions_bot(code: Node) -> bool:
    """Whether any variable in this code is spelled `bot`."""
    names = (node for node in code.walk() if "identifier" in node.type and node.role != "property")
    return any(node.text == "bot" for node in names)


def is_used_as_bot(host: Host, name: str, uses: Iterable[Node]) -> bool:
    """Whether the members that are used show a variable or a field to be the bot.

    Under a name like `bot`, most must be the bot's. Under another, one must be the bot's alone.
    """
    own, foreign = _members(host, uses)
    if name.lower().endswith("bot") and len(own - _OF_AN_EMITTER) > len(foreign):
        return True
    return len(own) > 2 * len(foreign) and not own.isdisjoint(_distinctive(host))


def _is_bot(program: Program, entry: Entry, binding: Binding) -> bool:
    host, erased = program.host, entry.source.erased
    written = erased.declared.get(binding.declarations[0].start) if binding.declarations else None
    if written and written.name:
        return host.type_names.get(written.name) == BOT.name and not written.is_result
    uses = [use.node for use in binding.references]
    if binding.name == "bot" and binding.kind == "parameter":
        own, foreign = _members(host, uses)
        return not entry.is_module or len(foreign) <= max(len(own), 1)
    if is_used_as_bot(host, binding.name, uses):
        return True
    return binding.kind == "parameter" and any(
        _is_passed_as_bot(program, entry, use, binding) for use in uses
    )


def _is_passed_as_bot(program: Program, entry: Entry, use: Node, binding: Binding) -> bool:
    listed = use.parent
    if listed is None or listed.type != "arguments" or listed.children[0] is not use:
        return False
    callee = listed.parent.children[0] if listed.parent else use
    if callee.type != "identifier":
        return False
    is_likely = bool(_LIKELY_NAME.fullmatch(binding.name))
    if not is_likely and mentions_bot(binding.scope.node):
        return False
    # Under another name, it could as well be the first argument of a call that forgot the bot.
    given = listed.children
    if found := program.function(entry, callee):
        is_whole = len(given) == len(parameters(found[1]))
        return (is_likely or is_whole) and takes_bot(program, *found)
    primitive = program.host.primitives.get(callee.text)
    if primitive is None or not wants_bot(primitive.signatures):
        return False
    return is_likely or _is_aligned(given, primitive.signatures[0])


def _is_aligned(given: list[Node], signature: Function) -> bool:
    """Whether a call passes every argument, or passes a string second, where one belongs."""
    if len(given) == len(signature.parameters):
        return True
    wanted = (
        each for parameter in signature.parameters[1:2] for each in alternatives(parameter.type)
    )
    takes_text = any(isinstance(each, Basic) and each.kind == "string" for each in wanted)
    return takes_text and [each.type for each in given[1:2]] == ["string"]


def _members(host: Host, uses: Iterable[Node]) -> tuple[set[str], set[str]]:
    """The names of the members that are used: those that a bot has, and the others."""
    owners = (owner for owner in map(outermost, uses) if owner.role == "object")
    names = {name for owner in owners if owner.parent and (name := property_name(owner.parent))}
    own = {name for name in names if name in host.types["Bot"].members}
    return own, names - own


@cache
def _distinctive(host: Host) -> frozenset[str]:
    """The members that only a bot has. Plain words such as `sleep` and `time` are left out."""
    others = {name for key, shape in host.types.items() if key != "Bot" for name in shape.members}
    members = set(host.types["Bot"].members) - others - set(host.primitives)
    plain = {"dig", "equip", "pathfinder", "whisper"}
    return frozenset(name for name in members if name in plain or not name.islower())
