"""Reads what a skill promises. An unclear promise is no promise."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import starmap
from typing import Literal

from analyzer.game.data import GameData
from sandbox.jobs.claims import Claim
from sandbox.jobs.code import SkillCode
from sandbox.jobs.goals import Goal
from sandbox.jobs.meanings import MAY_ONLY_LOOK, VERBS, Meanings
from sandbox.jobs.sentences import Clause, Words, as_an_order, clauses_in, word_set, words_of
from sandbox.jobs.supplies import supplies
from sandbox.runs import Run
from sandbox.search.vocabulary import vocabulary
from sandbox.world import World

Source = Literal["goal", "task", "name", "description", "announcement", "steps"]

_LOOKING = word_set(
    """check count find is has have can should list report confirm locate look scan calculate
    compute choose select needs explore search describe verify get"""
)
_SETBACK = re.compile(
    r"\b(no|not|cannot|unable|fail\w*|error|need\w*|already|missing|enough|only|if)\b|n't", re.I
)
_THRESHOLD = re.compile(r"\b(when\w*|unless|below|under|fewer|less|low|no|none|out)\b", re.I)
"""Words by which a skill may wait until its stock has run low."""
_GATHERING = ("gain", "mine", "dig", "kill")
_SENSE_OF_A_ROLE = {
    "mines": "mine",
    "crafts": "craft",
    "smelts": "smelt",
    "kills": "kill",
    "places": "place",
}


@dataclass(frozen=True)
class Promise:
    source: Source
    claims: tuple[Claim, ...]
    is_partial: bool = False
    """Whether the skill's words ask for more, which cannot be measured."""
    errands: frozenset[str] = field(default=frozenset(), compare=False)
    """What the skill is said to gather or hunt, if only on the way."""

    @classmethod
    def of(cls, goals: Sequence[Goal]) -> Promise:
        return cls("goal", tuple(Claim((goal,), is_counted=True) for goal in goals))

    @property
    def readings(self) -> list[Goal]:
        return [goal for claim in self.claims for goal in claim.readings]

    def is_kept_by(self, run: Run, world: World) -> bool:
        return run.status == "ok" and all(claim.is_kept_by(run, world) for claim in self.claims)

    def is_broken_by(self, run: Run, world: World) -> bool:
        """Whether a run broke the promise. One that met an unmodelled API did not."""
        if run.status != "ok":
            return run.status != "unsupported"
        return any(claim.is_broken_by(run, world) for claim in self.claims)

    def __str__(self) -> str:
        return " and ".join(map(str, self.claims))


def read_promise(code: SkillCode, task: str = "") -> Promise | None:
    """A skill's promise, from the first clear source.

    A description that gives an order is a task.
    """
    game = code.program.host.game
    return _Reader(game, code).read(task) if game else None


def states_a_promise(code: SkillCode, task: str) -> bool:
    game = code.program.host.game
    return bool(game and _Reader(game, code).promise_in("task", words_of(task)))


def _is_firmer(told: Promise, named: Promise) -> bool:
    """Whether a description leaves no doubt where the name does, as by giving a size."""
    is_firm = told.source == "description" and not any(claim.doubts for claim in told.claims)
    return is_firm and _subjects(told.claims) == _subjects(named.claims)


def _as_told(claim: Claim, told: Sequence[Claim]) -> Claim:
    """The claim, with the qualifiers that other words put on the same things."""
    same = [other for other in told if other.names == claim.names]
    in_off_hand = (o.goals for o in same if any(goal.kind == "offhand" for goal in o.goals))
    is_equipped = any(goal.kind == "equipment" for goal in claim.goals)
    return replace(
        claim,
        goals=next(in_off_hand, claim.goals) if is_equipped else claim.goals,
        stock=max((each.stock for each in (claim, *same) if each.stock is not None), default=None),
        wants_the_best=claim.wants_the_best or any(other.wants_the_best for other in same),
    )


