"""The model that needs no key. It is not an LLM: it works from recipes, drops and traces."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Any, TypeVar

from analyzer.game.data import GameData
from psn_tools.agent.concepts.operators import (
    Answer,
    Declared,
    Draft,
    Known,
    Patch,
    Propose,
    Reflect,
    Request,
    Write,
)
from psn_tools.agent.concepts.tasks import Task
from psn_tools.agent.domains.minecraft.authoring import Author
from psn_tools.agent.domains.minecraft.supply import Supply
from psn_tools.agent.domains.minecraft.tech_tree import items_of, task_for
from psn_tools.agent.domains.minecraft.ways import Way
from psn_tools.agent.models.blaming import reflect_on_trace

R = TypeVar("R")

_MOST_CAUTION = 3
_SHARE_OF_NEW = 0.25
_NEW_ITEMS_CONSIDERED = 12
_ROOM_FOR_KINDS = 26
"""With more kinds of item than this in the 36 slots, nothing new is proposed."""


class SymbolicModel:
    def __init__(self, game: GameData) -> None:
        self._game = game

    def answer(self, request: Request[R]) -> Answer[R]:
        reply: Any = None
        match request:
            case Propose():
                reply = self._propose(request)
            case Write():
                reply = self._write(request)
            case Reflect():
                reply = reflect_on_trace(request)
            case Patch():
                reply = self._patch(request)
                if request.refused and request.refused.code == reply.code:
                    reply = _draft([], "")
        problem = "" if reply else "the symbolic model reads no words, so a task needs a goal"
        return Answer(reply, problem=problem)

    def _propose(self, request: Propose) -> Task | None:
        """Proposes at random a task one step beyond the mastered ones, or a mastered one again."""
        random, items = Random(request.nonce), self._game.items
        # More of what does not stack would only fill the inventory.
        again = [
            task
            for task in request.mastered
            if all(name in items and items[name].stack_size > 1 for name in items_of([task]))
            and not (request.last and request.last.goal == task.goal)
        ]
        has_room = len(request.state.inventory) < _ROOM_FOR_KINDS
        if again and not (has_room and random.random() < _SHARE_OF_NEW):
            return random.choice(again)
        known = items_of(request.mastered)
        supply = Supply(self._game, request.state.nearby, known)
        by_cost = sorted(supply.cost, key=supply.cost.__getitem__)
        ways = filter(None, (supply.way(item) for item in by_cost if item not in known))
        new = (task_for(way, way.yields) for way in ways if _within_reach(way, known, request))
        choices = list(islice(new, _NEW_ITEMS_CONSIDERED)) or again
        return random.choice(choices) if choices else None

    def _write(self, request: Write) -> Draft | None:
        if not request.goal:
            return None
        goal = request.goal[0]
        author = Author(self._game, request.state.nearby, request.catalogue, request.taken)
        ways = [way for name in goal.names if (way := author.supply.way(name))]
        if goal.kind == "inventory" and ways:
            author.write(min(ways, key=lambda way: author.supply.cost[way.item]))
        elif goal.kind in ("equipment", "nearby"):
            author.arrange(goal)
        return _draft(author.written, f"for {goal}")

    def _patch(self, request: Patch) -> Draft:
        """Rewrites a skill that departs from its recipe, and makes any other more cautious."""
        skill, types = request.skill, {issue.type for issue in request.issues}
        author = Author(self._game, (), request.catalogue, (s.name for s in request.catalogue))
        items = [e.names[0] for e in skill.contract.effects if e.kind == "inventory" and e.names]
        way = next(filter(None, map(author.supply.way, items)), None)
        if way is None:
            return _draft([], "")
        level = next(
            (n for n in range(_MOST_CAUTION + 1) if author.code(way, skill.name, n) == skill.code),
            None,
        )
        if level is None:
            author.write(way, skill.name)
            fixes = " ".join(dict.fromkeys(issue.fix for issue in request.issues))
            return _draft(author.written, f"written anew from the recipe. {fixes}")
        helps = "placement_or_movement" if way.sources else "miscounted_resources"
        if helps not in types or level == _MOST_CAUTION:
            return _draft([], "")
        author.write(way, skill.name, level + 1)
        lesson = "search for longer" if way.sources else "get more of each ingredient to spare"
        return _draft(author.written, lesson)


def _within_reach(way: Way, known: set[str], request: Propose) -> bool:
    in_sight = not way.sources or any(source in request.state.nearby for source in way.sources)
    is_sure = way.luck == 1 and task_for(way, way.yields).text not in request.failed
    return in_sight and is_sure and all(name in known for name in way.inputs)


def _draft(skills: Sequence[Known], summary: str) -> Draft:
    declared = tuple(Declared(s.name, s.description, s.contract) for s in skills)
    return Draft("\n\n".join(skill.code for skill in skills), declared, summary)
