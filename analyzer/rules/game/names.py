"""What the rules about names in the game share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from analyzer.findings import Severity
from analyzer.game.data import GameData
from analyzer.hosts.types import Meaning, Verb
from analyzer.nodes import outermost
from analyzer.rules.wording import closest, quoted
from analyzer.steps.amounts import is_count
from analyzer.steps.things import only, things
from analyzer.steps.timeline import Timeline
from analyzer.tree import Node
from analyzer.values.atoms import Atom, kind_of, string_of, truth
from analyzer.values.consumers import Consumer, consumer, consumers, is_alternative
from analyzer.values.facts import Facts
from analyzer.values.narrowing import involved
from analyzer.values.uses import Use


def is_listed_or_lone(facts: Facts, literal: Node) -> bool:
    """Whether the literal serves one purpose: it is not a constant that is read in many places."""
    holder = literal.parent
    if holder is None or holder.type != "variable_declarator":
        return True
    binding = facts.inference.binding(holder["name"])
    return binding is None or len(binding.references) <= 1


def place_of(facts: Facts, use: Use, atom: Atom) -> Node:
    """Where to report a name: at its literal, or at the call if the literal is shared."""
    written = use.written_at(atom)
    return written if is_listed_or_lone(facts, written) else use.passed_at(atom)


def _verb_at(facts: Facts, use: Use) -> Verb | None:
    """The role of the host's function that is given the value."""
    whole = use.site.whole
    call = Facts.of(facts.program, facts.inference.entries[whole.source]).calls.get(whole)
    return call.verb if call else None


def named(facts: Facts, meaning: Meaning, verb: Verb | None = None) -> Iterator[tuple[str, Node]]:
    """The names of this meaning that are given, to one role or to any, each with its place."""
    for use in facts.uses_of(meaning):
        for name, atom in use.names() if verb is None or _verb_at(facts, use) == verb else ():
            yield name, place_of(facts, use, atom)


def handled(facts: Facts, verb: Verb, slot: Literal["thing", "fuel"]) -> Iterator[tuple[str, Node]]:
    """What Mineflayer's own functions of this role are given, where that is a Block or an id."""
    for step in Timeline.of(facts).doing(verb):
        given = step.given(slot)
        is_name = given and any(kind_of(atom) == "string" for atom in facts.value(given))
        if given and not is_name and (name := only(things(facts, given))):
            yield name, given


def gravity(facts: Facts, use: Use, is_good: Callable[[str], object]) -> Severity | None:
    """How bad a wrong name is here. None where candidates are being sifted, which is sound."""
    has_good = any(is_good(string_of(atom) or "") for atom in use.value)
    site = use.site
    if site.kind == "comparison":
        return _of_comparison(use, has_good)
    if site.kind == "argument":
        is_search = "ItemId" in use.meanings and site.receiver.startswith("bot.inventory")
        return None if (is_search and has_good) or _is_ruled_out(facts, site.whole) else "error"
    scopes = facts.inference.entries[site.whole.source].scopes
    if use.needs_value and not _is_vetted(facts, site.whole):
        return "error"
    if is_count(facts, site.whole):
        return None if has_good else "error"
    readers = consumers(scopes, site.whole)
    if any(
        _is_read_blindly(facts, reader) for reader in readers if reader.node.type == "identifier"
    ):
        return "error"
    if has_good or _is_vetted(facts, site.whole) or _has_alternative(site.whole):
        return None
    if any(_gives_up(facts, reader) for reader in readers):
        return "error"
    return None if use.indirect or consumer(site.whole).role == "tested" else "warning"


def _of_comparison(use: Use, has_good: bool) -> Severity | None:
    if use.indirect:
        return None if has_good else "warning"
    whole = use.site.whole
    is_one_of_many = has_good or is_alternative(whole) or whole.type == "switch_statement"
    excludes = whole.tokens[:1] in (("!=",), ("!==",))
    return "warning" if is_one_of_many or excludes else "error"


