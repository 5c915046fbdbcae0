"""What a proof takes from the host's profile: types, constants, and which calls only read."""

from __future__ import annotations

from collections.abc import Sequence

from analyzer.equivalence.values import (
    ANYTHING,
    Constant,
    Term,
    Value,
    is_primitive,
    string,
)
from analyzer.hosts.profile import Host
from analyzer.hosts.types import ANY, ArrayOf, Basic, Declaration, Instance, TableOf, alternatives

_MODULE, _EXPORT = "module", "export"


def member_of(host: Host, owner: Value, key: Value) -> Declaration:
    """What reading a member gives, if it does not throw."""
    options = [each for each in alternatives(owner.about.type) if each != Basic("null")]
    if owner.about.signatures:
        options = [each for each in options if isinstance(each, Instance)]
    match options, key:
        case [Instance(name=shape)], Constant("string", name):
            return host.member(shape, name) or ANYTHING
        case [TableOf(value=Instance() as value)], _:
            return Declaration("", value)
    return ANYTHING


def is_steady(member: Declaration) -> bool:
    """A list, or a member of unknown type, may come from a getter that makes it anew."""
    return not any(each == ANY or isinstance(each, ArrayOf) for each in alternatives(member.type))


def constant_member(host: Host, owner: Value, key: Value) -> Term | None:
    """What a module exports, or a constant of the bot. Reading either cannot fail."""
    member = member_of(host, owner, key)
    is_export = isinstance(owner, Term) and owner.operator in (_MODULE, _EXPORT)
    if is_export and member is not ANYTHING:
        return Term(_EXPORT, (owner, key), member)
    term = Term("constant", (owner, key), member)
    is_bot = "bot" in host.globals and owner.about == host.globals["bot"]
    return term if is_bot and member.effect == "pure" and is_primitive(term) else None


def loaded(host: Host, callee: Value, given: Sequence[Value]) -> Term | None:
    """A known module, or the game's data. Loading either again gives the same object."""
    if not isinstance(callee, Term) or len(given) != 1:
        return None
    (argument,) = given
    if callee.about.verb == "loads":
        name = argument.text if isinstance(argument, Constant) else ""
        return Term(_MODULE, (string(name),), host.modules[name]) if name in host.modules else None
    is_version = isinstance(argument, Term) and argument.operator == "constant"
    if callee.operator == _MODULE and is_version and _gives_game_data(host, callee):
        return Term("game data", (callee, argument), result_of(callee))
    return None


def result_of(callee: Value) -> Declaration:
    results = {each.result for each in callee.about.signatures}
    return Declaration("", results.pop()) if len(results) == 1 else ANYTHING


def only_reads(callee: Value) -> bool:
    return bool(callee.about.signatures) and callee.about.effect in ("pure", "reads")


def builds_from_numbers(callee: Value, given: Sequence[Value]) -> bool:
    """Whether a call builds an object from numbers, as `new Vec3(1, 0, 1)` does, and so cannot
    fail."""
    signatures = callee.about.signatures
    is_pure = isinstance(callee, Term) and callee.about.effect == "pure" and len(signatures) == 1
    return (
        is_pure
        and signatures[0].constructs
        and all(each.type == Basic("number") for each in signatures[0].parameters)
        and all(map(is_primitive, given))
    )


def _gives_game_data(host: Host, module: Term) -> bool:
    result = result_of(module).type
    constants = (each.type for each in host.globals.values() if each.effect == "pure")
    return module.about.effect == "pure" and result in constants
