"""A dataclass that is quick to define and to make, for the analyzer's own values."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """As `dataclass(frozen=True)`, except that it is mypy that refuses an assignment.

    That one compiles six methods for each class on every start, and this one compiles one.
    """
    made: Any = dataclass(eq=False, repr=False)(cls)
    names = [each.name for each in fields(made) if each.compare]
    values = attrgetter(*names)

    def equals(self: T, other: object) -> Any:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    def shown(self: T) -> str:
        return f"{cls.__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in names)})"

    made.__eq__, made.__hash__, made.__repr__ = equals, lambda self: hash(values(self)), shown
    return cls
