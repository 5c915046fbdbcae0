"""Arguments of the wrong kind."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.findings import Fix
from analyzer.hosts import types
from analyzer.rules.api.probes import is_assigned_anywhere, lenience
from analyzer.rules.rule import Report, replacing, rule
from analyzer.rules.wording import describe, describe_type, quoted
from analyzer.tree import Node
from analyzer.values.atoms import Atom, Hosted, kind_of, meaning_of, present, shape_of, string_of
from analyzer.values.consumers import consumer
from analyzer.values.facts import Facts
from analyzer.values.fitting import fits, lacks_member
from analyzer.values.members import OBJECT_MEMBERS
from analyzer.values.uses import Use

_MOST_BLAMED = 4
_CONVERSIONS = {
    ("Block", "Vec3"): "Pass its `.position`.",
    ("Entity", "Vec3"): "Pass its `.position`.",
    ("Bot", "Vec3"): "Pass `bot.entity.position`.",
    ("object", "Vec3"): "Write `new Vec3(x, y, z)`.",
    ("Vec3", "Block"): "Pass `bot.blockAt(position)`.",
    ("Vec3", "Goal"): "Write `new GoalNear(position.x, position.y, position.z, 1)`.",
    ("Vec3", "ChatText"): "Write `.toString()` after it, or put it in a template.",
    ("object", "ChatText"): "Write `JSON.stringify(...)` around it.",
    ("array", "ChatText"): 'Write `.join(", ")` after it.',
    ("Vec3", "number"): "Pass its `.x`, `.y` and `.z` one by one.",
    ("Item", "ItemId"): "Pass its `.type`.",
    ("Block", "BlockId"): "Pass its `.type`.",
    ("ItemData", "ItemId"): "Pass its `.id`.",
    ("BlockData", "BlockId"): "Pass its `.id`.",
    ("string", "ItemId"): "Write `mcData.itemsByName[name].id`.",
    ("string", "BlockId"): "Write `mcData.blocksByName[name].id`.",
    ("ItemId", "BlockId"): "Items and blocks are numbered apart: use `mcData.blocksByName`.",
    ("BlockId", "ItemId"): "Items and blocks are numbered apart: use `mcData.itemsByName`.",
    ("array", "Recipe"): "Pass one of its elements.",
    ("array", "Block"): "Pass one Block at a time.",
}


@rule("error", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """An argument is not the kind of thing that the function takes.

    The host's functions are judged by their contracts: a name is not an id, a Block is not a
    position, an item's id is not a block's. A skill is judged by its defaults, unless it tests
    the parameter for other kinds, and by what it does with the argument. The fix writes the
    name for an id looked up in place. The `.position` of a Block or an Entity is only suggested,
    as the place above or beside it may be meant.

    Bad:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, mcData.blocksByName.sand.id, 4);
    }
    ```

    Good:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 4);
    }
    ```
    """
    for use in facts.uses:
        if use.site.kind == "member":
            yield from _misread(facts, use) if use.indirect else ()
        elif use.site.kind == "argument" or (use.site.kind == "lookup" and use.meanings):
            wrong = _misfits(facts, use)
            # With a long list of values that are all wrong, it is the call that is at fault.
            is_the_call = len(wrong) == len(present(use.value)) > _MOST_BLAMED
            for atom in wrong[:1] if is_the_call else wrong:
                place = use.passed_at(atom) if is_the_call else _place(use, atom)
                is_sure = _wanted(use) != ["Vec3"]
                yield Report(place, _message(use, atom), _fix(use, atom), is_sure=is_sure)


def _misfits(facts: Facts, use: Use) -> list[Atom]:
    """The values of the wrong type: any literal, or host values if all of them are wrong."""
    atoms = present(use.value)
    if not atoms:
        return [a for a in use.suspects if a.origin and len(use.value) == 1 and use.needs_value]
    wrong = [atom for atom in atoms if fits(facts.host, atom, use.parameter.type) is False]
    if not wrong:
        return []
    if use.site.is_skill:
        wrong = [atom for atom in wrong if not _is_like_default(use, atom)]
    is_always = len(wrong) == len(atoms)
    if use.site.kind == "lookup":
        wrong = [atom for atom in wrong if is_always and use.needs_value and _is_no_key(atom)]
    return [atom for atom in wrong if atom in use.suspects and (is_always or atom.origin)]


def _is_no_key(atom: Atom) -> bool:
    """Whether the value cannot be an id. An unknown string may hold an id's digits."""
    text = string_of(atom)
    if text is None:
        return kind_of(atom) != "string" or meaning_of(atom) is not None
    return not text.isdigit() and text not in OBJECT_MEMBERS


