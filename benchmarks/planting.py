"""Plants faults in sound skills: those of faults.toml, and slips in the skills' own code."""

import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from analyzer.edits import Edit, apply_edits
from analyzer.library import ChangeSet, Skill
from analyzer.lint import lint
from analyzer.nodes import arguments, is_async
from analyzer.program import Entry, Program
from analyzer.tree import Node

_FAULTS = tomllib.loads(Path(__file__).with_name("faults.toml").read_text(encoding="utf-8"))

DISGUISES = {
    "in place": "{use}",
    "constant": "const plantedValue = {bad};\n{use}",
    "alias": "const plantedFirst = {bad};\nlet plantedValue = plantedFirst;\n{use}",
    "loop": "for (const plantedValue of [{listed}]) {{\n{use} }}",
    "function": "const plantedGiver = () => ({bad});\nconst plantedValue = plantedGiver();\n{use}",
}
_PROBE = re.compile(r"""if \(typeof bot\.\w+ === ["']function["']\) \{?\s*return""")
_NAME_TAKERS = ("mineBlock", "craftItem", "smeltItem", "placeItem", "killMob")


@dataclass(frozen=True)
class Planted:
    kind: str
    disguise: str
    rule: str
    skill: Skill
    """The skill with the fault in it."""
    lines: frozenset[int]
    """That of the bad value and that of its use, if they differ."""

    @property
    def changes(self) -> ChangeSet:
        return ChangeSet((self.skill,))


def sound_entries(program: Program) -> list[Entry]:
    """Those without any finding whose main function is async and takes `bot`."""
    flawed = {finding.skill for finding in lint(program)}
    return [
        entry
        for entry in program.entries.values()
        if entry.name not in flawed and entry.main and is_async(entry.main)
        if [each.name for each in entry.parameters[:1]] == ["bot"] and entry.main["body"].children
    ]


def plant(program: Program, seed: int = 0, rounds: int = 1) -> Iterator[Planted]:
    """Each round has every kind of fault in each of its disguises, in skills drawn at random."""
    entries, chance = sound_entries(program), random.Random(seed)
    for _ in range(rounds):
        for fault, disguise, code, lines in snippets(chance):
            skill, first = _inserted(chance.choice(entries), code, chance)
            places = frozenset(first + line for line in lines)
            yield Planted(fault["kind"], disguise, fault["rule"], skill, places)
        yield from _of_the_library(chance.choice(entries), program.host.linker.joins)


def snippets(chance: random.Random) -> Iterator[tuple[dict, str, str, set[int]]]:
    for fault in _FAULTS["values"]:
        for disguise, form in DISGUISES.items():
            bad = chance.choice(fault["bad"])
            use = fault["use"].replace("$", bad if disguise == "in place" else "plantedValue")
            listed = f"{fault['sound']}, {bad}" if "sound" in fault else bad
            code = form.format(use=use, bad=bad, listed=listed)
            yield fault, disguise, code, {0, code.count("\n")}
    for fault in _FAULTS["statements"]:
        last = {fault["code"].count("\n")}
        yield fault, "in place", fault["code"], last
        yield fault, "loop", f"for (const plantedRound of [1, 2]) {{ {fault['code']} }}", last


def _inserted(entry: Entry, code: str, chance: random.Random) -> tuple[Skill, int]:
    """Before a statement of the main function, once any local `mcData` and `Vec3` are declared."""
    body = entry.main["body"]
    declarations = (each for each in body.children if "require(" in each.text)
    ready = max((each.end for each in declarations), default=0)
    # What follows `if (typeof bot.f === "function") return …` is never reached, so has no fault.
    probes = (each for each in body.children if _PROBE.match(each.text))
    last = min((each.start for each in probes), default=body.end)
    starts = [each.start for each in body.children if ready <= each.start <= last] or [body.end - 1]
    start = chance.choice(starts)
    text = f";\n{code.replace('SELF', entry.main_name)}\n"
    return edited(entry, Edit(start, start, text)), entry.source.line_of(start) + 1


def edited(entry: Entry, edit: Edit) -> Skill:
    return replace(entry.skill, code=apply_edits(entry.skill.code, [edit]))


def _of_the_library(entry: Entry, shared_scope: bool) -> Iterator[Planted]:
    main, name = entry.main, entry.main["name"]
    talk = Edit(main["body"].start, main["body"].end, '{ bot.chat("Done."); }')
    twice = f"function {'killMob' if shared_scope else name.text}() {{}}\n"
    faults = [
        ("replaced function", "replaced-function", Edit(0, 0, twice), 1),
        ("key without a function", "key-mismatch", Edit(name.end, name.end, "Two"), name.line),
    ]
    if len(entry.parameters) == 1:
        faults.append(("skill that only chats", "chat-only", talk, main["body"].line))
    for kind, rule, edit, line in faults:
        yield Planted(kind, "in place", rule, edited(entry, edit), frozenset({line}))


def slips(program: Program) -> Iterator[Planted]:
    """Every slip of a few kinds that can be made in the calls that the sound skills have."""
    for entry in sound_entries(program):
        for call in entry.source.of_type("call_expression"):
            for kind, rule, edit in _slips_in(call):
                lines = frozenset({entry.source.line_of(edit.start)})
                yield Planted(kind, "own code", rule, edited(entry, edit), lines)


def _slips_in(call: Node) -> Iterator[tuple[str, str, Edit]]:
    callee, given, waiting = call["function"], arguments(call), call.parent
    if callee.text.startswith("bot.") and callee.type == "member_expression":
        yield "misspelt method", "unknown-member", Edit(callee.end, callee.end, "Now")
    if callee.text not in _NAME_TAKERS:
        return
    yield "misspelt primitive", "undefined-name", Edit(callee.end, callee.end, "Now")
    yield "dropped bot", "missing-argument", Edit(given[0].start, given[1].start, "")
    if waiting.type == "await_expression" and waiting.parent.type == "expression_statement":
        yield "dropped await", "unawaited-action", Edit(waiting.start, call.start, "")
    if given[1].type == "string":
        yield "misspelt name", "unknown-name", Edit(given[1].end - 1, given[1].end - 1, "x")
