"""Settings that have no effect."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts import types
from analyzer.hosts.mineflayer.demands import SETTINGS
from analyzer.nodes import property_name
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import closest, describe, describe_type
from analyzer.tree import Node
from analyzer.values.atoms import present, shape_of
from analyzer.values.consumers import consumers, is_assigned
from analyzer.values.facts import Facts
from analyzer.values.members import elements
from analyzer.values.signatures import misfits


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A setting of `Movements` or a plugin does not exist, has the wrong type, or is not applied.

    Nothing throws, and the bot goes on as before. A `Movements` counts only once it has been given
    to `bot.pathfinder.setMovements`.

    Bad:
    ```js
    async function walkCalmly(bot) {
      const movements = new Movements(bot);
      movements.canSprint = false;
      bot.pathfinder.setMovements(movements);
    }
    ```

    Good:
    ```js
    async function walkCalmly(bot) {
      const movements = new Movements(bot);
      movements.allowSprinting = false;
      bot.pathfinder.setMovements(movements);
    }
    ```
    """
    for node in facts.source.of_type("assignment_expression"):
        name = property_name(node["left"])
        shapes = {shape_of(a) for a in present(facts.value(node["left"]["object"]))} if name else ()
        for shape in SETTINGS:
            if name and shapes == {shape}:
                yield from _assigned(facts, node, shape, name)
    for node in facts.source.of_type("new_expression"):
        if node in facts.calls and facts.calls[node].name == "Movements":
            yield from _unapplied(facts, node)


def _assigned(facts: Facts, assignment: Node, shape: str, name: str) -> Iterator[Report]:
    declared, given = facts.host.member(shape, name), assignment["right"]
    if declared is None:
        if not _is_read(facts, name):
            yield Report(assignment["left"].children[-1], _unknown(facts, shape, name))
        return
    expected, value = declared.type, facts.value(given)
    if isinstance(expected, types.ArrayOf) and not misfits(facts.frame, value, expected):
        expected, value = expected.element, elements(value)
    if misfits(facts.frame, value, expected):
        wanted, got = describe_type(expected), describe(present(value)[0])
        yield Report(given, f"`{name}` takes {wanted}, but this is {got}.")


def _is_read(facts: Facts, name: str) -> bool:
    """Whether the code also reads the member, and so may keep a value of its own there."""
    return not all(map(is_assigned, facts.accesses(name)))


def _unknown(facts: Facts, shape: str, name: str) -> str:
    """The message for an unknown setting, suggesting one that shares its last word."""
    settings = [key for key, each in facts.host.types[shape].members.items() if not each.signatures]
    word = name[max((i for i, letter in enumerate(name) if letter.isupper()), default=0) :]
    near = closest(name, settings, cutoff=0.85) or [key for key in settings if word in key]
    advice = f" Did you mean `{min(near, key=len)}`?" if near else " Remove it."
    return f"{shape} has no setting `{name}`, so this changes nothing.{advice}"


def _unapplied(facts: Facts, made: Node) -> Iterator[Report]:
    readers = consumers(facts.entry.scopes, made)
    members = [each.node.parent for each in readers if each.role == "owner" and each.node.parent]
    stays_here = len(members) == len(readers) and all(each.role != "function" for each in members)
    if stays_here and any(map(is_assigned, members)):
        message = "These movements are never used. Call `bot.pathfinder.setMovements` with them."
        yield Report(made, message)
