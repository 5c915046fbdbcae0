"""The verdict on a skill: `works` with a witness, `fails` with a cause, or `unknown` and why."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Literal

from analyzer.game.data import GameData
from analyzer.program import Program
from sandbox.jobs.causes import Cause, cause_of
from sandbox.jobs.code import SkillCode
from sandbox.jobs.doubts import doubt, lacks_a_step
from sandbox.jobs.faults import Inquiry
from sandbox.jobs.goals import Goal, gained, owned
from sandbox.jobs.idleness import idleness
from sandbox.jobs.misdirection import greedy_check, misdirected_check
from sandbox.jobs.needs import gifts_of, least_world, needs_of
from sandbox.jobs.parameters import (
    asked_for_many,
    at_building_sites,
    missed_destination,
    misused_argument,
)
from sandbox.jobs.promises import Promise, read_promise, states_a_promise
from sandbox.jobs.qualifiers import ignored_qualifier
from sandbox.jobs.trials import Trials
from sandbox.jobs.worlds import GenerousWorlds
from sandbox.link import link
from sandbox.sandbox import Sandbox
from sandbox.search.crashes import fair_outcomes
from sandbox.search.explore import Exploration, explore
from sandbox.world import Case, World

JobVerdict = Literal["works", "fails", "unknown"]
NO_PROMISE = "it promises nothing that can be measured"
_WORLDS_EXPLORED = 72
_MOST_CUT_OFF = 3
_PLENTIFUL = ("gained", "dug", "placed", "stored")
"""The goals for which a generous world holds enough."""
_EXPLORED_AND_TRACED = 12


@dataclass(frozen=True)
class Job:
    """Whether a skill does what it promises."""

    verdict: JobVerdict
    promise: Promise | None = None
    reason: str = ""
    """Why it fails, or why that is unknown."""
    cause: Cause | None = None
    """Of `fails`."""
    witness: Case | None = None
    """A case in which it delivers, which a skill that fails in others may have too."""
    needs: tuple[Goal, ...] = ()
    """What the witness holds and has near."""
    gives: tuple[Goal, ...] = ()
    """All that it brings about there, what it promises first."""
    uses_up: frozenset[str] = frozenset()
    """The needs that are gone afterwards."""
    successes: tuple[Case, ...] = field(default=(), repr=False)
    """The most and the least generous case in which it was seen to deliver."""


@dataclass(frozen=True)
class Brief:
    """What the user has said of a skill."""

    task: str = ""
    goals: tuple[Goal, ...] = ()
    cases: tuple[Case, ...] = ()
    """Where it is said to deliver."""


def judge(
    sandbox: Sandbox, program: Program, skill: str, brief: Brief | None = None, seed: int = 0
) -> Job:
    """The verdict, with a generous witness and without `needs` and `gives`."""
    said, stored = brief or Brief(), program.skills[skill].skill
    told = stored.description, stored.successes > 0, bool(program.callers(stored.name))
    key = ("job", program.host, skill, link(program, skill).key, told, repr(said), seed)
    return sandbox.remember(key, lambda: _judge(sandbox, program, skill, said, seed))


def examine(
    sandbox: Sandbox, program: Program, skill: str, brief: Brief | None = None, seed: int = 0
) -> Job:
    """The verdict with the least witness. A skill without a promise is taken at what it makes."""
    job = judge(sandbox, program, skill, brief, seed)
    if program.skills[skill].main is None or program.skills[skill].source.problems:
        return job
    code = SkillCode(sandbox.game, program, skill)
    if job.promise and job.successes:
        trials, world = Trials(sandbox, code, job.promise), job.successes[-1].world
    elif job.verdict == "unknown" and (seen := _as_observed(sandbox, code, seed)):
        trials, world = seen
    else:
        return job
    least = least_world(world, trials.run_to_its_end(world), trials.delivers)
    run, promised = trials.run(least), {n for goal in trials.promise.readings for n in goal.names}
    return replace(
        job,
        witness=trials.case(least),
        needs=needs_of(least),
        gives=tuple(sorted(gifts_of(run, least), key=lambda gift: gift.names[0] not in promised)),
        uses_up=frozenset(Counter(least.inventory) - owned(run.state)),
    )


def returns_in_a_generous_world(sandbox: Sandbox, program: Program, skill: str) -> bool:
    """With chests where its code expects them, whatever it promises."""
    if (game := program.host.game) is None or program.skills[skill].main is None:
        return False
    trials = Trials(sandbox, SkillCode(sandbox.game, program, skill), Promise.of(()))
    return trials.delivers(_generous(GenerousWorlds(game, trials.code, (), 0), trials))


def _judge(sandbox: Sandbox, program: Program, skill: str, brief: Brief, seed: int) -> Job:
    entry = program.skills[skill]
    if entry.source.problems or entry.main is None:
        return Job("unknown", reason="it cannot be run")
    code = SkillCode(sandbox.game, program, skill)
    promise = Promise.of(brief.goals) if brief.goals else read_promise(code, brief.task)
    if brief.task and not brief.goals and not states_a_promise(code, brief.task):
        return Job("unknown", reason="its declared task names nothing that can be measured")
    is_told = bool(brief.goals or brief.task)
    if not is_told and (cause := misused_argument(sandbox, code, seed)):
        return Job("fails", None, cause.message, cause)
    if promise:
        job = _by_its_promise(Trials(sandbox, code, promise), brief, seed)
        if job.verdict == "works" and (cause := _with_many(sandbox, code, promise, brief, seed)):
            return replace(job, verdict="fails", reason=cause.message, cause=cause)
        return job
    cause = idleness(sandbox, code, seed) or missed_destination(sandbox, code, seed)
    return Job("fails", None, cause.message, cause) if cause else Job("unknown", reason=NO_PROMISE)


def _by_its_promise(trials: Trials, brief: Brief, seed: int) -> Job:
    code, promise, game = trials.code, trials.promise, trials.code.program.host.game
    given = [case.world for case in brief.cases if case.args == code.args]
    if game is None:
        others = (*given, *_explored(_exploration(trials, seed), code))
        world = next(filter(trials.delivers, others), None)
        unknown = Job("unknown", promise, "it delivered in no world that was tried")
        return _works(trials, world) if world else unknown
    job = _Search(trials, game, seed).run(given)
    return _with_other_arguments(job, trials, game, seed) if job.verdict == "unknown" else job


def _with_many(
    sandbox: Sandbox, code: SkillCode, promise: Promise, brief: Brief, seed: int
) -> Cause | None:
    """A cause, if a skill that handles a few of a thing miscounts when it is asked for many."""
    game, many = code.program.host.game, asked_for_many(code)
    if not (game and many) or brief.goals or (larger := read_promise(many, brief.task)) is None:
        return None
    goals = [goal for claim in larger.claims for goal in claim.goals]
    items = (game.items[name] for goal in goals if goal.kind == "gained" for name in goal.names)
    has_room = all(item.stack_size > 1 for item in items)
    if larger == promise or not has_room or any(goal.kind not in _PLENTIFUL for goal in goals):
        return None
    search = _Search(Trials(sandbox, many, larger), game, seed)
    run = search.trials.run_to_its_end(search.first)
    # A step that complains here may only have run out of what the world holds.
    if run.status != "ok" or any(step.complaint for step in search.trials.steps(search.first)):
        return None
    job = search.run(())
    if job.verdict != "fails" or job.cause is None:
        return None
    return replace(job.cause, message=f"when it is asked for {many.amount()}, {job.cause.message}")


def _with_other_arguments(job: Job, trials: Trials, game: GameData, seed: int) -> Job:
    """The verdict on a builder. It fails if it does so at every site, and began at one."""
    failures = []
    for code in at_building_sites(trials.code, trials.promise):
        search = _Search(Trials(trials.sandbox, code, trials.promise), game, seed)
        found = search.run(())
        if found.verdict != "fails":
            return found if found.verdict == "works" else job
        failures += [found] * bool(search.trials.run(search.first).deeds.tally("placed"))
    return next(iter(failures), job)


class _Search:
    def __init__(self, trials: Trials, game: GameData, seed: int) -> None:
        self.trials, self.seed = trials, seed
        self.worlds = GenerousWorlds(game, trials.code, trials.promise.readings, seed)
        self.first = _generous(self.worlds, trials)
        self.tried: list[World] = []

    def run(self, given: Sequence[World]) -> Job:
        trials, first = self.trials, self.first
        trials.run_to_its_end(first)
        if trials.explores_without_end(first):
            reason = "it explores without end, perhaps for more than a generated world holds"
            return Job("unknown", trials.promise, reason)
        for world in self._in_turn([first], self.worlds.variants(first)):
            if trials.delivers(world):
                return self._inquire(world)
        is_provable = all(claim.goals for claim in trials.promise.claims)
        for world in self._in_turn(given, self.worlds.others(first), self._explored()):
            if trials.delivers(world):
                return self._found(
                    _works(trials, world), misdirected_check(trials, self.worlds, first, world)
                )
            if not is_provable and not all(map(trials.falls_short, self.tried)):
                return self._found(
                    self._undecided(), misdirected_check(trials, self.worlds, first, world)
                )
        return self._undecided() if self._has_come_close() else self._nowhere()

    def _in_turn(self, *groups: Iterable[World]) -> Iterator[World]:
        for world in chain(*groups):
            cut_off = [run for run in map(self.trials.run, self.tried) if run.status == "limit"]
            if len(cut_off) >= _MOST_CUT_OFF or any(run.trace is None for run in cut_off):
                return  # Such runs are slow, and more of them tell nothing new.
            self.tried.append(self.worlds.settled(world, self.trials))
            yield self.tried[-1]

    def _explored(self) -> Iterator[World]:
        yield from _explored(_exploration(self.trials, self.seed), self.trials.code)

    def _inquire(self, world: World) -> Job:
        inquiry = Inquiry(self.trials, self.worlds, world)
        cause = None
        if not self.trials.code.has_guessed_arguments:
            cause = (
                greedy_check(self.trials, self.first, world)
                or inquiry.find_cause()
                or ignored_qualifier(self.trials, world)
            )
        return self._found(_works(self.trials, world, inquiry.world), cause)

    def _found(self, job: Job, cause: Cause | None) -> Job:
        if cause and cause.is_doubtful:
            return replace(
                job, verdict="unknown", reason=f"its fuel is just enough on paper: {cause.message}"
            )
        return replace(job, verdict="fails", reason=cause.message, cause=cause) if cause else job

    def _has_come_close(self) -> bool:
        runs = ((self.trials.run(world), world) for world in self.tried)
        return any(r.status == "ok" and not self.trials.promise.is_broken_by(r, w) for r, w in runs)

    def _undecided(self) -> Job:
        promise = self.trials.promise
        if promise.source == "steps":
            return Job("unknown", reason=NO_PROMISE)
        if not all(claim.goals for claim in promise.claims):
            return Job("unknown", promise, "its promise does not say when the job is done")
        runs = [(self.trials.run(world), world) for world in self.tried]
        unkept = (c for c in promise.claims if not any(c.is_kept_by(*each) for each in runs))
        met = (d for c in unkept for d in c.doubts if any(d.is_met_by(*each) for each in runs))
        if weaker := next(met, None):
            return Job(
                "unknown", promise, f"it can {weaker}, which may or may not be what is meant"
            )
        return Job("unknown", promise, "it kept each part of its promise, but never all at once")

    def _nowhere(self) -> Job:
        trials, promise = self.trials, self.trials.promise
        found = _exploration(trials, self.seed)
        is_certain = lacks_a_step(trials, found)
        reason = None if is_certain else doubt(trials, self.worlds, self.tried, found)
        situation = "even with all that it could need at hand it"
        cause = cause_of(trials, "delivers-nowhere", situation, self.first)
        if reason is None and trials.code.stored.successes:
            reason = f"the library records a success, perhaps of older code. Here, {cause.message}"
        if reason:
            return Job("unknown", None if promise.source == "steps" else promise, reason)
        return self._found(Job("unknown", promise), cause)


def _generous(worlds: GenerousWorlds, trials: Trials) -> World:
    return worlds.settled(worlds.first(), trials)


def _works(trials: Trials, *worlds: World) -> Job:
    cases = tuple(map(trials.case, worlds))
    job = Job("works", trials.promise, witness=cases[0], successes=cases)
    if trials.promise.is_partial:
        return replace(job, verdict="unknown", reason="only a part of its job can be measured")
    return job


def _exploration(trials: Trials, seed: int) -> Exploration:
    code = trials.code
    return explore(trials.sandbox, code.program, code.skill, seed, _WORLDS_EXPLORED)


def _explored(found: Exploration, code: SkillCode) -> list[World]:
    """The worlds in which the search for coverage saw it act and return, the busiest first."""
    fair = (o for o in fair_outcomes(found, code.program) if not o.case.world.faults)
    busy = sorted((o for o in fair if o.status == "ok" and o.actions), key=lambda o: -o.actions)
    return [outcome.case.world for outcome in busy[:_EXPLORED_AND_TRACED]]


def _as_observed(sandbox: Sandbox, code: SkillCode, seed: int) -> tuple[Trials, World] | None:
    """Held to what it makes last, in the first world in which it makes anything."""
    trials = Trials(sandbox, code, Promise.of(()))
    game = code.program.host.game
    generous = [_generous(GenerousWorlds(game, code, (), seed), trials)] if game else []
    for world in (*generous, *_explored(_exploration(trials, seed), code)):
        run = trials.run(world)
        kept = gained(run.trace) if run.trace and run.status == "ok" else Counter()
        for step in reversed(trials.steps(world) if kept else ()):
            if made := gained(step.call) & kept:
                product = Goal((made.most_common(1)[0][0],))
                return replace(trials, promise=Promise.of([product])), world
    return None
