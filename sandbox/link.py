"""Joins a skill and all that it needs into one script, by the rule of its host."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from analyzer.bots import is_given_bot
from analyzer.entries import Entry
from analyzer.errors import PsnError
from analyzer.hosts.builtins import BUILTINS
from analyzer.hosts.profile import Host
from analyzer.hosts.types import Declaration
from analyzer.nodes import FUNCTION_DECLARATIONS
from analyzer.program import Definition, HostGlobal, Program
from sandbox.instrument import LOADER, Instrumented, instrument, instrumented
from sandbox.modules import definition, host_imports, runtime

_IDENTIFIER = re.compile(r"[^\W\d][\w$]*|\$[\w$]*")
_OF_THE_HOST = frozenset({"console", "setTimeout", "setInterval", "clearTimeout", "clearInterval"})
_NOT_IN_QUICKJS = frozenset({"Intl", "WeakRef", "FinalizationRegistry", "Atomics"})
_IN_EVERY_ENGINE = frozenset({"performance", "queueMicrotask"})


@dataclass(frozen=True, eq=False)
class Link:
    entries: tuple[Instrumented, ...]
    text: str
    """The JSON that `js/runtime/` takes as a `link`."""
    key: str
    """A hash that is equal for links that behave the same."""


def link(program: Program, skill: str) -> Link:
    if skill not in program.skills:
        raise PsnError(f"the library has no skill named {skill!r}")
    return program.memo(("link", skill), lambda: _link(program, skill))


def running_entry(program: Program, skill: str) -> Entry:
    """The entry whose code runs for a skill: in one scope, the last to declare its function."""
    entry = program.skills[skill]
    is_joined = program.host.linker.joins and not entry.is_module
    meaning = program.lookup(entry.main_name or "") if is_joined else None
    return meaning.entry if isinstance(meaning, Definition) else entry


def _link(program: Program, skill: str) -> Link:
    target = program.skills[skill]
    needed = [] if target.is_module else program.dependencies([target.name])
    library = [instrumented(e) for name in needed if not (e := program.entries[name]).is_module]
    own = (each for each in program.helpers if needed and not each.is_module)
    helpers = [instrument(f"{entry.name}.js", entry.skill.code) for entry in own]
    scripts = [part.entry for part in (*library, *helpers)]
    imported = [each for entry in scripts for each in program.imported_by(entry)]
    reached = program.modules.reached_from([target] if target.is_module else imported)
    modules = list(map(instrumented, reached))
    if target.is_module:
        prologue, bodies, result = "return(async()=>{", list[str](), _export_of(target, skill)
    else:
        join = _join_in_one_scope if program.host.linker.joins else _join_in_own_scopes
        prologue, bodies, result = join(program, library, helpers, target)
    parts = (*modules, *library, *helpers)
    hosted = sorted(set(_host_names(program, [part.entry for part in parts])))
    names = ",".join([*hosted, *(part.handle for part in parts), LOADER])
    lines = f"({{runtime:{runtime(program.host.name)},async library({names}){{".split("\n")
    first_lines = [_append(lines, definition(program, part)) for part in modules]
    lines[-1] += prologue + host_imports(program, scripts) + _spoiled(program.host, library)
    first_lines += [_append(lines, body) for body in bodies]
    lines.append(f";return {result}}})()}}}})")
    text = json.dumps(
        {
            "source": "\n".join(lines),
            "globals": hosted,
            "takesBot": is_given_bot(program, target),
            "entries": [
                {
                    "name": part.entry.name,
                    "firstLine": line,
                    "isHosts": part.entry.is_module and not target.is_module,
                    "botSuppliedAt": _supplied_calls(program.host, part.entry),
                }
                for part, line in zip(parts, first_lines, strict=True)
            ],
            **_contracts(program.host),
        }
    )
    return Link(parts, text, hashlib.sha256(text.encode()).hexdigest())


def _supplied_calls(host: Host, entry: Entry) -> list[int]:
    calls = entry.source.of_type("call_expression") if host.staging else ()
    return [call.index for call in calls if host.staging and host.staging.supplies_bot(call)]


def _spoiled(host: Host, parts: list[Instrumented]) -> str:
    """Code that makes a run `unsupported` if the host would break one of the bodies as it stages
    it."""
    spoiled = (p for p in parts if host.staging and host.staging.breakage(p.entry.source))
    return "".join(f'{p.handle}.unsupported("what its host makes of this code");' for p in spoiled)


def _append(lines: list[str], code: str) -> int:
    """Appends code to the lines, and gives the number of its first line."""
    first = len(lines) + 1
    lines += code.split("\n")
    return first


def _export_of(target: Entry, skill: str) -> str:
    where = f"{json.dumps(target.name)},{json.dumps(target.export)}"
    function = f"await {LOADER}.method({where})"
    return f"{instrumented(target).handle}.skill({function},{json.dumps(skill)})"


def _join_in_one_scope(
    program: Program, library: list[Instrumented], helpers: list[Instrumented], target: Entry
) -> tuple[str, list[str], str]:
    """Joins entries in one scope.

    The host loads primitives last, so they win over an entry's function.
    """
    outer, inner = "", ""
    for part in library:
        for name, binding in program.exports(part.entry).items():
            meaning = program.lookup(name)
            wins = isinstance(meaning, Definition) and meaning.entry.name == part.entry.name
            if binding is None and wins and _IDENTIFIER.fullmatch(name):
                inner += f"var {name}={part.handle}.broken();"
            elif binding and binding.kind == "function" and isinstance(meaning, HostGlobal):
                outer += f"const {part.handle}{name}={name};"
                inner += f"{name}={part.handle}{name};"
            elif wins and name == part.entry.main_name:
                inner += _traced(part)
    bodies = [f";{part.code}" for part in (*library, *helpers)]
    result, runner = _main_of(target), running_entry(program, target.name)
    if runner.main_name != target.main_name:  # Another entry's helper has taken the name.
        result = f"{instrumented(target).handle}.skill({result})"
    return f"{outer}return(async()=>{{{inner}", bodies, result


def _join_in_own_scopes(
    program: Program, library: list[Instrumented], helpers: list[Instrumented], target: Entry
) -> tuple[str, list[str], str]:
    declared, bodies = "", []
    for part in library:
        entry, main = part.entry, f"{part.handle}main"
        supplied = program.host.supplies_bot and is_given_bot(program, program.entries[entry.name])
        body = f";const {main}=await(async()=>{{{_traced(part)}{part.code}\n"
        body += f";return {_main_of(entry)}}})();"
        for name in program.exports(entry):
            meaning = program.lookup(name)
            wins = isinstance(meaning, Definition) and meaning.entry.name == entry.name
            if wins and _IDENTIFIER.fullmatch(name) and _is_used(name, [*library, *helpers]):
                declared += f"let {name};"
                body += f"{name}={f'{part.handle}.withBot({main})' if supplied else main};"
        bodies.append(body)
    bodies += (f";{part.code}" for part in helpers)
    result = f"{instrumented(target).handle}main"
    return f"return(async()=>{{{declared}", bodies, result


def _is_used(name: str, parts: list[Instrumented]) -> bool:
    """Whether any entry uses this name.

    A skill's key need not be a valid one: it may be `class`.
    """
    return any(name in part.entry.scopes.free for part in parts)


def _traced(part: Instrumented) -> str:
    """Code that traces a declared main function. `instrument` wraps one that is an expression."""
    main, name = part.entry.main, part.entry.main_name
    is_declaration = main is not None and main.type in FUNCTION_DECLARATIONS
    return f"{name}={part.handle}.skill({name});" if is_declaration else ""


def _main_of(entry: Entry) -> str:
    if entry.source.problems:
        return f"{instrumented(entry).handle}.broken()"
    return entry.main_name or "undefined"


def _host_names(program: Program, entries: list[Entry]) -> Iterator[str]:
    """The names that the host must hand to this code. The engine has the language's own."""
    for entry in entries:
        given = program.host.module_globals if entry.is_module else program.host.globals
        for name in (*entry.scopes.free, *entry.scopes.top.bindings):
            is_language = name in BUILTINS or name in _IN_EVERY_ENGINE
            provided = not is_language or name in _OF_THE_HOST or name in _NOT_IN_QUICKJS
            is_imported = name in program.host.imports and not entry.is_module
            if provided and name in given and not is_imported:
                yield name


