"""Loops that cannot end."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import LOOPS, enclosing_function, property_name, unwrap
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import either
from analyzer.tree import Node
from analyzer.values.atoms import Api, Items, kind_of, present, shape_of
from analyzer.values.consumers import is_assigned
from analyzer.values.control import JUMPS, is_endless, own_nodes
from analyzer.values.facts import Facts
from analyzer.values.reaching import writes_of

_PURE = frozenset(
    {
        *(
            "identifier",
            "number",
            "string",
            "string_fragment",
            "true",
            "false",
            "null",
            "undefined",
        ),
        *("parenthesized_expression", "binary_expression", "unary_expression"),
    }
)
_LIVE = ("Bot", "Entity", "Furnace")
"""What changes only as the game goes on."""


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """Nothing in a loop can change its condition.

    Usually a count was read once, before the loop. A loop that watches the game without any
    `await` is stuck too, as the game stands still meanwhile. So is a counter that steps away
    from its end. A loop that has another way out is a warning.

    Bad:
    ```js
    async function gatherSand(bot) {
      const held = bot.inventory.count(mcData.itemsByName.sand.id);
      while (held < 8) await mineBlock(bot, "sand", 1);
    }
    ```

    Good:
    ```js
    async function gatherSand(bot) {
      while (bot.inventory.count(mcData.itemsByName.sand.id) < 8) await mineBlock(bot, "sand", 1);
    }
    ```
    """
    for loop in facts.source.of_type("while_statement", "do_statement", "for_statement"):
        test = loop["condition"]
        if is_endless(loop):
            if not (_has_way_out(loop) or _is_in_try(loop) or _is_main_loop(facts, loop)):
                yield Report(test, "This loop never ends. Give it a condition, or a `break`.")
        elif _is_fixed(facts, loop, test):
            names = dict.fromkeys(f"`{n.text}`" for n in test.walk() if n.type == "identifier")
            if names:
                message = (
                    f"Nothing in this loop changes {either(names)}, so its condition is fixed."
                    " Update the variable in the loop, or read the state in the condition."
                )
                yield Report(unwrap(test), message, None, "warning" if _has_way_out(loop) else None)
        elif _runs_away(facts, loop, test):
            yield Report(loop["increment"], "This steps away from the loop's end. Turn it round.")
        elif _spins(facts, loop, test):
            message = (
                "This loop never awaits, so the game stands still and its condition cannot change."
                " Await an action or `bot.waitForTicks(1)` in it."
            )
            yield Report(unwrap(test), message)


def _runs_away(facts: Facts, loop: Node, test: Node) -> bool:
    """Whether a counter moves away from its bound, as in `for (let i = 0; i < 5; i--)`."""
    step = loop.field("increment")
    if step is None or step.type != "update_expression" or test.type != "binary_expression":
        return False
    counter = facts.entry.scopes.binding(step.children[0])
    if counter is None or counter is not facts.entry.scopes.binding(test["left"]):
        return False
    is_away = (test.tokens[0][0], step.tokens[0]) in (("<", "--"), (">", "++"))
    is_bound_fixed = test["right"].type == "number"
    return is_away and is_bound_fixed and len(writes_of(counter)) == 2 and not _has_way_out(loop)


def _has_way_out(loop: Node) -> bool:
    return any(_leaves(node, loop) for node in own_nodes(loop))


def _leaves(node: Node, loop: Node) -> bool:
    if node.type in ("return_statement", "throw_statement", "yield_expression"):
        return True
    if node.type not in JUMPS or node.children:
        return node.type in JUMPS
    target = next(a for a in node.ancestors() if a.type in LOOPS or a.type == "switch_statement")
    return node.type == "break_statement" and target is loop


def _is_main_loop(facts: Facts, loop: Node) -> bool:
    """Whether a loop is a module's, and lets the game run, and so may go on for ever."""
    return facts.entry.is_module and any("await" in node.tokens for node in own_nodes(loop))


def _is_in_try(loop: Node) -> bool:
    """Whether a `try` is around the loop, which may then be meant to run until a throw."""
    return any(ancestor.type == "try_statement" for ancestor in loop.ancestors())


def _is_fixed(facts: Facts, loop: Node, test: Node) -> bool:
    for node in test.walk():
        if node.type == "identifier":
            if not _stays(facts, node, loop):
                return False
        elif node.type not in _PURE and not _is_length(facts, node, loop):
            return False
    return True


def _is_length(facts: Facts, node: Node, loop: Node) -> bool:
    """Whether the node is the length of a list from the host that the loop only reads."""
    access = node.parent if node.type == "property_identifier" else node
    if access is None or property_name(access) != "length":
        return False
    binding, atoms = facts.inference.binding(access["object"]), facts.value(access["object"])
    if binding is None or not all(isinstance(a, Items) and a.origin is None for a in atoms):
        return False
    parents = (use.node.parent for use in binding.references)
    return all(p and not is_assigned(p) and _only_reads(p) for p in parents)


def _only_reads(access: Node) -> bool:
    return access.type == "subscript_expression" or property_name(access) == "length"


def _stays(facts: Facts, name: Node, loop: Node) -> bool:
    """Neither the loop assigns the variable, nor a function that may run meanwhile."""
    binding, home = facts.entry.scopes.binding(name), enclosing_function(loop)
    if binding is None or binding.scope.kind == "entry":
        return binding is not None and binding.kind == "const"
    if binding.scope.function.node is not home:
        return not binding.reassigned
    start = loop.field("initializer")
    writes = (write for write in writes_of(binding) if not (start and start.contains(write)))
    return not any(loop.contains(each) or enclosing_function(each) is not home for each in writes)


def _spins(facts: Facts, loop: Node, test: Node) -> bool:
    """The condition reads only the game, and the loop neither waits nor changes anything."""
    names = [node for node in test.walk() if node.type == "identifier"]
    if not any(shape_of(atom) in _LIVE for name in names for atom in facts.value(name)):
        return False
    if _has_way_out(loop) or not all(_is_steady(facts, name, loop) for name in names):
        return False
    for node in loop.walk():
        if "await" in node.tokens or (node.children and is_assigned(node)):
            return False
        if node.type == "call_expression" and not _is_harmless(facts, node):
            return False
    return True


def _is_steady(facts: Facts, name: Node, loop: Node) -> bool:
    atoms = present(facts.value(name))
    if all(shape_of(atom) in ("Bot", "McData") for atom in atoms):
        return True
    return _stays(facts, name, loop) and all(
        kind_of(a) in ("number", "string") or shape_of(a) in (*_LIVE, "Block") for a in atoms
    )


def _is_harmless(facts: Facts, node: Node) -> bool:
    """Whether a call only asks the game, chats, or starts an action that cannot proceed."""
    call = facts.calls.get(node)
    if call is None or not isinstance(call.target, Api):
        return False
    is_sent = call.effect == "talks" or call.verb in ("attacks", "uses", "moves")
    return is_sent or all(kind_of(atom) != "void" for atom in facts.value(node))
