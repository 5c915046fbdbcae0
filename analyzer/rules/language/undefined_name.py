"""Names that nothing declares."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from analyzer.dependence import question
from analyzer.entries import Entry
from analyzer.guards import is_typeof_guarded
from analyzer.hosts.builtins import BUILTINS, MODULE_GLOBALS
from analyzer.modules.interface import requested
from analyzer.program import Program
from analyzer.rules.cheats.host_escape import ESCAPES
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import NameIndex, closest, did_you_mean
from analyzer.scopes import Reference, creation
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A name is declared nowhere: not in the entry, the library or the host.

    Reading it throws a `ReferenceError`. A use behind a `typeof` test is fine. Assigning an
    undeclared name works, but leaks a global into every other skill, so that is a warning.
    What your host adds can be declared with `--helpers`, or `globals` in the settings.

    Bad:
    ```js
    async function gatherSand(bot) {
      await mineBlocks(bot, "sand", 4);
    }
    ```

    Good:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 4);
    }
    ```
    """
    entry = facts.entry
    for name, uses in () if _may_gain_globals(entry) else entry.scopes.free.items():
        if facts.program.lookup(name, entry) is not None or name in ESCAPES:
            continue
        if created := creation(uses):
            message = f"`{name}` is assigned but never declared. Declare it with `let`."
            staging = facts.host.staging if entry.skill.form == "body" else None
            is_strict = entry.interface.is_es or (staging and staging.is_strict)
            yield Report(created.node, message, severity=None if is_strict else "warning")
        elif not _is_created_elsewhere(facts.program, name):
            unguarded = [use for use in uses if not is_typeof_guarded(use.node)]
            advice = _advice(facts, unguarded[0]) if unguarded else ""
            yield from (Report(use.node, f"`{name}` is not defined. {advice}") for use in unguarded)


def _may_gain_globals(entry: Entry) -> bool:
    """Whether the module imports a package only for its effects, which may add globals."""
    bare = (each for each in entry.source.of_type("import_statement") if len(each.children) == 1)
    return any(not (requested(each) or ".").startswith((".", "dotenv")) for each in bare)


@question
def _is_created_elsewhere(program: Program, name: str) -> bool:
    users = (*(program.entries[other] for other in program.mentioners(name)), *program.helpers)
    return any(name in entry.outline.created for entry in users)


@question
def _similar_shared_names(program: Program, name: str) -> list[str]:
    """Two, as one may be that of the function that asks."""
    index = program.memo(NameIndex, lambda: _index(frozenset(program.shared_names())))
    return closest(name, index.around(name), most=2)


@lru_cache(maxsize=1)
def _index(names: frozenset[str]) -> NameIndex:
    """Most edits leave the names as they were."""
    return NameIndex(names)


def _advice(facts: Facts, use: Reference) -> str:
    name, host = use.name, facts.host
    if any(binding.name == name for binding in facts.entry.scopes.declared.values()):
        return "Its declaration is in another block or function: move it to where both can see it."
    if host.member("Bot", name):
        return f"Did you mean `bot.{name}`?"
    if path := next((each for each in host.primitives if each.endswith(f".{name}")), None):
        return f"Did you mean `{path}`?"
    if facts.entry.skill.form == "body" and "require" not in host.globals and host.imports:
        given = ", ".join(f"`{each}`" for each in host.globals if each not in BUILTINS)
        if name in MODULE_GLOBALS or name in ("mcData", "goals") or host.member("Goals", name):
            return f"Beside the language's own names, this code has only `bot`, {given}."
    if name == "goals" or host.member("Goals", name):
        return f'Take it from `require("mineflayer-pathfinder"){".goals" * (name != "goals")}`.'
    local = [each for scope in use.scope.chain() for each in scope.bindings]
    known = [*host.globals, *_similar_shared_names(facts.program, name), *local]
    others = (each for each in known if each != facts.entry.main_name)
    return did_you_mean(name, others).strip() or "Define it, or use something that exists."