def _has_alternative(lookup: Node) -> bool:
    """As in `table.new_name || table.old_name`, or in a list of rows."""
    for ancestor in lookup.ancestors():
        if ancestor.type == "array" or ancestor.tokens[:1] in (("||",), ("??",)):
            return True
        if ancestor.type not in ("member_expression", "parenthesized_expression"):
            return ancestor.type == "ternary_expression"
    return False


def _is_vetted(facts: Facts, lookup: Node) -> bool:
    """A test on the way here has made the same lookup."""
    conditions = facts.control.conditions(lookup)
    return any(lookup.text in test.text and outcome for test, outcome in conditions)


def _is_ruled_out(facts: Facts, call: Node) -> bool:
    """As under `if (mcData.itemsByName.cherry_log)`, in a version that has no such item."""
    return any(
        outcome and truth(facts.value(test)) is False and _is_lookup(facts, test)
        for test, outcome in facts.control.conditions(call)
    )


def _is_lookup(facts: Facts, test: Node) -> bool:
    owner = Facts.of(facts.program, facts.inference.entries[test.source])
    return any(site.kind == "lookup" and test.contains(site.whole) for site in owner.sites)


def _is_read_blindly(facts: Facts, reader: Consumer) -> bool:
    parent, binding = reader.node.parent, facts.inference.binding(reader.node)
    if reader.role != "owner" or parent is None or parent.field("optional_chain"):
        return False
    tests = facts.control.conditions(reader.node)
    is_tested = any(binding in involved(facts.inference, test) for test, _ in tests)
    return not is_tested and binding is not None and not binding.reassigned


def _gives_up(facts: Facts, reader: Consumer) -> bool:
    """As in `if (!row) return;`."""
    negation = reader.node.parent
    test = outermost(negation) if negation and "!" in negation.tokens else None
    branch = test.parent if test and test.role == "condition" else None
    return bool(
        branch and branch.type == "if_statement" and facts.control.exits(branch["consequence"])
    )


def plain_name(name: str) -> str:
    """`minecraft:Oak Log` as the game's tables spell it."""
    return name.removeprefix("minecraft:").strip().lower().replace(" ", "_")


def suggestions(name: str, known: Iterable[str]) -> list[str]:
    """Names without a needless word, then the kinds of a general name, then near spellings."""
    plain, names = plain_name(name), list(known)
    trimmed = (plain, plain.removeprefix("raw_"), plain.removesuffix("s"), f"{plain}s")
    variants = (*trimmed, plain.removesuffix("_block"), plain.replace("wood_", "wooden_"))
    if exact := [each for each in variants if each in names]:
        return exact[:1]
    kinds = [each for each in names if each.endswith((f"_{plain}", f"_{plain.removesuffix('s')}"))]
    # As in `wooden_planks`, where each wood has its own.
    general = plain.removeprefix("wooden_").removeprefix("wood_")
    kinds = kinds or [each for each in names if each.endswith(f"_{general}") and general != plain]
    return kinds[:3] or closest(plain, names, most=2)


def obtaining(game: GameData, item: str) -> str:
    """A sentence on where an item comes from, if the game's data tells."""
    blocks = sorted(game.blocks_dropping(item), key=lambda block: (block != item, len(block)))
    ores = [block for block in blocks if block.endswith("_ore") or block == item]
    inputs = sorted(game.smelted_from(item), key=lambda source: source.endswith("_ore"))
    if ores or (blocks and not inputs and item not in game.recipes):
        return f" Mine {quoted((ores or blocks)[0])} to get it."
    if inputs:
        return f" Smelt {quoted(inputs[0])} to get it."
    if item in game.recipes:
        return " Craft it instead."
    mobs = game.mobs_dropping(item)
    return f" Kill {quoted(mobs[0])} to get it." if mobs else ""
