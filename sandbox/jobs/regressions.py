"""Whether a skill still does, after an edit, what it was seen to do before."""

from __future__ import annotations

from dataclasses import replace

from analyzer.program import Program
from sandbox.jobs.causes import Cause, cause_of
from sandbox.jobs.code import SkillCode
from sandbox.jobs.judging import Job
from sandbox.jobs.supplies import family
from sandbox.jobs.trials import Trials
from sandbox.jobs.worlds import GenerousWorlds, rearranged
from sandbox.sandbox import Sandbox
from sandbox.world import World


def regression(sandbox: Sandbox, new: Program, skill: str, before: Job, seed: int) -> Cause | None:
    """Why the new version fails where the old one delivered, if it does.

    It may need new things, but not what the old one got for itself.
    """
    if before.promise is None or not before.successes:
        return None
    generous = before.successes[0]
    code = SkillCode(sandbox.game, new, skill, generous.args)
    trials = Trials(sandbox, code, before.promise)
    for case in before.successes:
        world = case.world
        trials.run_to_its_end(world)
        if not trials.falls_short(world):
            continue
        lacking = _families(generous.world) - _families(world)
        if new.host.game:
            worlds = GenerousWorlds(new.host.game, code, before.promise.readings, seed)
            world = worlds.settled(_enriched(world, worlds.first(), generous.world), trials)
        if all(map(trials.falls_short, [world, *rearranged(world)])):
            where = f"holding no {' or '.join(sorted(lacking))}" if lacking else "in the same world"
            return cause_of(trials, "regression", f"after the edit, {where}, it", world)
    return None


def _families(world: World) -> set[str]:
    return set(map(family, world.inventory))


def _enriched(world: World, new: World, old: World) -> World:
    """The world, with all that the new version's generous world has and the old one's had not."""
    had, cells = _families(old) - _families(world), {block.position for block in world.blocks}
    return replace(
        world,
        inventory={n: c for n, c in new.inventory.items() if family(n) not in had}
        | {**world.inventory},
        nearby={n: c for n, c in new.nearby.items() if n not in old.nearby} | {**world.nearby},
        vitals={**new.vitals, **world.vitals},
        blocks=(*world.blocks, *(block for block in new.blocks if block.position not in cells)),
    )