@cache
def _contracts(host: Host) -> dict[str, Any]:
    """What the tracer needs of the host profile."""
    shapes = ("Bot", "Pathfinder", "CollectBlock", "Tool", "PVP", "Chest", "Furnace")
    tables = [host.primitives, *(host.types[s].members for s in shapes if s in host.types)]
    actions = (name for table in tables for name, each in table.items() if each.is_action)
    return {
        "asynchronous": sorted({name.rpartition(".")[2] for name in actions}),
        "kinds": {label: kind for label, d in _callable(host) if (kind := _kind(d))},
        "defaults": {
            name: [_number(parameter.default) for parameter in signature.parameters]
            for name, primitive in host.primitives.items()
            for signature in primitive.signatures[:1]
        },
    }


def _callable(host: Host) -> Iterator[tuple[str, Declaration]]:
    """The functions that a run watches, by their names in a trace. Each window is `window`."""
    yield from host.primitives.items()
    members = host.types["Bot"].members
    holders = {f"bot.{name}": str(member.type) for name, member in members.items()}
    windows = (name for name, shape in host.types.items() if "Window" in (name, *shape.bases))
    for path, shape in (("bot", "Bot"), *holders.items(), *(("window", w) for w in windows)):
        if shape in host.types and any(d.role for d in host.types[shape].members.values()):
            yield from ((f"{path}.{n}", d) for n, d in host.types[shape].members.items())


def _kind(declaration: Declaration) -> str | None:
    """How the tracer treats a function, or None for a plain action."""
    if declaration.verb in ("listens", "unlistens", "opens"):
        return declaration.verb
    return "reads" if declaration.signatures and declaration.effect in ("pure", "reads") else None


def _number(source: str | None) -> int | None:
    return int(source) if source and source.isdecimal() else None
