"""Differential execution of two libraries."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

from analyzer.errors import PsnError
from analyzer.library import Library
from analyzer.program import Program
from psn_tools.games import game_for
from psn_tools.tools.execution.running import require_skills
from sandbox.differential import compare as differential
from sandbox.differential.compare import Comparison, changed_out_of_reach
from sandbox.differential.exports import changed_exports
from sandbox.pool import SandboxPool
from sandbox.sandbox import Sandbox


def compare(
    old: Library,
    new: Library,
    *,
    skills: Sequence[str] = (),
    seed: int = 0,
    ignore_chat: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> list[Comparison]:
    """Prove each skill of the old library equivalent to the new one, or run the two together.

    A skill that the new library lacks has the verdict `removed`.
    """
    before, after = Program(old), Program(new)
    names, failed = skills_to_compare(before, after, skills)
    if before.modules.by_path and not before.skills:
        raise PsnError("there is nothing to compare: no module exports a function")
    shared = before.skills.keys() & after.skills.keys() or old.skills.keys() & new.skills.keys()
    if not shared or not (names or failed):
        raise PsnError("the libraries have no skill in common")
    sandbox = Sandbox(game_for(old.host))
    with SandboxPool(sandbox) as pool:
        compared = differential.compare(
            sandbox,
            before,
            after,
            names,
            seed=seed,
            ignore_chat=ignore_chat,
            pool=pool,
            progress=progress,
        )
    return [*compared, *failed]


def skills_to_compare(
    old: Program, new: Program, chosen: Sequence[str]
) -> tuple[list[str], list[Comparison]]:
    """The skills that can be run in both versions, and a failing verdict for each that cannot."""
    require_skills(old.library, chosen, "the old library")
    require_skills(new.library, chosen, "the new library")
    if (old.host.name, old.host.game_version) != (new.host.name, new.host.game_version):
        raise PsnError("the libraries are for different hosts or game versions; pass --host")
    names, failed = [], []
    for name in dict.fromkeys(chosen or (*old.skills, *new.skills)):
        if name not in new.skills:
            failed.append(Comparison(name, "removed", 0, 0, reason="the new library lacks it"))
        elif reason := _why_not_runnable(name, old, new) or _changed_import(name, old, new):
            failed.append(Comparison(name, "inconclusive", 0, 0, reason=reason))
        elif chosen or (name in old.skills and old.skills[name].main):
            names.append(name)
    if not chosen:
        why = "it has changed, and runs do not read it"
        files = dict.fromkeys(file for _, file in _changed_data(old, new))
        failed += _beside_the_skills(old, new)
        failed += (Comparison(file, "inconclusive", 0, 0, reason=why) for file in files)
    return names, failed


def _changed_data(old: Program, new: Program) -> list[tuple[str, str]]:
    """Each module that imports a changed file which is not code, with that file."""
    before, after = old.library.imported_data, new.library.imported_data
    return [key for key in before if key in after and before[key] != after[key]]


def _changed_import(name: str, old: Program, new: Program) -> str | None:
    skill, changed = old.skills.get(name), _changed_data(old, new)
    if not (changed and skill and skill.is_module):
        return None
    loaded = {module.name for module in old.modules.reached_from([skill])}
    file = next((file for module, file in changed if module in loaded), None)
    return file and f"it loads {file}, which has changed"


def _beside_the_skills(old: Program, new: Program) -> list[Comparison]:
    """Verdicts on what no run can speak for: unloaded modules, and exports that are no skills."""
    verdicts = changed_out_of_reach(old, new)
    told = {verdict.name for verdict in verdicts}
    lost = {(e.name, e.export) for name, e in old.skills.items() if name not in new.skills}
    for each in changed_exports(old, new):
        if each.module not in told and (each.module, each.name) not in lost:
            name = f"{each.module}:{each.name}"
            verdict: Literal["removed", "inconclusive"] = (
                "removed" if each.is_lost else "inconclusive"
            )
            verdicts.append(Comparison(name, verdict, 0, 0, reason=each.reason))
    return verdicts


def _why_not_runnable(name: str, old: Program, new: Program) -> str:
    """Why two versions cannot be run, if so. One that has stopped parsing is run, to show that."""
    before = old.skills.get(name)
    if before and before.source.problems:
        return f"the old version does not parse: {before.source.problems[0].message}"
    if not (before and before.main) and (problems := new.skills[name].source.problems):
        return f"the new version does not parse: {problems[0].message}"
    return ""
