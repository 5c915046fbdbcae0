"""Finds a Mindcraft checkout, and reads its modules and the bodies that a model wrote."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath, PurePosixPath

from analyzer.entries import Entry
from analyzer.game.data import nearest_version
from analyzer.hosts.mindcraft import coder
from analyzer.hosts.projects import Detection, Files, Project, Unit, module_form, read_modules
from analyzer.library import HostSettings, Library, Skill

_LIBRARIES = ("src/agent/library", "src/agent")
"""Where `skills.js` and `world.js` lie, now and in the first versions."""
_BESIDE = (
    "src/agent/coder.js",
    "src/agent/modes.js",
    "src/agent/library/lockdown.js",
    "src/utils/mcdata.js",
)
_CALLS_THE_LIBRARY = re.compile(r"\b(?:skills|world)\.\w+\(")
_IS_A_MODULE = re.compile(r"^(?:import|export)\b|\bmodule\.exports\b|\brequire\(", re.M)
_VERSION = re.compile(r"""^\s*["']?minecraft_version["']?\s*:\s*["']([\d.]+)["']""", re.M)
_NEW_BODIES = "bots/psn/action-code"
_NO_CHECKOUT = (
    "No Mindcraft checkout is in sight, so calls of `skills` and `world` are not checked."
    " Name yours with `--helpers CHECKOUT`."
)


def detect(files: Files) -> Detection | None:
    if found := _checkout(files):
        return Detection(f"the checkout has {found[1]}/skills.js and world.js", is_certain=True)
    texts = [files.read(path) or "" for path in files.chosen]
    likely = (text for text in texts if "skills." in text or "world." in text)
    bodies = [t for t in likely if _CALLS_THE_LIBRARY.search(t) and _uses_the_library(t)]
    return Detection("the code uses `skills` or `world`") if 2 * len(bodies) > len(texts) else None


def read(files: Files) -> Project:
    root, library = _checkout(files) or (None, "")
    texts = {path: files.read(path) or "" for path in files.chosen}
    chosen = [path for path, text in texts.items() if not _is_template(path, text)]
    paths = [path for path in chosen if _is_module(path, texts[path], root)]
    own = [root / library / name for name in ("skills.js", "world.js")] if root else []
    units, imported = read_modules(files, [*paths, *own], root or files.folder)
    helpers = (*(unit.skill for unit in units[len(paths) :]), *imported)
    named = {unit.path: unit.skill for unit in units}
    beside = (root / name for name in _BESIDE) if root else ()
    sources = [named[path] for path in own]
    sources += (Skill(p.name, text, form="module") for p in beside if (text := files.read(p)))
    version, why = _version(files, root)
    staging = coder.staging(next((Entry(s) for s in sources if s.name == "coder.js"), None))

    def new_unit(skill: Skill) -> Unit:
        if root == files.folder or files.folder.name == "action-code":
            folder = files.folder / (_NEW_BODIES if root == files.folder else "")
            return Unit(
                folder / f"{skill.name}.js", skill, stored=lambda c: coder.as_stored(staging, c)
            )
        return Unit(files.folder / f"{skill.name}.js", skill, stored=lambda c: f"{c.rstrip()}\n")

    bodies = _bodies(files, [path for path in chosen if path not in named])
    host = HostSettings("mindcraft", version, helpers, tuple(sources))
    return Project([*units[: len(paths)], *bodies], host, why, new_unit=new_unit)


def adapt(files: Files, library: Library) -> tuple[Library, tuple[str, ...]]:
    """Bodies that lie outside their checkout get it from `--helpers`."""
    host = library.host
    if host.sources:
        return library, ()
    modules = tuple(each for each in host.helpers if each.form != "body")
    wanted = (*(f"{f}/{n}.js" for f in _LIBRARIES for n in ("skills", "world")), *_BESIDE)
    sources = tuple(each for each in modules if each.name in wanted)
    settings = "\n".join(each.code for each in modules if each.name == "settings.js")
    version = host.game_version or _stated_version(settings)[1]
    host = replace(host, game_version=version, helpers=modules, sources=sources)
    return replace(library, host=host), () if sources else (_NO_CHECKOUT,)


def _checkout(files: Files) -> tuple[PurePath, str] | None:
    """The root, at or above what was named or among it, and where the library lies in it."""
    below = (each for path in files.chosen if path.name == "skills.js" for each in path.parents)
    for root in (files.folder, *files.folder.parents, *below):
        for library in _LIBRARIES:
            if {"skills.js", "world.js"} <= set(files.names(root / library)):
                return root, library
    return None


def _version(files: Files, root: PurePath | None) -> tuple[str | None, str]:
    for name in ("settings.js", "settings.json"):
        stated, known = _stated_version((root and files.read(root / name)) or "")
        if known:
            return (
                known,
                f"{'' if known == stated else f'the nearest to the {stated} '}named in {name}",
            )
    return None, ""


def _stated_version(settings: str) -> tuple[str, str | None]:
    """The version that the settings name, and the nearest for which there is data."""
    match = _VERSION.search(settings)
    return (match[1], nearest_version(match[1])) if match else ("", None)


def _is_template(path: PurePath, text: str) -> bool:
    return path.stem.lower().endswith("template") and "/* CODE HERE */" in text


def _is_module(path: PurePath, text: str, root: PurePath | None) -> bool:
    if module_form(path) == "typescript" or (root and path.is_relative_to(root / "src")):
        return True
    if path.parent.name == "action-code" or coder.unstaged(text) or not _IS_A_MODULE.search(text):
        return False
    entry = Entry(Skill(path.name, text, form="module"))
    if entry.source.problems:
        return not _uses_the_library(text) and "await " not in text.partition("{")[0]
    return entry.scopes.free.keys().isdisjoint(("bot", "skills", "world"))


def _uses_the_library(text: str) -> bool:
    """Whether the code, read as a body, takes `skills` or `world` from its host."""
    stored = coder.unstaged(text)
    entry = Entry(Skill("body", stored.code if stored else text, form="body"))
    if entry.source.problems:
        return "await skills." in text and not re.search(r"^import .*\bskills\b", text, re.M)
    return not entry.scopes.free.keys().isdisjoint(("skills", "world"))


def _bodies(files: Files, paths: list[PurePath]) -> Iterable[Unit]:
    """Each is named by its stem, or by its agent and its stem if another file has that stem."""
    stems = Counter(path.stem for path in paths)
    for path in paths:
        parts = path.relative_to(files.folder).with_suffix("").parts
        longer = PurePosixPath(*(each for each in parts if each not in ("bots", "action-code")))
        name, text = path.stem if stems[path.stem] == 1 else str(longer), files.read(path)
        if stored := coder.unstaged(text or ""):
            yield Unit(path, Skill(name, stored.code, form="body"), stored.locate, stored.stored)
        else:
            yield Unit(path, Skill(name, text or "", form="body"))
