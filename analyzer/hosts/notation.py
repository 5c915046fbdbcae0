"""Reads types from the notation that `str()` writes, which is close to TypeScript's.

(bot: Bot, name: BlockName, count: number = 1) => Promise<void>
{matching: BlockId | Array<BlockId> | (sync (block: Block) => any), count?: number}

A declaration is a type, then its effect and its role if it has them, then its doc:

(bot: Bot, name: ItemName) => number @reads @counts(thing=name) // How many are held.

With no effect given, a function or a value of unknown type acts, and any other value reads.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import cast, get_args

from analyzer.hosts.types import (
    ANY,
    ArrayOf,
    Basic,
    Choice,
    Declaration,
    Effect,
    Function,
    Instance,
    Meaning,
    OneOf,
    Options,
    Parameter,
    PromiseOf,
    Role,
    Slot,
    TableOf,
    Type,
    Verb,
)

_TOKEN = re.compile(r'"[^"]*"|=>|\.\.\.|-?[\w$]+|\S')
_WORDS: dict[str, Type] = {
    **{kind: Basic(kind) for kind in ("any", "void", "null", "boolean", "number", "string")},
    **{
        name: Basic("number" if name.endswith("Id") else "string", name)
        for name in get_args(Meaning)
    },
    "Position": Instance("Vec3", "Position"),
    "Direction": Instance("Point", "Direction"),
}


_TAG = re.compile(r"(\w+)(?:\((.*)\))?")


def tagged(written: str, tags: str) -> str:
    """The declaration with an effect or a role added, such as `@reads`."""
    head, slashes, doc = written.partition(" // ")
    return f"{head} {tags}{slashes}{doc}" if tags else written


class Declarations(Mapping[str, Declaration]):
    """Declarations from `name: "type"` or `name: "type // doc"`, each read when first used."""

    def __init__(self, written: Mapping[str, str]) -> None:
        self.written = written

    def __getitem__(self, name: str) -> Declaration:
        return _declaration(name, self.written[name])

    def __contains__(self, name: object) -> bool:
        return name in self.written

    def __iter__(self) -> Iterator[str]:
        return iter(self.written)

    def __len__(self) -> int:
        return len(self.written)


@cache
def _declaration(name: str, written: str) -> Declaration:
    head, _, doc = written.partition(" // ")
    written_type, *tags = head.split(" @")
    plain = Declaration(name, read_type(written_type), doc)
    effect: Effect = "acts" if plain.signatures or plain.type == ANY else "reads"
    role = None
    for tag in tags:
        word, slots = match.groups() if (match := _TAG.fullmatch(tag)) else (tag, None)
        if word in get_args(Effect):
            effect = cast(Effect, word)
        elif word in get_args(Verb):
            pairs = (each.split("=") for each in slots.split(", ")) if slots else ()
            role = Role(cast(Verb, word), **{key: _slot(plain, path) for key, path in pairs})
        else:
            raise ValueError(f"@{tag} is no effect or role, in: {written}")
    return replace(plain, effect=effect, role=role)


def _slot(declaration: Declaration, path: str) -> Slot:
    """`count` is a parameter, and `options.count` one of its keys."""
    parameter, _, key = path.partition(".")
    names = [each.name for each in declaration.signatures[0].parameters]
    if parameter not in names:
        raise ValueError(f"the role of {declaration.name} names no parameter of it: {path}")
    return Slot(names.index(parameter), key or None)


@cache
def read_type(written: str) -> Type:
    reader = _Reader(written)
    type_ = reader.union()
    reader.expect("")
    return type_


class _Reader:
    def __init__(self, written: str) -> None:
        self._written = written
        self._tokens: list[str] = [*_TOKEN.findall(written), "", ""]
        self._at = 0

    def expect(self, token: str) -> None:
        if not self._skip(token):
            raise self._error(repr(token))

    def union(self) -> Type:
        options = [self._single()]
        while self._skip("|"):
            last, option = options[-1], self._single()
            if isinstance(last, Choice) and isinstance(option, Choice):
                options[-1] = Choice(last.values + option.values)
            else:
                options.append(option)
        return OneOf(tuple(options)) if len(options) > 1 else options[0]

    def _single(self) -> Type:
        token = self._take()
        if token in ("new", "sync"):
            self.expect("(")
            return self._function(token)
        if token == "(":
            return self._grouped() if self._peek() in ("(", "new", "sync") else self._function("")
        if token == "{":
            return Options(self._parameters("}"))
        if token.startswith('"'):
            return Choice((token[1:-1],))
        if self._skip("<"):
            return self._generic(token)
        if not token.isidentifier():
            raise self._error("a type")
        return _WORDS.get(token) or Instance(token)

    def _grouped(self) -> Type:
        type_ = self.union()
        self.expect(")")
        return type_

    def _generic(self, name: str) -> Type:
        type_ = self.union()
        if name == "Table":
            self.expect(",")
            type_ = TableOf(type_, self.union())
        else:
            type_ = ArrayOf(type_) if name == "Array" else PromiseOf(type_)
        self.expect(">")
        return type_

    def _function(self, prefix: str) -> Function:
        parameters = self._parameters(")")
        self.expect("=>")
        return Function(parameters, self.union(), prefix == "sync", prefix == "new")

    def _parameters(self, closer: str) -> tuple[Parameter, ...]:
        parameters = []
        while not self._skip(closer):
            rest, name, optional = self._skip("..."), self._take(), self._skip("?")
            self.expect(":")
            type_ = self.union()
            default = self._take() if self._skip("=") else None
            optional = optional or rest or default is not None
            parameters.append(Parameter(name, type_, optional, default, rest))
            self._skip(",")
        return tuple(parameters)

    def _error(self, wanted: str) -> ValueError:
        return ValueError(f"expected {wanted} at token {self._at} of: {self._written}")

    def _peek(self) -> str:
        return self._tokens[self._at]

    def _take(self) -> str:
        self._at += 1
        return self._tokens[self._at - 1]

    def _skip(self, token: str) -> bool:
        found = self._peek() == token
        self._at += found
        return found
