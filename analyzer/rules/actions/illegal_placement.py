"""Blocks that are placed where none can go."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.game.handling import fills_its_cell
from analyzer.hosts.mineflayer.demands import FACES
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.steps.hand import in_hand
from analyzer.steps.sources import (
    Vector,
    block_offset,
    is_of_shape,
    is_position,
    vector,
)
from analyzer.steps.things import things
from analyzer.steps.timeline import Step, Timeline
from analyzer.tree import Node
from analyzer.values.facts import Facts

_FACE = "It says which side of the block to use: write `new Vec3(0, 1, 0)` for the top."


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A block is placed by a face that is none of the six, against air, or in a cell that is full.

    The new block goes beside the given one, in the direction of the face. With a position or a
    diagonal for a face, Mineflayer clicks one cell and waits for another to change. The server
    puts no solid block where the bot stands, unless it has jumped. `placeItem` takes the cell to
    fill, and not the block to build on.

    Bad:
    ```js
    async function build(bot) {
      const floor = bot.blockAt(bot.entity.position.offset(2, -1, 0));
      await bot.placeBlock(floor, floor.position.offset(0, 1, 0));
    }
    ```

    Good:
    ```js
    async function build(bot) {
      const floor = bot.blockAt(bot.entity.position.offset(2, -1, 0));
      await bot.placeBlock(floor, new Vec3(0, 1, 0));
    }
    ```
    """
    for step in Timeline.of(facts).calling(FACES) if facts.host.game else ():
        given = step.argument(FACES[step.name])
        if given is None:
            continue
        face = vector(facts, given)
        if is_position(facts, given):
            yield Report(given, f"`{step.name}` takes a face here, not a position. {_FACE}")
        elif face and sorted(map(abs, face)) != [0, 0, 1]:
            yield Report(given, f"A face has one component of 1 or -1, and two of 0. {_FACE}")
        elif face and step.name == "bot.placeBlock":
            yield from _inside_the_bot(facts, step, face)
    for step in Timeline.of(facts).doing("places") if facts.host.game else ():
        where = step.given("where")
        if where:
            yield from _on_air(step, where) if step.name in FACES else _in_a_block(step, where)


def _on_air(placing: Step, reference: Node) -> Iterator[Report]:
    """The block to place against is the one that a test has found empty."""
    for test, outcome in placing.facts.control.conditions(placing.node):
        sides = [side.text.replace("?.", ".").strip("'\"") for side in test.children]
        is_equal = (
            test.tokens[:1] in (("==",), ("===",)) if outcome else "!" in "".join(test.tokens)
        )
        binding = placing.facts.entry.scopes.binding(reference)
        if (
            sides == [f"{reference.text}.name", "air"]
            and is_equal
            and binding
            and not binding.reassigned
        ):
            message = (
                "This is the empty cell. Pass the solid block beside it, and the face between."
            )
            yield Report(reference, message)


def _in_a_block(placing: Step, position: Node) -> Iterator[Report]:
    """The position is that of a solid block which was searched for, and is still there."""
    facts, game = placing.facts, placing.facts.host.game
    names = things(facts, position) if is_of_shape(facts, position, "Vec3") else ()
    if not game or not names or not all(fills_its_cell(game, n) for n in names):
        return
    if all(step.verb not in ("mines", None) for step, _ in Timeline.of(facts).earlier(position)):
        message = (
            f"{quoted(min(names))} fills this cell. For the one above, add `.offset(0, 1, 0)`."
        )
        yield Report(position, message)


def _inside_the_bot(facts: Facts, placing: Step, face: Vector) -> Iterator[Report]:
    given = placing.argument(0)
    offset = block_offset(facts, given) if given else None
    if given is None or offset is None or facts.host.game is None:
        return
    if [a + b for a, b in zip(offset, face, strict=True)] not in ([0, 0, 0], [0, 1, 0]):
        return
    earlier = Timeline.of(facts).earlier(placing.node)
    if any(step.verb not in ("equips", "looks") for step, _ in earlier):
        return
    held = in_hand(placing).names
    if all(fills_its_cell(facts.host.game, name) for name in held):
        message = (
            "The new block would be where the bot stands, so the server refuses it."
            " Place it to one side, or jump first."
        )
        yield Report(given, message, severity=None if held else "warning")
