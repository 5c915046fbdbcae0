"""Values that are known by a declared type or by their use: `bot: Bot`, `x as any`, `this.bot`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from analyzer.bots import BOT, is_used_as_bot
from analyzer.hosts.types import Function, Instance
from analyzer.nodes import FUNCTIONS, key_name, parameters
from analyzer.tree import Node, Written
from analyzer.values.atoms import UNKNOWN, Api, Closure, Hosted, Nothing, Unknown, Value, shape_of

if TYPE_CHECKING:
    from analyzer.values.frames import Frame

THE_BOT: Value = (Hosted(BOT),)


def is_unknown(value: Value) -> bool:
    """Nothing is known of it, but perhaps that it starts out empty."""
    kinds = {type(atom) for atom in value}
    return Unknown in kinds and kinds <= {Unknown, Nothing}


def typed(frame: Frame, name: Node) -> Value | None:
    """The value of what is declared with one of the host's types, or with `any`."""
    written = name.source.erased.declared.get(name.start)
    return _of_written(frame, written, name.text) if written else None


def cast(frame: Frame, node: Node, value: Value) -> Value:
    """After `x as T` or `x!`. The author knows better, so the inferred value is given up."""
    erased, span = node.source.erased, (node.start, node.end)
    if written := erased.casts.get(span):
        return _of_written(frame, written, node.text) or UNKNOWN
    if span in erased.present:
        return tuple(atom for atom in value if not isinstance(atom, Nothing)) or UNKNOWN
    return value


def _of_written(frame: Frame, written: Written, name: str) -> Value | None:
    shape = frame.host.type_names.get(written.name)
    if shape and written.is_result:
        return (Api(name, (Function((), Instance(shape)),)),)
    if shape:
        return (Hosted(Instance(shape)),)
    return UNKNOWN if written.name in ("any", "unknown") else None


def is_path(access: Node) -> bool:
    """Whether a node is a member of `this` or of a variable, or a member of such a member."""
    owner = access.children[0]
    owner = owner.children[0] if owner.type == "member_expression" else owner
    return owner.type in ("this", "identifier")


def held(frame: Frame, access: Node) -> Value:
    """A member of an object of which nothing is known, such as `this.bot` or `agent.bot`."""
    if "Bot" not in frame.host.types or not is_path(access):
        return UNKNOWN
    home = _class_of(access) if access.children[0].type == "this" else None
    path = access.text.replace("?.", ".")
    base = frame.inference.base
    return base.remember((home or access.source, path), partial(_held, base, access, home, path))


def _held(frame: Frame, access: Node, home: Node | None, path: str) -> Value:
    root, name = home or access.source.root, access.children[-1].text
    uses = [each for each in frame.inference.accesses(root.source)[path] if root.contains(each)]
    holders = (use.parent for use in uses if use.role == "left" and use.parent)
    writes = [each["right"] for each in holders if each.type == "assignment_expression"]
    for member in home["body"].children if home else ():
        key = member.field("name") or member.field("property")
        if key is None or key_name(key) != name:
            continue
        if member.type == "method_definition":
            is_fixed = not writes and {"get", "set", "static"}.isdisjoint(member.tokens)
            return (Closure(member),) if is_fixed else UNKNOWN
        if declared := typed(frame, key):
            return declared
        writes += filter(None, [member.field("value")])
    if home and (declared := _parameter_property(frame, home, name)):
        return declared
    values = [atom for each in writes for atom in frame.value(each)] if home else []
    if any(shape_of(atom) == "Bot" for atom in values) or is_used_as_bot(frame.host, name, uses):
        return THE_BOT
    return UNKNOWN


def _parameter_property(frame: Frame, home: Node, name: str) -> Value | None:
    """The value of a field that TypeScript declares as in `constructor(private bot: Bot)`."""
    for member in home["body"].children if home.source.erased.implied else ():
        if member.type == "method_definition" and member["name"].text == "constructor":
            named = (each.target for each in parameters(member) if each.name == name)
            return next((typed(frame, each) for each in named), None)
    return None


def _class_of(node: Node) -> Node | None:
    """The class whose instance `this` is."""
    for each in node.ancestors():
        if each.type == "class_body":
            return each.parent
        is_method = each.parent is not None and each.parent.type == "class_body"
        if each.type in FUNCTIONS and each.type != "arrow_function" and not is_method:
            return None
    return None
