"""The expressions from which a value comes, and the plain numbers and vectors among them."""

from __future__ import annotations

from analyzer.hosts.mineflayer.demands import IN_PLACE
from analyzer.nodes import arguments, operator, property_name, unwrap
from analyzer.tree import Node
from analyzer.values.atoms import Closure, Hosted, Items, number_of, present, shape_of
from analyzer.values.consumers import is_assigned
from analyzer.values.control import own_nodes
from analyzer.values.facts import Facts, once
from analyzer.values.reaching import reaching

Vector = tuple[float, float, float]

MAX_HOPS = 8
_MAX_SOURCES = 16
_LARGEST = 2**53
_NAMES = ("identifier", "shorthand_property_identifier")
_PASSING_ON = frozenset(
    {
        *(*_NAMES, "null", "undefined", "parenthesized_expression", "await_expression"),
        *("ternary_expression", "binary_expression", "subscript_expression", "call_expression"),
    }
)


@once
def sources(facts: Facts, node: Node) -> list[Node]:
    """Looks through variables, `await`, alternatives and the callback of a search.

    An element of a list comes from where the list does. Null and undefined are left out.
    """
    if node.type not in _PASSING_ON:
        return [node]
    found, frontier = [], [node]
    for _ in range(MAX_HOPS):
        onward = []
        for each in map(unwrap, frontier):
            before = _one_hop(facts, each)
            found += [each] if before is None else []
            onward += before or []
        frontier = list(dict.fromkeys(onward))
        if not frontier or len(frontier) > _MAX_SOURCES:
            break
    return list(dict.fromkeys(found + frontier))


def source(facts: Facts, node: Node | None) -> Node | None:
    """The one expression from which the value comes, if there is just one."""
    found = sources(facts, node) if node else []
    return found[0] if len(found) == 1 else None


def _one_hop(facts: Facts, node: Node) -> list[Node] | None:
    match node.type:
        case "null" | "undefined":
            return []
        case "await_expression":
            return node.children
        case "ternary_expression":
            return node.children[1:]
        case "binary_expression" if operator(node) in ("||", "??", "&&"):
            return node.children[operator(node) == "&&" :]
        case "subscript_expression":
            is_list = all(isinstance(atom, Items) for atom in present(facts.value(node["object"])))
            return [node["object"]] if is_list and property_name(node) is None else None
        case "call_expression" if (call := facts.calls.get(node)) and call.role:
            return results(facts, call.given(call.role.until))
    return _assigned(facts, node) if node.type in _NAMES else None


def _assigned(facts: Facts, name: Node) -> list[Node] | None:
    binding = facts.entry.scopes.binding(name)
    if binding is None or not binding.declarations:
        return None
    if binding.reassigned and binding.scope.kind == "entry":
        return None
    owners = (use.node for use in binding.references if use.node.role == "object")
    if any(owner.start < name.start and _alters(owner) for owner in owners):
        return None
    writes = reaching(facts.control, binding, name) if binding.reassigned else binding.declarations
    found = []
    for write in writes:
        target = write.parent if write.parent and write.parent.type == "array_pattern" else write
        holder = target.parent
        if holder and holder.type in ("variable_declarator", "assignment_expression"):
            found += holder.children[1:]
        elif holder and holder.type == "for_in_statement" and "of" in holder.tokens:
            found.append(holder["right"])
        else:
            return None
    return found


def _alters(name: Node) -> bool:
    """After `spot.y += 1` or `list.push(x)`, a variable no longer holds what it was given."""
    access = name.parent if name.role == "object" else None
    if access is None:
        return False
    method = property_name(access) if access.role == "function" else None
    return is_assigned(access) or method in IN_PLACE or method in ("push", "unshift")


def function_of(facts: Facts, node: Node | None) -> Node | None:
    """The function of this entry that an expression stands for."""
    match facts.value(node) if node else ():
        case (Closure(function),) if function.source is facts.source:
            return function
    return None


def results(facts: Facts, callback: Node | None) -> list[Node] | None:
    """The expressions that a callback returns, but for a plain `false`."""
    function = function_of(facts, callback)
    if function is None:
        return None
    body = function["body"]
    if body.type != "statement_block":
        return [body]
    exits = (node for node in own_nodes(body) if node.type == "return_statement")
    return [each for node in exits for each in node.children if each.type != "false"]


def number(facts: Facts, node: Node | None) -> float | None:
    """The value of an expression that is always the same number."""
    value = facts.value(node) if node else ()
    found = number_of(value[0]) if len(value) == 1 else None
    return found if found is not None and abs(found) < _LARGEST else None


def vector(facts: Facts, node: Node) -> Vector | None:
    """The components of a vector that is always the same."""
    match facts.value(node):
        case (Hosted(parts=((x,), (y,), (z,))),):
            return _complete([number_of(x), number_of(y), number_of(z)])
    return None


def _complete(parts: list[float | None]) -> Vector | None:
    known = [part for part in parts if part is not None and abs(part) < _LARGEST]
    return (known[0], known[1], known[2]) if len(known) == len(parts) == 3 else None


def is_own_position(facts: Facts, node: Node) -> bool:
    """Whether a node is `bot.entity.position`, the very object that the physics reads."""
    owner = source(facts, node["object"]) if property_name(node) == "position" else None
    if owner is not None and property_name(owner) == "entity":
        owner = owner["object"]
    return owner is not None and is_of_shape(facts, owner, "Bot")


def is_position(facts: Facts, node: Node) -> bool:
    """The `position` of something, perhaps moved a little, and so no direction."""
    made = source(facts, node)
    for _ in range(MAX_HOPS):
        if made is None or made.type != "call_expression":
            break
        is_moved = property_name(made["function"]) in ("offset", "plus", "floored", "clone")
        made = source(facts, made["function"]["object"]) if is_moved else None
    return bool(made and property_name(made) == "position" and is_of_shape(facts, made, "Vec3"))


def is_of_shape(facts: Facts, node: Node, *shapes: str) -> bool:
    atoms = present(facts.value(node))
    return bool(atoms) and all(shape_of(atom) in shapes for atom in atoms)


def offset_from_bot(facts: Facts, node: Node) -> Vector | None:
    """How far a position is from where the bot stood when it was worked out."""
    x = y = z = 0.0
    for _ in range(MAX_HOPS):
        made = source(facts, node)
        if made is None or made.type != "call_expression":
            return (x, y, z) if made and is_own_position(facts, made) else None
        shift = _shift(facts, property_name(made["function"]), arguments(made))
        if shift is None:
            return None
        x, y, z, node = x + shift[0], y + shift[1], z + shift[2], made["function"]["object"]
    return None


def block_offset(facts: Facts, block: Node) -> Vector | None:
    """The same for a Block that was looked up by its position."""
    made = source(facts, block)
    lookup = facts.calls.get(made) if made else None
    spot = lookup.argument(0) if lookup and lookup.name == "bot.blockAt" else None
    return offset_from_bot(facts, spot) if spot else None


def _shift(facts: Facts, method: str | None, given: list[Node]) -> Vector | None:
    if method == "offset":
        return _complete([number(facts, each) for each in given])
    if method == "plus" and given:
        return vector(facts, given[0])
    return (0, 0, 0) if method in ("floored", "clone") else None
