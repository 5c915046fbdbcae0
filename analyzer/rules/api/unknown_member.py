"""Members that do not exist."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.api.probes import is_assigned_anywhere, lenience
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import closest, describe, did_you_mean
from analyzer.values.atoms import Api, Atom, Items, Record, Unknown, kind_of, present, shape_of
from analyzer.values.facts import Facts
from analyzer.values.fitting import STANDARD_MEMBERS, lacks_member
from analyzer.values.members import shape_label

_INSTEAD = {
    ("Bot", "position"): "bot.entity.position",
    ("Bot", "moveTo"): "await bot.pathfinder.goto(new GoalNear(x, y, z, 1))",
    ("Bot", "findEntity"): "bot.nearestEntity((entity) => ...)",
    ("Bot", "findEntities"): "Object.values(bot.entities).filter((entity) => ...)",
    ("Bot", "eat"): "await bot.consume()",
    ("Bot", "wait"): "await bot.waitForTicks(ticks)",
    ("Bot", "hunger"): "bot.food",
    ("Item", "id"): "item.type",
    ("Item", "durability"): "item.maxDurability - item.durabilityUsed",
    ("Player", "position"): "player.entity?.position",
    ("Block", "properties"): "block.getProperties()",
    ("Block", "id"): "block.type",
    ("ItemData", "type"): ".id",
    ("BlockData", "type"): ".id",
}


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A member of `bot`, `mcData`, a Vec3, a Block, an Item or the like does not exist.

    Models invent plausible API. Reading such a member gives `undefined`, and calling it throws.
    Code that first tests for the member is left alone, and so is a member that the library
    assigns. One that is read with a fallback is a warning. What your own plugins add to `bot`
    can be listed in the settings.

    Bad:
    ```js
    async function digBelow(bot) {
      await bot.dig(bot.blockAt(bot.entity.position.below()));
    }
    ```

    Good:
    ```js
    async function digBelow(bot) {
      await bot.dig(bot.blockAt(bot.entity.position.offset(0, -1, 0)));
    }
    ```
    """
    for use in facts.uses:
        if use.site.kind != "member" or use.indirect:
            continue
        name, access, owners = use.parameter.name, use.site.whole, present(use.value)
        if not owners or not all(lacks_member(facts.host, atom, name) for atom in owners):
            continue
        if shape_of(owners[0]) == "Bot" and name in facts.host.primitives:
            continue
        leeway = lenience(facts, access, name)
        if leeway != "probe" and not is_assigned_anywhere(facts, owners[0], name):
            place = access.children[-1] if access.type == "member_expression" else access
            message = _message(facts, owners[0], name)
            yield Report(place, message, severity="warning" if leeway else None)


def _message(facts: Facts, owner: Atom, name: str) -> str:
    if isinstance(owner, Api):
        return f"`{owner.name}` is a function and has no `{name}`. Call it first."
    if isinstance(owner, Unknown):
        return f"`{owner.path}` has no member `{name}`. Use only members that exist."
    shape = shape_of(owner)
    label = shape_label(shape or "")
    subject = f"`{label}`" if label.startswith(("bot", "mcData")) else describe(owner)
    advice = _advice(facts, owner, name) or " Use only members that exist."
    return f"{subject[0].upper()}{subject[1:]} has no member `{name}`.{advice}"


def _advice(facts: Facts, owner: Atom, name: str) -> str:
    host, shape = facts.host, shape_of(owner)
    if isinstance(owner, Record):
        return " Make it a `new Vec3(x, y, z)`."
    if isinstance(owner, Items):
        return " Take one of its elements first."
    if shape is None:
        return did_you_mean(name, STANDARD_MEMBERS[kind_of(owner) or ""])
    if instead := _INSTEAD.get((shape.removeprefix("Palette"), name)):
        return f" Write `{instead}`." if host.game else ""
    if shape == "Vec3" and host.member("Block", name):
        return " It is only a position: `bot.blockAt(position)` gives the Block."
    for part in ("position", "entity", "inventory", "pathfinder"):
        inner = host.member(shape, part)
        if inner and host.member(str(inner.type), name):
            return f" Write `.{part}.{name}`."
    if shape == "Window" and not closest(name, host.types[shape].members, cutoff=0.8):
        return " It has `items()`, `count(id)` and `findInventoryItem(id)`."
    return did_you_mean(name, host.types[shape].members)
