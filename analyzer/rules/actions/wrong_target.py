"""Actions on a block or an entity of the wrong kind."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.game.handling import fills_its_cell
from analyzer.hosts.mineflayer.demands import NEAR, OCCUPYING, TARGETS
from analyzer.nodes import arguments, property_name
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.steps.sources import source
from analyzer.steps.things import things
from analyzer.steps.timeline import Step, Timeline
from analyzer.tree import Node
from analyzer.values.facts import Facts

_UNTOUCHABLE = frozenset({"item", "experience_orb", "arrow"})


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """An action is aimed at a kind of block or entity that it does not work on.

    `openContainer` throws for a furnace or a crafting table, and `sleep` for what is no bed. The
    server kicks a bot that attacks a dropped item, which the nearest entity often is. A `GoalBlock`
    inside a solid block that was searched for is a warning: the bot digs it away, or finds no path.

    Bad:
    ```js
    async function openOven(bot) {
      const oven = bot.findBlock({ matching: mcData.blocksByName.furnace.id, maxDistance: 4 });
      if (oven) return bot.openContainer(oven);
    }
    ```

    Good:
    ```js
    async function openOven(bot) {
      const oven = bot.findBlock({ matching: mcData.blocksByName.furnace.id, maxDistance: 4 });
      if (oven) return bot.openFurnace(oven);
    }
    ```
    """
    if facts.host.game is None:
        return
    timeline = Timeline.of(facts)
    for step in timeline.calling(TARGETS):
        target = step.argument(NEAR[step.name])
        names, (noun, endings) = things(facts, target), TARGETS[step.name]
        if target and names and not any(name.endswith(endings) for name in names):
            right = [key for key, each in TARGETS.items() if min(names).endswith(each.endings)]
            advice = f" That is for `{right[0]}`." if right else ""
            yield Report(target, f"`{step.name}` takes {noun}, not {quoted(min(names))}.{advice}")
    for step in timeline.doing("attacks", "kills"):
        yield from _attacks(facts, step)
    for node in facts.source.of_type("new_expression"):
        if node in facts.calls and facts.calls[node].name in OCCUPYING:
            yield from _goals_inside(facts, node)


def _attacks(facts: Facts, step: Step) -> Iterator[Report]:
    target = step.given("thing")
    made = source(facts, target)
    search = facts.calls.get(made) if made else None
    if target is None or search is None or search.verb != "finds":
        return
    tests = facts.control.conditions(step.node)
    is_sifted = search.arguments or any(f"{target.text}." in test.text for test, _ in tests)
    if not is_sifted or (step.things and step.things <= _UNTOUCHABLE):
        message = (
            "This may be a dropped item or an orb, and the server kicks a bot that attacks one."
            ' Search for a mob, as in `(entity) => entity.type === "hostile"`.'
        )
        yield Report(target, message, severity="warning" if facts.entry.is_module else None)


def _goals_inside(facts: Facts, goal: Node) -> Iterator[Report]:
    given, game = arguments(goal), facts.host.game
    if [property_name(each) for each in given] != ["x", "y", "z"] or game is None:
        return
    is_dug = any(step.verb in ("mines", None) for step, _ in Timeline.of(facts).earlier(goal))
    names = () if is_dug else things(facts, given[1]["object"])
    if names and all(fills_its_cell(game, name) for name in names):
        message = (
            f"This goal is to stand inside {quoted(min(names))}, so the bot digs it away or finds"
            " no path. Write `GoalGetToBlock`."
        )
        yield Report(goal["constructor"], message, severity="warning")
