"""Fuels that go out before the item is done."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.game.data import GameData
from analyzer.game.handling import SMELTING_TICKS
from analyzer.rules.game.names import place_of
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.steps.amounts import PLENTY, times
from analyzer.steps.things import only, things
from analyzer.steps.timeline import Step, Timeline
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """The fuel burns out before the smelting is done.

    An item takes 200 ticks. `smeltItem` puts in one piece of fuel for it, so a stick or a sapling
    never finishes one, however many the bot holds. A furnace that is loaded by hand with too little
    is a warning, as there may be fuel in it already.

    Bad:
    ```js
    async function cookSteak(bot) {
      await smeltItem(bot, "beef", "stick", 2);
    }
    ```

    Good:
    ```js
    async function cookSteak(bot) {
      await smeltItem(bot, "beef", "oak_planks", 2);
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    for use in facts.uses_of("FuelName"):
        for name, atom in use.names():
            if game.fuels.get(name, SMELTING_TICKS) < SMELTING_TICKS:
                message = (
                    f"{quoted(name)} burns for {game.fuels[name]} ticks of the {SMELTING_TICKS}"
                    ' that an item takes, and only one is put in. Use "coal", planks or logs.'
                )
                is_spare = len(use.value) > 1
                yield Report(
                    place_of(facts, use, atom), message, None, "warning" if is_spare else None
                )
    yield from _loaded_by_hand(game, Timeline.of(facts).doing("smelts"))


def _loaded_by_hand(game: GameData, steps: list[Step]) -> Iterator[Report]:
    match sorted(steps, key=lambda step: step.name):
        case [Step(name="Furnace.putFuel") as stoking, Step(name="Furnace.putInput") as filling]:
            call, count = stoking.call, times(filling)
            fuel = only(things(stoking.facts, call.argument(0))) if call else None
            is_once = any(
                step is first and is_sure
                for first, second in (steps, steps[::-1])
                for step, is_sure in Timeline.of(stoking.facts).earlier(second.node)
            )
            ticks = game.fuels.get(fuel or "", PLENTY) * times(stoking)
            if is_once and count != PLENTY and ticks < count * SMELTING_TICKS:
                message = (
                    f"This fuel burns for {ticks:g} ticks, and {count:g} items take"
                    f" {count * SMELTING_TICKS:g}. Put in more."
                )
                yield Report(stoking.node, message, severity="warning")