def _is_like_default(use: Use, atom: Atom) -> bool:
    """Whether a skill can use it as it does its default: "3" for 3, any object for `{}`."""
    expected = use.parameter.type
    if isinstance(expected, types.TableOf):
        return kind_of(atom) in ("object", "array")
    return expected == types.Basic("number") and (string_of(atom) or "").isdigit()


def _place(use: Use, atom: Atom) -> Node:
    return use.written_at(atom) if len(present(use.value)) > 1 else use.passed_at(atom)


def _message(use: Use, atom: Atom) -> str:
    receiver, parameter = use.site.receiver, use.parameter
    if use.site.is_skill and parameter.default:
        return (
            f"`{receiver}` takes this as `{parameter.name} = {parameter.default}`, but it is"
            f" {describe(atom)}. Check the order of its parameters."
        )
    wanted = f"`{receiver}` takes {describe_type(parameter.type)} as `{parameter.name}`"
    return f"{wanted}, but this is {describe(atom)}. {_advice(use, atom)}".strip()


def _wanted(use: Use) -> list[str]:
    names = [str(option) for option in types.alternatives(use.parameter.type)]
    return ["Vec3" if name in ("Position", "Point", "Direction") else name for name in names]


def _advice(use: Use, atom: Atom) -> str:
    wanted = _wanted(use)
    if any(name.endswith("Name") for name in wanted) and isinstance(atom, Hosted):
        if atom.subject:
            return f"Write {quoted(atom.subject)}."
        return "Pass its `.name`." if shape_of(atom) else "Pass the name, not the id."
    actual = (shape_of(atom), meaning_of(atom), kind_of(atom))
    hints = (_CONVERSIONS.get((have or "", want)) for have in actual for want in wanted)
    return next(filter(None, hints), "")


def _fix(use: Use, atom: Atom) -> Fix | None:
    node = use.node
    if use.indirect or node is not use.site.node or use.parameter is not use.site.parameter:
        return None
    if len(present(use.value)) != 1 or node.type not in ("identifier", "member_expression"):
        return None
    if shape_of(atom) in ("Block", "Entity") and _wanted(use) == ["Vec3"]:
        return replacing(node, f"{node.text}.position") if "Direction" not in use.meanings else None
    is_name = any(name.endswith("Name") for name in _wanted(use))
    if is_name and isinstance(atom, Hosted) and atom.subject and node.text.startswith("mcData."):
        return replacing(node, quoted(atom.subject)) if "[" not in node.text else None
    return None


def _misread(facts: Facts, use: Use) -> Iterator[Report]:
    """The function that was handed the value reads a member that it does not have."""
    name, access, atoms = use.parameter.name, use.site.whole, present(use.value)
    if not all(lacks_member(facts.host, atom, name) for atom in atoms):
        return
    is_tolerated = access.role != "function" and consumer(access).role in ("tested", "kept")
    for atom in (each for each in use.suspects if each in atoms):
        if is_tolerated and atom.origin:
            continue
        if not lenience(facts, access, name) and not is_assigned_anywhere(facts, atom, name):
            message = f"This is {describe(atom)}, but the function that gets it reads `.{name}`."
            yield Report(use.passed_at(atom), f"{message} Pass something that has `{name}`.")
