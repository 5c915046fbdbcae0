"""Makes a symbolic model err at a set rate, to give the method something to repair."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any, TypeVar

from analyzer.edits import Edit, apply_edits
from analyzer.entries import Entry
from analyzer.library import Skill
from psn_tools.agent.concepts.operators import (
    Answer,
    Blame,
    Draft,
    Issue,
    Model,
    Patch,
    Reflect,
    Reflection,
    Request,
)
from psn_tools.agent.models.mistakes import MISTAKES, Target

R = TypeVar("R")


@dataclass(frozen=True)
class NoisyModel:
    """A model that errs at `rate`.

    It sees only requests, not which variant of the loop it serves.
    """

    model: Model
    rate: float
    primitives: Collection[str]

    def answer(self, request: Request[R]) -> Answer[R]:
        answer, random = self.model.answer(request), Random(f"noise:{request.nonce}")
        reply: Any = answer.reply
        if isinstance(reply, Draft):
            reply = self._spoiled(reply, request, random)
        elif isinstance(request, Reflect) and reply and random.random() < self.rate:
            reply = _misplaced_blame(request, reply, random)
        return replace(answer, reply=reply)

    def _spoiled(self, draft: Draft, request: object, random: Random) -> Draft:
        """The draft with mistakes planted.

        Even a skill that was right may be patched for the worse.
        """
        code, summary = draft.code, draft.summary
        if not code and isinstance(request, Patch):
            code, summary = request.skill.code, "a simulated mistake"
        mistakes = list(self._mistakes(code, random))
        return Draft(apply_edits(code, mistakes), draft.skills, summary) if mistakes else draft

    def _mistakes(self, code: str, random: Random) -> Iterator[Edit]:
        """The mistakes to plant: at most one in each function, of a kind that fits it."""
        for binding in Entry(Skill("draft", code)).scopes.top.bindings.values():
            if binding.function is None or random.random() >= self.rate:
                continue
            target = Target(binding.function, self.primitives)
            kinds = [(share, list(plant(target))) for share, plant in MISTAKES.values()]
            if kinds := [(share, edits) for share, edits in kinds if edits]:
                ((_, edits),) = random.choices(kinds, [share for share, _ in kinds])
                yield random.choice(edits)


def _misplaced_blame(request: Reflect, right: Reflection, random: Random) -> Reflection:
    """A reflection that blames an innocent skill: this one, or one of its children."""
    guilty = [blame.skill for blame in right.children] or [request.skill.name]
    innocent = [s.name for s in (request.skill, *request.children) if s.name not in guilty]
    if not innocent:
        return right
    if (name := random.choice(innocent)) != request.skill.name:
        return Reflection((), (Blame(name, 0.9, request.feedback),))
    return Reflection((Issue("miscounted_resources", 0.7, "get more", request.feedback, ""),), ())
