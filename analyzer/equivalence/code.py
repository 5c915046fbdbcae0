"""The form to which a function is lowered: numbered registers, plain steps and jumps."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from analyzer.entries import Entry
from analyzer.equivalence.values import Constant, not_understood
from analyzer.nodes import is_async
from analyzer.scopes import Binding
from analyzer.tree import Node

ERROR = 0
"""The register in which a handler finds what was thrown."""
_MOST_STEPS = 50_000


@dataclass(eq=False, slots=True)
class Label:
    index: int = -1


@dataclass(frozen=True, slots=True)
class Step:
    """The method of `Machine` that is named like `action` says what it does."""

    action: str
    target: int
    sources: tuple[int, ...]
    detail: Any
    handler: Label | None
    """Where it goes on if this step throws, within the same function."""
    node: Node


@dataclass(eq=False)
class Code:
    """One function. It is built step by step, and not changed after that."""

    function: Node
    entry: Entry
    steps: list[Step] = field(default_factory=list)
    parameters: list[int] = field(default_factory=list)
    rest: int | None = None
    arguments: int | None = None
    captured: list[int] = field(default_factory=list)
    """The registers for the cells of the variables that it shares with the code around it."""
    handler: Label | None = None
    """That of the steps which are added next."""
    _variables: dict[Binding, int] = field(default_factory=dict)
    _registers: int = ERROR

    @property
    def is_async(self) -> bool:
        return is_async(self.function)

    def register(self, binding: Binding | None = None) -> int:
        """That of a variable, or else a new one."""
        self._registers += 1
        return self._variables.setdefault(binding, self._registers) if binding else self._registers

    def add(
        self, action: str, node: Node, *sources: int, detail: object = None, to: int | None = None
    ) -> int:
        """Adds a step, and gives the register with its result."""
        if len(self.steps) > _MOST_STEPS:
            raise not_understood(self.function, "very long function")
        target = self.register() if to is None else to
        self.steps.append(Step(action, target, sources, detail, self.handler, node))
        return target

    def constant(self, value: Constant, node: Node) -> int:
        return self.add("constant", node, detail=value)

    def jump(self, label: Label, node: Node) -> None:
        self.add("jump", node, detail=label)

    def jump_if(self, test: int, wanted: bool, label: Label, node: Node) -> None:
        self.add("branch", node, test, detail=(wanted, label))

    def place(self, label: Label) -> None:
        label.index = len(self.steps)

    @contextmanager
    def handled_by(self, handler: Label | None) -> Iterator[None]:
        outer, self.handler = self.handler, handler
        yield
        self.handler = outer

    @cached_property
    def live(self) -> list[int]:
        """For each step, the registers that it or a later step may read, as bits."""
        live = [0] * (len(self.steps) + 1)
        changed = True
        while changed:
            changed = False
            for index in reversed(range(len(self.steps))):
                needed = self.kept_past(index, live)
                for source in self.steps[index].sources:
                    needed |= 1 << source
                changed |= needed != live[index]
                live[index] = needed
        return live

    def kept_past(self, index: int, live: list[int]) -> int:
        """The registers whose present values are needed once this step has begun."""
        step = self.steps[index]
        needed = 0 if step.action in ("jump", "leave", "throw") else live[index + 1]
        if step.action in ("jump", "branch"):
            needed |= live[(step.detail if step.action == "jump" else step.detail[1]).index]
        needed &= ~(1 << step.target)
        return needed | live[step.handler.index] & ~(1 << ERROR) if step.handler else needed
