"""Tools that are too weak for the block."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.game.data import GameData
from analyzer.hosts.mineflayer.demands import NEAR
from analyzer.nodes import enclosing_function
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.steps.amounts import gains, least
from analyzer.steps.hand import in_hand
from analyzer.steps.things import UNKNOWN, Names, things
from analyzer.steps.timeline import Step, Timeline
from analyzer.values.facts import Facts

_TOOLS = ("_pickaxe", "_axe", "_shovel", "_hoe", "_sword")


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """The tool that a skill equips, checks for or crafts cannot harvest the block that it mines.

    The block breaks and drops nothing, or the primitive refuses. Iron needs a stone pickaxe, gold,
    redstone and diamond an iron one, obsidian a diamond one. Taking whichever pickaxe there is
    is a warning, and so is a tool that was at hand for other work.

    Bad:
    ```js
    async function gatherGold(bot) {
      if (!bot.inventory.findInventoryItem("stone_pickaxe")) return;
      await mineBlock(bot, "gold_ore", 2);
    }
    ```

    Good:
    ```js
    async function gatherGold(bot) {
      if (!bot.inventory.findInventoryItem("iron_pickaxe")) return;
      await mineBlock(bot, "gold_ore", 2);
    }
    ```
    """
    game = facts.host.game
    if game is None:
        return
    for step in Timeline.of(facts).doing("mines"):
        needs = [game.blocks[name].tools if name in game.blocks else () for name in step.things]
        if not needs or not all(needs):
            continue
        fit = {tool for tools in needs for tool in tools}
        # Only a bare dig keeps to what is in the hand. The others take the best tool there is.
        held = (_tools if step.name in NEAR else _pickaxes)(in_hand(step).names)
        offered = held or _provided(facts, game, step, fit)
        if step.name not in NEAR and not _pickaxes(frozenset(fit)):
            continue
        weak = sorted(offered - fit, key=lambda tool: (not tool.startswith("wooden"), tool))
        is_listed = all(tool in facts.source.code for tool in offered)
        if weak and not (offered & fit and _is_told_apart(facts, step, is_listed)):
            is_own_choice = not any(map(_mines_too, Timeline.of(facts).earlier(step.node)))
            is_sure = is_listed and (is_own_choice or step.name in NEAR)
            message = _message(game, min(step.things), weak)
            yield Report(step.node, message, severity=None if is_sure else "warning")


def _message(game: GameData, block: str, weak: list[str]) -> str:
    return (
        f"{quoted(block)} drops nothing when mined with {quoted(weak[0])}, which this code accepts."
        f" Require {quoted(game.blocks[block].tools[0])} or better."
    )


def _tools(names: Names) -> Names:
    return names if all(name.endswith(_TOOLS) for name in names) else UNKNOWN


def _mines_too(earlier: tuple[Step, bool]) -> bool:
    return earlier[0].verb == "mines"


def _is_told_apart(facts: Facts, step: Step, is_listed: bool) -> bool:
    """The code asks which tool it is, or whether it will do, in a way that cannot be followed."""
    code = facts.source.code
    if "Harvest" in code or "harvestTools" in code:
        return True
    tests = (test.text for test, _ in facts.control.conditions(step.node))
    is_tested = any(".name" in text or ".type" in text for text in tests)
    return is_tested or (not is_listed and "wood" in code)


def _provided(facts: Facts, game: GameData, mining: Step, fit: set[str]) -> Names:
    """The pickaxes of which the function has made sure of one, if it has no thought of a better."""
    for condition in reversed(facts.control.conditions(mining.node)):
        counted, (test, outcome) = least(facts, condition), condition
        names = frozenset({counted[0].item}) if counted and counted[1] else UNKNOWN
        if found := _pickaxes(names or (things(facts, test) if outcome else UNKNOWN)):
            return UNKNOWN if _has_better(facts, game, mining, fit - found) else found
    for step, _ in Timeline.of(facts).earlier(mining.node):
        if step.verb in ("crafts", "equips") and (found := _pickaxes(step.things)):
            return UNKNOWN if _has_better(facts, game, mining, fit - found) else found
    return UNKNOWN


def _pickaxes(names: Names) -> Names:
    return names if all(name.endswith("_pickaxe") for name in names) else UNKNOWN


def _has_better(facts: Facts, game: GameData, mining: Step, fit: set[str]) -> bool:
    function = enclosing_function(mining.node) or facts.source.root
    before = facts.source.data[function.start : mining.node.start].decode()
    if any(tool in before for tool in fit):
        return True
    gained = (gains(game, step) for step, _ in Timeline.of(facts).earlier(mining.node))
    return any(each is None or not fit.isdisjoint(each) for each in gained)
