"""Recognises a Node project, and reads its files as modules."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath

from analyzer.entries import Entry
from analyzer.game.data import nearest_version
from analyzer.hosts.projects import Detection, Files, Project, module_form, read_modules
from analyzer.library import HostSettings, Skill
from analyzer.nodes import arguments, key_name, property_name, string_value

_MAY_BE_A_MODULE = re.compile(r"import|export|require\(\s*.(\.|mineflayer[^-])")
"""A quick test that spares the parser the files that cannot be modules."""
_BUILT = frozenset({"dist", "build", "out"})


def detect(files: Files) -> Detection | None:
    """More files are modules than are scripts that take names from a host."""
    texts = {path: files.read(path) or "" for path in files.chosen}
    if not any(module_form(p) != "module" or _MAY_BE_A_MODULE.search(t) for p, t in texts.items()):
        return None
    entries = [_entry(files, path, text) for path, text in texts.items()]
    reasons = [(entry, reason) for entry in entries if (reason := _why_a_module(entry))]
    modules = {entry for entry, _ in reasons}
    if len(modules) <= sum(_needs_a_host(each) for each in entries if each not in modules):
        return None
    entry, reason = min(reasons, key=lambda row: "mineflayer" not in row[1])
    return Detection(f"{entry.name} {reason}")


def read(files: Files) -> Project:
    has_sources = any(module_form(path) == "typescript" for path in files.chosen)
    tops = {path: path.relative_to(files.folder).parts[0] for path in files.chosen}
    built = sorted(_BUILT.intersection(tops.values())) if has_sources else []
    paths = [path for path, top in tops.items() if top not in built]
    units, imported = read_modules(files, paths, files.folder)
    version, why = stated_version(map(Entry, (*(unit.skill for unit in units), *imported)))
    notes = tuple(f"{name}/ is taken for compiled output, and is not read." for name in built)
    host = HostSettings("mineflayer", version, imported)
    if any(module_form(path) == "typescript" for path in paths):
        host = _with_declarations(files, paths, host)
    return Project(units, host, why, notes)


def _with_declarations(files: Files, paths: list[PurePath], host: HostSettings) -> HostSettings:
    """Adds what the TypeScript files, and the `.d.ts` files near them, say exists."""
    from analyzer.typescript import additions  # Most libraries never need its grammar.

    folders = {files.folder, *(path.parent for path in paths)}
    folders |= {folder / name for folder in folders for name in ("types", "@types", "typings")}
    near = (f / name for f in sorted(folders) for name in files.names(f) if name.endswith(".d.ts"))
    typed = (path for path in (*paths, *near) if module_form(path) == "typescript")
    found = [additions((files.read(path) or "").encode(errors="replace")) for path in typed]
    names, members = (
        tuple(name for each in side for name in each) for side in zip(*found, strict=True)
    )
    return replace(host, globals=names, bot_members=members)


def stated_version(entries: Iterable[Entry]) -> tuple[str | None, str]:
    """The game version that every `createBot` names, if they agree, and how it was found."""
    stated = {version: entry.name for entry in entries for version in _versions(entry)}
    if len(stated) != 1 or None in stated:
        return None, "the newest that psn knows"
    [(version, path)] = stated.items()
    if (known := nearest_version(version or "")) is None:
        return None, f"the newest that psn knows, which has no data for the {version} of {path}"
    return known, f"{'' if known == version else f'the nearest to the {version} '}named in {path}"


def _versions(entry: Entry) -> Iterator[str | None]:
    for call in entry.source.of_type("call_expression"):
        if (property_name(call.children[0]) or call.children[0].text) == "createBot":
            pairs = (n for each in arguments(call) for n in each.children if n.type == "pair")
            named = (pair["value"] for pair in pairs if key_name(pair["key"]) == "version")
            yield next(map(string_value, named), None)


def _entry(files: Files, path: PurePath, text: str) -> Entry:
    return Entry(Skill(path.relative_to(files.folder).as_posix(), text, form=module_form(path)))


def _why_a_module(entry: Entry) -> str | None:
    interface = entry.interface
    specifiers = (*interface.requests, *interface.required)
    if "mineflayer" in specifiers:
        return "imports mineflayer"
    if entry.skill.form == "typescript":
        return "is TypeScript"
    if _needs_a_host(entry):
        return None
    if interface.is_es:
        return "is an ES module"
    is_commonjs = interface.exports or interface.whole or any(s[:1] == "." for s in specifiers)
    return "is a CommonJS module" if is_commonjs else None


def _needs_a_host(entry: Entry) -> bool:
    """Whether an entry passes the bot to a function, or uses `mcData`, that it never declares."""
    free = entry.scopes.free
    names = (use.node for uses in free.values() for use in uses)
    calls = (name.parent for name in names if name.role == "function")
    firsts = (first for call in calls if call for first in arguments(call)[:1])
    return "mcData" in free or any(first.text == "bot" for first in firsts)
