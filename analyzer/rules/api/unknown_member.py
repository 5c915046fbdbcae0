"""Members that do not exist."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.modules.plugins import plugins_of
from analyzer.nodes import property_name
from analyzer.rules.api.probes import is_assigned_anywhere, lenience
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import closest, describe, did_you_mean
from analyzer.tree import Node
from analyzer.values.atoms import Api, Atom, Items, Record, Unknown, kind_of, present, shape_of
from analyzer.values.facts import Facts
from analyzer.values.fitting import STANDARD_MEMBERS, lacks_member
from analyzer.values.holders import THE_BOT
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
    can be listed in the settings. A project of modules has the plugins that it loads; beside one
    that psn does not know, only a likely misspelling is reported, as a warning.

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
    plugins = plugins_of(facts.program, facts.entry)
    for access in facts.accesses(*plugins.missing) if plugins.missing else ():
        if {shape_of(atom) for atom in present(facts.value(access.children[0]))} == {"Bot"}:
            yield from _not_loaded(facts, access, property_name(access) or "")
    for use in facts.uses:
        if use.site.kind != "member" or use.indirect:
            continue
        name, access, owners = use.parameter.name, use.site.whole, present(use.value)
        if not owners or not all(lacks_member(facts.host, atom, name) for atom in owners):
            continue
        if shape_of(owners[0]) == "Bot" and name in facts.host.primitives:
            continue
        is_open = plugins.has_unknown and shape_of(owners[0]) == "Bot"
        if (is_open and not _is_a_slip(facts, name)) or _is_idle_import(facts, access):
            continue
        leeway = lenience(facts, access, name)
        if leeway != "probe" and not is_assigned_anywhere(facts, owners[0], name):
            place = access.children[-1] if access.type == "member_expression" else access
            message = _message(facts, owners[0], name)
            yield Report(place, message, severity="warning" if leeway or is_open else None)


def _not_loaded(facts: Facts, access: Node, name: str) -> Iterator[Report]:
    if not lenience(facts, access, name) and not is_assigned_anywhere(facts, THE_BOT[0], name):
        package = next(key for key, members in facts.host.plugins.items() if members[0] == name)
        message = f"`bot.{name}` is undefined, as nothing loads {package}. Call `bot.loadPlugin`."
        yield Report(access.children[-1], message)


def _is_a_slip(facts: Facts, name: str) -> bool:
    """Whether the name looks like a mistake, and not like a member of an unknown plugin."""
    members = facts.host.types["Bot"].members
    extends = any(name.startswith(each) and name[len(each) :].istitle() for each in members)
    return ("Bot", name) in _INSTEAD or (bool(closest(name, members, cutoff=0.8)) and not extends)


def _is_idle_import(facts: Facts, access: Node) -> bool:
    """Whether a module destructures the name and never uses it, as with a type's name."""
    binding = facts.entry.scopes.declared.get(access) if facts.entry.is_module else None
    return binding is not None and not binding.references


def _message(facts: Facts, owner: Atom, name: str) -> str:
    if isinstance(owner, Api):
        return f"`{owner.name}` is a function and has no `{name}`. Call it first."
    if isinstance(owner, Unknown):
        return f"`{owner.path}` has no member `{name}`. Use only members that exist."
    shape = shape_of(owner)
    label = shape_label(shape or "")
    is_named = label.startswith(("bot", "mcData")) or (
        label.islower() and label in facts.host.globals
    )
    subject = f"`{label}`" if is_named else describe(owner)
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
    if path := next((each for each in host.primitives if each.endswith(f".{name}")), None):
        return f" Write `{path}(bot, ...)`."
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