def _subjects(claims: Sequence[Claim]) -> set[tuple[str, str]]:
    return {(goal.kind, name) for claim in claims for goal in claim.readings for name in goal.names}


class _Reader:
    def __init__(self, game: GameData, code: SkillCode) -> None:
        self.game, self.code = game, code
        mentioned = {name for names in vocabulary(game).find(code.space.clues) for name in names}
        self.meanings = Meanings(game, mentioned)

    def read(self, task: str) -> Promise | None:
        promises = filter(None, starmap(self.promise_in, self._texts(task)))
        if first := next(promises, None):
            is_vague = first.source == "name" and all(claim.doubts for claim in first.claims)
            promise = next((p for p in promises if is_vague and _is_firmer(p, first)), first)
            return self._with_what_else_is_told(promise, task)
        steps = [goal for claim in self._step_claims() for goal in claim.readings]
        return Promise("steps", (Claim((), tuple(dict.fromkeys(steps))),)) if steps else None

    def _with_what_else_is_told(self, promise: Promise, task: str) -> Promise:
        """The promise, with the errands and the qualifiers of all that describes the skill."""
        clauses = [c for _, words in self._texts(task) for c in clauses_in(words, VERBS)]
        told = [claim for clause in clauses for claim in self.meanings.claims(clause, 0, None)]
        claims = tuple(_as_told(claim, told) for claim in promise.claims)
        if _THRESHOLD.search(f"{task} {self._description}"):
            claims = tuple(replace(claim, stock=None) for claim in claims)
        return replace(promise, claims=claims, errands=frozenset(self._errands(task)))

    def _errands(self, task: str) -> Iterator[str]:
        for words in map(words_of, (task, self._description, self.code.name)):
            for start in range(len(words)):
                order = as_an_order(words[start:], VERBS, passive=False)
                for clause in clauses_in(order, VERBS)[:1]:
                    if self.meanings.sense(clause) in _GATHERING:
                        claims = self.meanings.claims(clause, 0, None)
                        yield from (name for claim in claims for name in claim.names)

    def promise_in(self, source: Source, words: Words) -> Promise | None:
        clauses = [each for each in clauses_in(words, VERBS) if self._is_a_deed(each)]
        claims = self._claims(clauses)
        if len(claims) == 1 and not claims[0].is_counted:
            claims = self._claims(clauses, self._count_for(claims[0]))
        return Promise(source, tuple(claims), self._is_partial(clauses)) if claims else None

    def _texts(self, task: str) -> Iterator[tuple[Source, Words]]:
        for text in (task, self._description):
            if (words := words_of(text)) and (words[0] in VERBS or text is task):
                yield "task", words
        name = words_of(self.code.name)
        if name and (name[0] in VERBS or "and" in name or "then" in name):
            yield "name", name
        if not (name and name[0] in _LOOKING) and not self.code.only_looks:
            yield from self._reports()

    def _reports(self) -> Iterator[tuple[Source, Words]]:
        yield "description", as_an_order(words_of(self._description), VERBS, passive=False)
        said = (text for text in self.code.announcements() if not _SETBACK.search(text))
        orders = (as_an_order(words_of(text), VERBS) for text in said)
        if last := next(filter(None, orders), None):
            yield "announcement", last

    @property
    def _description(self) -> str:
        """The skill's description. Voyager stores it as a comment in an empty function."""
        text = self.code.stored.description
        return text.partition("//")[2] if text.startswith("async function") else text

    def _is_a_deed(self, clause: Clause) -> bool:
        verbs = {call.verb for call in self.code.all_calls}
        if clause.verb == "sleep":
            return "sleeps" in verbs or "bed" in clause.rest
        if clause.verb == "feed":
            return "eats" not in verbs
        is_plain = "chest" in clause.rest[1:] or any(phrase.count for phrase in clause.objects)
        return (
            clause.verb not in MAY_ONLY_LOOK
            or self.code.fetches
            or (is_plain and not self.code.only_looks)
        )

    def _is_partial(self, clauses: Sequence[Clause]) -> bool:
        """Whether a clause cannot be measured, or asks for an unknown number of places."""
        repeats = any(
            VERBS[c.verb] in ("place", "plant") and {"each", "every"} & set(c.rest) for c in clauses
        )
        return repeats or any(
            self._is_unread(c) or self._is_unmeasured(c, clauses) for c in clauses
        )

    def _is_unread(self, clause: Clause) -> bool:
        """Whether a deed's object is unknown. Collecting drops or walking back does not count."""
        is_deed = VERBS[clause.verb] not in ("gain", "go", "flee", "equip")
        return is_deed and not clause.refers_back and not any(self.meanings.claims(clause, 0, None))

    def _is_unmeasured(self, clause: Clause, clauses: Sequence[Clause]) -> bool:
        """Whether no run can show a clause. What a skill gets and gives away leaves no trace."""
        sense = self.meanings.sense(clause)
        gives_away = sense != "store" and VERBS[clause.verb] in ("discard", "feed", "tame")
        return sense == "unmeasured" or (gives_away and len(clauses) > 1)

    def _claims(self, clauses: Sequence[Clause], count: int = 0) -> list[Claim]:
        """What is only on the way to a later claim is promised only with a number, and may then
        be used up."""
        claims: list[Claim] = []
        for clause in (each for each in clauses if not self._is_unmeasured(each, clauses)):
            claims += list(self.meanings.claims(clause, count, claims[-1] if claims else None))
        is_preparation = any(
            self._is_unread(c) or self._is_unmeasured(c, clauses) for c in clauses[-1:]
        )
        kept: list[Claim] = []
        for place, claim in enumerate(claims):
            later = claims[place + 1 :]
            if not is_preparation and not any(self._leads_to(claim, each) for each in later):
                kept.append(claim)
            elif claim.is_counted:
                goals = (
                    replace(g, kind="obtained") if g.kind == "gained" else g for g in claim.goals
                )
                kept.append(replace(claim, goals=tuple(goals)))
        return kept

    def _leads_to(self, claim: Claim, later: Claim) -> bool:
        stock = supplies(self.game)
        parts = {
            *later.names,
            *stock.ancestors(sorted(later.names), claim.names),
            "crafting_table",
            "furnace",
        }
        wild = {source for part in parts for source in stock.sources(part)}
        equips = [any(g.kind in ("equipment", "offhand") for g in c.goals) for c in (claim, later)]
        is_means = equips == [True, False]
        is_errand = any(goal.kind in ("reached", "moved", "fled") for goal in claim.readings)
        is_means |= any(goal.kind == "slept" for goal in later.readings)
        return is_means or is_errand or not claim.names.isdisjoint(parts | wild)

    def _count_for(self, claim: Claim) -> int:
        """The count for a claim that has none: the skill's argument, or what it says of that
        thing."""
        if amount := self.code.amount():
            return amount
        if self.code.space.arguments:
            return 0
        told = (c for _, words in self._reports() for c in self._claims(clauses_in(words, VERBS)))
        steps = list(self.code.literal_steps())
        is_crafted = any(call.verb == "crafts" and name in claim.names for call, name, _ in steps)
        smelted = (
            self.meanings.of("smelt", (name,), count)
            for call, name, count in steps
            if call.verb == "smelts" and not is_crafted
        )
        for other in filter(None, (*told, *smelted)):
            kinds = {goal.kind for goal in other.goals} & {goal.kind for goal in claim.goals}
            if other.is_counted and kinds and other.names & claim.names:
                return other.goals[0].count
        return 0

    def _step_claims(self) -> Iterator[Claim]:
        for call, name, _ in self.code.literal_steps():
            if claim := self.meanings.of(_SENSE_OF_A_ROLE.get(call.verb or "", ""), (name,)):
                yield claim
