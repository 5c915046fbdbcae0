"""Objects taken for lists, and lists for objects."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts import types
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import code, describe
from analyzer.tree import Node
from analyzer.values.atoms import Atom, Hosted, Items, Record, kind_of, present, shape_of
from analyzer.values.consumers import consumer
from analyzer.values.facts import Facts

_LIST_METHODS = ("forEach", "map", "filter", "find", "some", "every", "reduce", "includes")
_SINGLE = ("Block", "Item", "Entity", "Vec3", "Window")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """Something that is not a list is looped over, or a list is looped over with `in`.

    `for...of` and the methods of arrays throw on a plain object, on `bot.entities` and on a single
    Block. `for...in` gives a list's indexes, not its elements.

    Bad:
    ```js
    async function gather(bot) {
      const wanted = { sand: 4, dirt: 2 };
      for (const [name, count] of wanted) await mineBlock(bot, name, count);
    }
    ```

    Good:
    ```js
    async function gather(bot) {
      const wanted = { sand: 4, dirt: 2 };
      for (const [name, count] of Object.entries(wanted)) await mineBlock(bot, name, count);
    }
    ```
    """
    for loop in facts.source.of_type("for_in_statement"):
        if "of" in loop.tokens:
            yield from _unless_list(facts, loop["right"], None)
        elif _takes_index_for_element(facts, loop):
            yield Report(loop["right"], "`in` gives the indexes of this list. Write `of`.")
    for call in facts.methods(*_LIST_METHODS):
        access = call["function"]
        if not access.field("optional_chain") and not call.field("optional_chain"):
            yield from _unless_list(facts, access["object"], access["property"].text)


def _unless_list(facts: Facts, node: Node, method: str | None) -> Iterator[Report]:
    atoms = present(facts.value(node))
    if not atoms or not all(atom.sure and _is_no_list(atom, method) for atom in atoms):
        return
    if any("isArray" in test.text for test, _ in facts.control.conditions(node)):
        return
    is_table = kind_of(atoms[0]) == "object" and shape_of(atoms[0]) is None
    advice = " Take its `Object.values(...)` or `Object.entries(...)`." if is_table else ""
    yield Report(node, f"{code(node)} is {describe(atoms[0])}, not a list.{advice}")


def _is_no_list(atom: Atom, method: str | None) -> bool:
    """Whether the value surely is no list. A host object's missing method is another rule's."""
    if isinstance(atom, Record):
        return atom.exact and method not in atom.fields
    if method is not None:
        return False
    is_table = isinstance(atom, Hosted) and isinstance(atom.type, types.TableOf)
    return is_table or shape_of(atom) in _SINGLE or kind_of(atom) in ("number", "function")


def _takes_index_for_element(facts: Facts, loop: Node) -> bool:
    atoms, binding = facts.value(loop["right"]), facts.entry.scopes.binding(loop["left"])
    if binding is None or not atoms or not all(isinstance(atom, Items) for atom in atoms):
        return False
    reads = [use.node for use in binding.references]
    if any(read.role == "index" for read in reads):
        return False
    names = {use.node for use in facts.uses if use.meanings and "ChatText" not in use.meanings}
    return any(read in names or consumer(read).role == "owner" for read in reads)
