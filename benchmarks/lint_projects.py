"""Lints the reference projects in PSN_PROJECTS as they lie, and plants faults in them.

A library of scripts gets the faults of `lint_faults`. A module gets those that need none of
Voyager's primitives and whose rule applies to it, in any async function that has a `bot`.
"""

import os
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import psn_tools as psn
from analyzer.edits import Edit
from analyzer.hosts.voyager.primitives import CONTRACTS
from analyzer.lint import lint
from analyzer.nodes import FUNCTIONS, is_async
from analyzer.program import Entry, Program
from analyzer.rules.registry import RULES
from analyzer.tree import Node
from benchmarks.lint_faults import is_reported
from benchmarks.planting import Planted, edited, plant, slips, snippets

PROJECTS = (
    "ADAM/Adam/ActionLib",
    "Voyager/skill_library/trial3",
    "Voyager/voyager/env/mineflayer",
    "mindcraft",
    "minecraft-mcp-server/src",
    "mineflayer/examples",
)
ROUNDS = 2


def in_modules(program: Program, seed: int) -> Iterator[Planted]:
    chance = random.Random(seed)
    places = [(entry, each) for entry in _modules(program) for each in _statements_with_bot(entry)]
    for fault, disguise, code, lines in (each for _ in range(ROUNDS) for each in snippets(chance)):
        entry, statement = chance.choice(places)
        applies = program.host.policy.applies(
            entry.skill.form, fault["rule"], RULES[fault["rule"]].family
        )
        if applies and CONTRACTS.keys().isdisjoint(re.findall(r"\w+", code)):
            code = code.replace("mcData", "bot.registry")
            code = code.replace("new Vec3(", 'new (require("vec3").Vec3)(')
            skill = edited(entry, Edit(statement.start, statement.start, f";\n{code}\n"))
            shifted = frozenset(statement.line + 1 + line for line in lines)
            yield Planted(fault["kind"], disguise, fault["rule"], skill, shifted)


def slips_in_modules(program: Program) -> Iterator[Planted]:
    """Each call of a method of `bot` misspelt, and each awaited one without its `await`."""
    for entry in _modules(program):
        for call in entry.source.of_type("call_expression"):
            callee, waiting = call["function"], call.parent
            if not re.fullmatch(r"(this\.)?bot(\.\w+)+", callee.text):
                continue
            typo = edited(entry, Edit(callee.end, callee.end, callee.text[-1]))
            lines = frozenset({callee.line})
            yield Planted("misspelt method", "own code", "unknown-member", typo, lines)
            if waiting.type == "await_expression" and waiting.parent.type == "expression_statement":
                hasty = edited(entry, Edit(waiting.start, call.start, ""))
                yield Planted("dropped await", "own code", "unawaited-action", hasty, lines)


def _modules(program: Program) -> list[Entry]:
    return [entry for entry in program.entries.values() if entry.is_module]


def _statements_with_bot(entry: Entry) -> Iterator[Node]:
    for function in filter(is_async, entry.source.of_type(*FUNCTIONS)):
        body = function["body"]
        for statement in body.children if body.type == "statement_block" else ():
            bot = entry.scopes.scope_at(statement).lookup("bot")
            if bot and bot.declarations[0].end < statement.start:
                yield statement


def main() -> None:
    if not (folder := os.environ.get("PSN_PROJECTS")):
        print("Skipped: PSN_PROJECTS names no folder of reference projects.")
        return
    for seed, name in enumerate(sys.argv[1:] or PROJECTS):
        program = Program(psn.load(Path(folder, name)))
        found = Counter(finding.rule for finding in lint(program))
        if _modules(program):
            faults = chain(in_modules(program, seed), slips_in_modules(program))
        else:
            faults = chain(plant(program, seed, ROUNDS), slips(program))
        planted, missed = Counter(), Counter()
        for fault in faults:
            planted[fault.disguise == "own code"] += 1
            if not is_reported(program, fault):
                missed[fault.disguise == "own code"] += 1
                print(f"  missed: {fault.kind} in {fault.skill.name}:{max(fault.lines)}")
        written, slipped = (f"{planted[k] - missed[k]} of {planted[k]}" for k in (False, True))
        print(
            f"{name}: {found.total()} findings, {found['syntax-error']} syntax errors."
            f" Reported: {written} faults written in, {slipped} slips."
        )


if __name__ == "__main__":
    main()
