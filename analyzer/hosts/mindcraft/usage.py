"""What a function of Mindcraft's library does with a parameter, read from its code."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property

from analyzer.entries import Entry
from analyzer.hosts.types import Meaning
from analyzer.nodes import outermost, parameters, property_name, string_value
from analyzer.scopes import Binding
from analyzer.tree import Node

Functions = Mapping[str, tuple[Entry, Node]]
"""The library's functions by name, each with its module."""

_ASKED_OF_MCDATA: dict[str, Meaning] = {
    "getItemCraftingRecipes": "CraftableName",
    "isSmeltable": "SmeltableName",
    "getBlockId": "BlockName",
    "getItemId": "ItemName",
    "getEntityId": "EntityName",
}
_NARROWEST_FIRST: tuple[Meaning, ...] = (
    "CraftableName", "SmeltableName", "BlockName", "ItemName", "EntityName",
)  # fmt: skip
_EQUALITIES = (("===",), ("==",))
_DEEPEST = 4


class Usage:
    def __init__(self, functions: Functions, entry: Entry, parameter: Node, depth: int = 0) -> None:
        self._functions, self._entry, self._depth = functions, entry, depth
        self._binding = entry.scopes.binding(parameter)
        self._own = [use.node for use in self._binding.references] if self._binding else []

    @cached_property
    def meaning(self) -> Meaning | None:
        """What kind of name it is. The function's own code counts before that of its callees."""
        own = {_meaning_at(use) for use in self._reads}
        found = own - {None} or {each.meaning for each in self._onward}
        return next((each for each in _NARROWEST_FIRST if each in found), None)

    @property
    def special_words(self) -> list[str]:
        """The strings that it is compared with, such as `coal` where a block's name is due."""
        words = (string_value(other) for use in self._own if (other := _compared_with(use)))
        return list(dict.fromkeys(word for word in words if word and word.isidentifier()))

    @property
    def takes_one_or_many(self) -> bool:
        is_tested = any(_callee_given(use) == "isArray" for use in self._own)
        is_passed_on = len(self._own) == 1 and _callee_given(self._own[0]) in self._functions
        return is_tested or (is_passed_on and any(e.takes_one_or_many for e in self._onward))

    @property
    def takes_any_kind(self) -> bool:
        return any(use.parent and "typeof" in use.parent.tokens for use in self._own)

    @property
    def may_be_left_out(self) -> bool:
        """Whether the parameter is never read, or the code has a fallback for it."""
        return not self._own or any(_has_fallback(use) for use in self._own)

    @property
    def members(self) -> set[str | None]:
        return {property_name(u.parent) for u in self._own if u.parent and u.role == "object"}

    @property
    def is_called(self) -> bool:
        return any(use.role == "function" for use in self._own)

    @cached_property
    def _reads(self) -> list[Node]:
        """The parameter's uses, and those of the variables that hold it, a list of it or its
        elements."""
        reads, seen = list(self._own), {self._binding}
        for use in reads:
            if (alias := self._alias(use)) and alias not in seen:
                seen.add(alias)
                reads += (each.node for each in alias.references)
        return reads

    def _alias(self, use: Node) -> Binding | None:
        holder = use.parent if use.parent and use.parent.type == "array" else use
        parent = holder.parent
        kinds = ("variable_declarator", "assignment_expression", "for_in_statement")
        if parent is None or parent.type not in kinds or holder.role not in ("value", "right"):
            return None
        return self._entry.scopes.binding(parent.children[0])

    @cached_property
    def _onward(self) -> list[Usage]:
        return list(self._passed_to()) if self._depth < _DEEPEST else []

    def _passed_to(self) -> Iterator[Usage]:
        for use in self._reads:
            if use.parent and (found := self._functions.get(_callee_given(use))):
                index = use.parent.children.index(use)
                for parameter in parameters(found[1])[index : index + 1]:
                    yield Usage(self._functions, found[0], parameter.target, self._depth + 1)


def _callee_given(use: Node) -> str:
    call = use.parent.parent if use.parent and use.parent.type == "arguments" else None
    return (property_name(call.children[0]) or call.children[0].text) if call else ""


def _compared_with(use: Node) -> Node | None:
    test = use.parent
    if test is None or test.type != "binary_expression" or test.tokens not in _EQUALITIES:
        return None
    return test["right"] if use.role == "left" else test["left"]


def _meaning_at(use: Node) -> Meaning | None:
    other = _compared_with(use)
    if other is None or property_name(other) != "name":
        return _ASKED_OF_MCDATA.get(_callee_given(use))
    searches = (each for each in use.ancestors() if each.type == "call_expression")
    searched = next((each["function"].text for each in searches), "").lower()
    if "entit" in searched:
        return "EntityName"
    return "ItemName" if "inventory" in searched or "items" in searched else None


def _has_fallback(use: Node) -> bool:
    """Whether a use supplies a default, as in `size || 1` and `if (size == null) size = 1`."""
    parent = outermost(use).parent
    if parent is None or use.role != "left":
        return False
    if parent.tokens in (("||",), ("??",), ("||=",), ("??=",)):
        return True
    branch = next((each for each in use.ancestors() if each.type == "if_statement"), None)
    tests = (f"({use.text}==null)", f"({use.text}===undefined)", f"(!{use.text})")
    return branch is not None and "".join(branch["condition"].text.split()) in tests
