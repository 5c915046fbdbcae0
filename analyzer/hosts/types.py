"""The vocabulary in which a host describes its values. `str()` gives the written notation."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from analyzer.frozen import frozen

Meaning = Literal[
    "ItemName",
    "CraftableName",
    "SmeltableName",
    "FuelName",
    "FoodName",
    "BlockName",
    "MobName",
    "EntityName",
    "BiomeName",
    "ItemId",
    "BlockId",
    "ChatText",
    "ModuleName",
    "Position",
    "Direction",
]
"""Names and `ChatText` are strings, ids are numbers. The last two qualify a `Vec3` or `Point`."""


@frozen
class Basic:
    """`any` is unknown, `void` is no result at all, and `null` stands for `undefined` as well."""

    kind: Literal["any", "void", "null", "boolean", "number", "string"]
    meaning: Meaning | None = None

    def __str__(self) -> str:
        return self.meaning or self.kind


@frozen
class Choice:
    """One of a few strings."""

    values: tuple[str, ...]

    def __str__(self) -> str:
        return " | ".join(f'"{value}"' for value in self.values)


@frozen
class Instance:
    """An object whose members are in `Host.types[name]`. A `Point` is anything with x, y and z."""

    name: str
    meaning: Meaning | None = None

    def __str__(self) -> str:
        return self.meaning or self.name


@frozen
class ArrayOf:
    element: Type

    def __str__(self) -> str:
        return f"Array<{self.element}>"


@frozen
class TableOf:
    """An object used as a map, such as `mcData.itemsByName`."""

    key: Type
    value: Type

    def __str__(self) -> str:
        return f"Table<{self.key}, {self.value}>"


@frozen
class PromiseOf:
    result: Type

    def __str__(self) -> str:
        return f"Promise<{self.result}>"


@frozen
class OneOf:
    options: tuple[Type, ...]

    def __str__(self) -> str:
        return " | ".join(
            f"({option})" if isinstance(option, Function) else str(option)
            for option in self.options
        )


@frozen
class Parameter:
    """A parameter of a function, or a key of an options object."""

    name: str
    type: Type
    optional: bool = False
    default: str | None = None
    """The default value, as JavaScript source."""
    rest: bool = False

    def __str__(self) -> str:
        if self.default is not None:
            return f"{self.name}: {self.type} = {self.default}"
        mark = "?" if self.optional and not self.rest else ""
        return f"{'...' if self.rest else ''}{self.name}{mark}: {self.type}"


@frozen
class Options:
    """A plain object with known keys. As an argument, any other key is ignored by the callee."""

    keys: tuple[Parameter, ...]

    def get(self, name: str) -> Parameter | None:
        return next((key for key in self.keys if key.name == name), None)

    def __str__(self) -> str:
        return "{" + ", ".join(map(str, self.keys)) + "}"


@frozen
class Function:
    """The type of a rest parameter is that of each argument that it takes."""

    parameters: tuple[Parameter, ...]
    result: Type
    synchronous: bool = False
    """Of a callback: its result is used at once, so a promise is always taken for true."""
    constructs: bool = False
    """It is a class, to be called with `new`."""

    def __str__(self) -> str:
        prefix = "new " if self.constructs else "sync " if self.synchronous else ""
        return f"{prefix}({', '.join(map(str, self.parameters))}) => {self.result}"


Type: TypeAlias = (
    Basic | Choice | Instance | ArrayOf | TableOf | PromiseOf | OneOf | Options | Function
)

ANY = Basic("any")


def alternatives(type_: Type) -> tuple[Type, ...]:
    return type_.options if isinstance(type_, OneOf) else (type_,)


def is_nullable(type_: Type) -> bool:
    return Basic("null") in alternatives(type_)


Effect = Literal["pure", "reads", "acts", "talks"]
"""What calling a function does, or reading a value that is no function.

- `pure`: changes nothing, and gives the same whatever happens in the game.
- `reads`: changes nothing, but what it gives may change as the game goes on.
- `talks`: only writes to the chat or a log. `ChatText` that starts with a slash acts as well.
- `acts`: anything else, and all that is not known.

Any of them may throw, and a callback that is passed has its own effect.
"""

Verb = Literal[
    "mines", "crafts", "smelts", "places", "kills", "attacks", "equips", "eats", "drinks", "sleeps",
    "stores", "takes", "drops", "opens", "closes", "uses", "fishes", "moves", "explores", "looks",
    "waits", "stops", "counts", "lists", "finds", "listens", "unlistens", "loads",
]  # fmt: skip


@frozen
class Slot:
    """Where a call is given something: an argument, counted with `bot`, or one of its keys."""

    index: int
    key: str | None = None


@frozen
class Role:
    """What a function is for. The type in a slot tells a name from an id, object or table."""

    verb: Verb
    thing: Slot | None = None
    """What is mined, crafted, counted or found."""
    count: Slot | None = None
    where: Slot | None = None
    """A position, goal or direction."""
    fuel: Slot | None = None
    until: Slot | None = None
    """A callback that is asked again and again, until it gives a truthy value."""


@frozen
class Declaration:
    """A global, a primitive or a member. An overloaded function is `OneOf` its signatures."""

    name: str
    type: Type = ANY
    doc: str = ""
    effect: Effect = "acts"
    role: Role | None = None

    @property
    def verb(self) -> Verb | None:
        return self.role.verb if self.role else None

    @property
    def signatures(self) -> tuple[Function, ...]:
        return tuple(each for each in alternatives(self.type) if isinstance(each, Function))

    @property
    def is_action(self) -> bool:
        """Whether a call takes game time, and so must be awaited."""
        signatures = self.signatures
        return bool(signatures) and all(isinstance(each.result, PromiseOf) for each in signatures)


@dataclass(frozen=True, eq=False)
class Shape:
    """The members of a kind of object, inherited ones included, but not those of `Object`."""

    name: str
    members: Mapping[str, Declaration] = field(default_factory=dict)
    closed: bool = True
    """All members are known, so that any other is invented."""
    bases: tuple[str, ...] = ()
    """Every shape for which this one can stand in."""
