"""Ways out of the game and into the process."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import FUNCTIONS, outermost, property_name, unwrap
from analyzer.program import Definition
from analyzer.rules.rule import Report, rule
from analyzer.tree import Node
from analyzer.values.atoms import Unknown, kind_of
from analyzer.values.consumers import consumer
from analyzer.values.facts import Facts

ESCAPES = {
    "eval": "runs text as code",
    "Function": "runs text as code",
    "process": "reaches the process that runs the bot",
    "fs": "reaches the files of the machine",
    "child_process": "starts programs",
    "fetch": "reaches the network",
}
_GLOBAL_OBJECTS = ("globalThis", "global")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A skill uses `eval`, `Function`, `process`, `fs` or `fetch`.

    No task in the game needs them, and code that is made at run time cannot be checked. This rule
    catches a model's mistakes; it is no defence against code that sets out to hide.

    Bad:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 4);
      process.exit(0);
    }
    ```

    Good:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 4);
    }
    ```
    """
    for name, uses in facts.entry.scopes.free.items():
        if name in ESCAPES and not isinstance(facts.program.lookup(name, facts.entry), Definition):
            yield from (_report(use.node, name) for use in uses if not _only_asks(use.node))
    for access in facts.accesses("constructor"):
        if _is_function_constructor(facts, access):
            yield _report(access, "Function")
    if facts.entry.scopes.free.keys().isdisjoint(_GLOBAL_OBJECTS):
        return
    for access in facts.source.of_type("member_expression", "subscript_expression"):
        for atom in facts.value(access):
            owner, _, name = atom.path.rpartition(".") if isinstance(atom, Unknown) else ("",) * 3
            if owner in _GLOBAL_OBJECTS and name in ESCAPES:
                yield _report(access, name)


def _report(node: Node, name: str) -> Report:
    return Report(node, f"`{name}` {ESCAPES[name]}, which a skill may not do. Remove it.")


def _only_asks(name: Node) -> bool:
    parent = outermost(name).parent
    return parent is not None and ("typeof" in parent.tokens or "instanceof" in parent.tokens)


def _is_function_constructor(facts: Facts, access: Node) -> bool:
    if consumer(access).role in ("owner", "operand"):
        return False
    owner = unwrap(access["object"])
    is_function = any(kind_of(atom) == "function" for atom in facts.value(owner))
    is_prototype = owner.text.startswith("Object.getPrototypeOf(") and any(
        node.type in FUNCTIONS for node in owner.walk()
    )
    return is_function or is_prototype or property_name(owner) == "constructor"
