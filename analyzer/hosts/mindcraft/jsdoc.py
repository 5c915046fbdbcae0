"""Reads the JSDoc of a function. Mindcraft writes it inside the function, at the top."""

from __future__ import annotations

import re

from analyzer.frozen import frozen
from analyzer.tree import Node

_PARAMETER = re.compile(r"@param\s+\{(.*?)\}\s+(\[?)(\w+)(.*)")
_RESULT = re.compile(r"@returns?\s+\{(.*?)\}(?:\s|$)")
_MAY_BE_LEFT_OUT = re.compile(r"\bdefaults?\b|\boptional\b", re.IGNORECASE)
_NOTATION = {
    **dict.fromkeys(("number", "int", "integer", "float"), "number"),
    **dict.fromkeys(("boolean", "bool"), "boolean"),
    **dict.fromkeys(("null", "undefined"), "null"),
    **dict.fromkeys(("bot", "minecraftbot"), "Bot"),
    **{name.lower(): name for name in ("string", "void", "Vec3", "Block", "Entity", "Item")},
}


@frozen
class Tag:
    """One `@param`."""

    name: str
    type: str
    is_optional: bool
    is_relative: bool
    """Said of a coordinate that counts from the bot."""


@frozen
class JsDoc:
    summary: str = ""
    parameters: tuple[Tag, ...] = ()
    result: str | None = None
    """After the wait, if it is a promise."""

    def tag(self, names: list[str], index: int) -> Tag | None:
        """By its name, or else by its place: a renamed parameter often keeps its old tag."""
        named = next((each for each in self.parameters if each.name == names[index]), None)
        placed = self.parameters[index] if len(self.parameters) == len(names) else None
        return named or placed


def jsdoc_of(function: Node) -> JsDoc:
    text = re.sub(r"^[ \t]*/?\*+/?", "", _comment_of(function).removesuffix("*/"), flags=re.M)
    tags = (
        Tag(
            name,
            notation(written),
            bool(bracket or _MAY_BE_LEFT_OUT.search(rest)),
            "relative" in rest,
        )
        for written, bracket, name, rest in _PARAMETER.findall(text)
    )
    result = _RESULT.search(text)
    summary = " ".join(text.partition("@")[0].strip("* \n").split())
    return JsDoc(summary, tuple(tags), notation(result[1]) if result else None)


def notation(written: str) -> str:
    """A JSDoc type in the notation of contracts. What is not understood is `any`."""
    if promised := re.fullmatch(r"\s*Promise<(.*)>\s*", written):
        return notation(promised[1])
    options = dict.fromkeys(_single(each.strip()) for each in written.split("|"))
    return "any" if "any" in options else " | ".join(options)


def _single(written: str) -> str:
    if listed := re.fullmatch(r"(\w+)\[\]|Array\.?<(\w+)>", written):
        return f"Array<{_single(listed[1] or listed[2])}>"
    return _NOTATION.get(written.lower(), "any")


def _comment_of(function: Node) -> str:
    body, data = function["body"], function.source.data
    statement = [function, *function.ancestors()][-2]
    first = body.children[0].start if body.children else body.end
    comments = [each for each in function.source.comments if each.text.startswith("/**")]
    inside = (each for each in comments if body.start < each.start < first)
    above = (
        e for e in comments if e.end < statement.start and data[e.end : statement.start].isspace()
    )
    return next((each.text for each in (*inside, *above)), "")
