"""A function's code, as it has to read in the place of one call."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import NoReturn

from analyzer.bots import is_bot
from analyzer.edits import Edit
from analyzer.errors import PsnError
from analyzer.nodes import (
    arguments,
    enclosing_function,
    is_async,
    key_name,
    number_value,
    outermost,
    parameters,
    string_value,
)
from analyzer.scopes import Binding, Reference
from analyzer.tree import Node
from rewriter.flow.exits import BOUND_TO_THE_FUNCTION
from rewriter.flow.timing import between
from rewriter.matching.outline import Outline
from rewriter.requests.finding import Function
from rewriter.writing.comments import comments_in, span_of
from rewriter.writing.layout import indent_at, quoted, reindented, removal, renaming, tidied

_TIGHT = ("call_expression", "member_expression", "subscript_expression", "identifier", "string")
_LOOSE_PLACES = (
    *("variable_declarator", "arguments", "parenthesized_expression"),
    *("return_statement", "expression_statement"),
)
_FALSY = ("false", "null", "undefined")


class Expansion:
    def __init__(
        self, function: Function, caller: Outline, call: Node, taken: dict[str, set[str]]
    ) -> None:
        """`taken` has, for each skill, the names that no new variable may get.

        New names are added.
        """
        self._home, binding = function
        assert binding.function is not None
        self._function, self._name = binding.function, binding.name
        self._caller, self._call = caller, call
        names = (*caller.scopes.declared, *caller.scopes.references)
        outside = (n.text for n in names if caller is not self._home or not self._owns(n))
        self._taken = taken.setdefault(caller.name, set(outside))
        self._indent = indent_at(caller.source, call.start)
        self._value = self._awaited()
        self._opening: list[str] = []
        """The declarations of the parameters for which no argument can simply stand."""
        self._check()
        self._edits = [*self._passed(), *self._renamed()]

    def edit(self) -> Edit:
        body = self._function["body"]
        only = body.children[0] if len(body.children) == 1 else body
        value = body if body.type != "statement_block" else None
        if value is None and only.type == "return_statement" and only.children:
            value = only.children[0]
        if value is None or self._opening:
            return self._as_statements()
        text, place = self._text(value.start, value.end, ()), self._value.parent
        is_loose = value.type in _TIGHT or (place and place.type in _LOOSE_PLACES)
        if self._value is not self._call and value.type != "await_expression":
            text = f"await {text if value.type in _TIGHT else f'({text})'}"
            is_loose = place and place.type in _LOOSE_PLACES
        return Edit(self._value.start, self._value.end, text if is_loose else f"({text})")

    def _as_statements(self) -> Edit:
        body = self._function["body"]
        statement = next(a for a in self._value.ancestors() if a.type.endswith(("ment", "ration")))
        if body.type != "statement_block" or not statement.parent:
            self._refuse("an argument has to be worked out first; give it a name")
        if statement.parent.type != "statement_block":
            self._refuse("its statement has no braces around it")
        returns = [
            each
            for each in body.walk()
            if each.type == "return_statement" and enclosing_function(each) is self._function
        ]
        endings, closing = self._endings(statement, returns)
        text = self._text(body.start + 1, body.end - 1, endings).strip()
        lines = filter(None, [*self._opening, text, closing])
        above = comments_in(statement.source, span_of(statement, statement)[0], statement.start)
        signs = (each for each in above[-1:] if each.text.startswith(f"// {self._name}("))
        return Edit(next(signs, statement).start, statement.end, f"\n{self._indent}".join(lines))

    def _endings(self, statement: Node, returns: list[Node]) -> tuple[list[Edit], str]:
        """What becomes of each `return`, and a statement to follow the code."""
        statements, user = self._function["body"].children, outermost(self._value).parent
        last = returns[-1] if returns and returns[-1] is statements[-1] else None
        early = [each for each in returns if each is not last]
        source, data = self._home.source, statement.source.data
        if user is statement and statement.type == "return_statement":
            return [], "" if last or self._ends_caller(statement) else "return;"
        if guarded := self._guarded(statement, last, early):
            edits = [Edit(each.start, each.end, guarded.text) for each in early]
            return [*edits, removal(source, statements[-1].start, statements[-1].end)], ""
        is_plain = user is statement and statement.type == "expression_statement"
        if early and not (is_plain and self._ends_caller(statement) and _are_bare(early)):
            self._refuse("it returns early, and the caller goes on")
        if is_plain and last is None:
            return [], ""
        if is_plain and last and (not last.children or not last.children[0].children):
            return [removal(source, last.start, last.end)], ""
        is_taken = user and user.type == "variable_declarator" and len(statement.children) == 1
        is_assigned = user and user.type == "assignment_expression" and user.parent is statement
        if not (last and last.children and (is_plain or is_taken or is_assigned)):
            self._refuse("its value is used inside an expression; give that value a name first")
        before = data[statement.start : outermost(self._value).start].decode()
        return [Edit(last.start, last.children[0].start, before)], ""

    def _guarded(self, statement: Node, last: Node | None, early: list[Node]) -> Node | None:
        """The `return;` of `if (!call) return;`, if the function gives up with a falsy value."""
        test = outermost(self._value).parent
        if statement.type != "if_statement" or statement.field("alternative"):
            return None
        if not (test and "!" in test.tokens and outermost(test) is statement["condition"]):
            return None
        ending = statement["consequence"]
        values = [each.children[0].text if each.children else "undefined" for each in early]
        succeeds = last and [each.text for each in last.children] == ["true"]
        is_simple = ending.type == "return_statement" and set(values) <= set(_FALSY)
        return ending if succeeds and is_simple else None

    def _ends_caller(self, statement: Node) -> bool:
        function = enclosing_function(statement)
        return function is not None and function["body"].children[-1] is statement

    def _awaited(self) -> Node:
        """The call, with the `await` that an async function needs."""
        user = outermost(self._call).parent
        if not is_async(self._function):
            return self._call
        if user and user.type == "await_expression":
            return user
        caller = enclosing_function(self._call)
        is_tried = caller and any(a.type == "try_statement" for a in between(self._call, caller))
        if (
            not (user and user.type == "return_statement" and caller and is_async(caller))
            or is_tried
        ):
            self._refuse("the call is not awaited")
        return self._call

    def _check(self) -> None:
        scopes, scope = self._home.scopes, self._caller.scopes.scope_at(self._call)
        if "*" in self._function.tokens or any(
            n.type in BOUND_TO_THE_FUNCTION for n in self._function.walk()
        ):
            self._refuse("it depends on how it is called")
        for use in filter(None, map(scopes.references.get, self._function.walk())):
            if use.name == "arguments":
                self._refuse("it uses `arguments`")
            if use.binding and use.binding.declarations and self._owns(use.binding.declarations[0]):
                continue
            self._taken.add(use.name)
            there = scope.lookup(use.name)
            if there is not use.binding and not self._is_global_bot(use, there):
                is_hidden = there and self._caller.terms.local(there.declarations[0])
                if is_hidden or self._home.terms.local(use.node):
                    self._refuse(f"`{use.name}` means something else there")

    def _is_global_bot(self, use: Reference, there: Binding | None) -> bool:
        """Whether a use of the host's global `bot` means the same bot at the call."""
        caller = self._caller
        if use.name != "bot" or caller.entry.is_module:
            return False
        return there is None or is_bot(caller.program, caller.entry, there)

    def _passed(self) -> Iterator[Edit]:
        given, declared = arguments(self._call), self._home.scopes.declared
        taken = parameters(self._function)
        if any(each.type == "spread_element" for each in given) or any(p.rest for p in taken):
            self._refuse("it takes or is given any number of arguments")
        if not all(map(self._is_steady, given[len(taken) :])):
            self._refuse("it is given more arguments than it takes")
        for place, parameter in enumerate(taken):
            argument = given[place] if place < len(given) else parameter.default
            if parameter.name:
                yield from self._bound(declared[parameter.target], argument)
                continue
            if not argument or argument.type != "object":
                self._refuse("it takes an argument apart that is not written out")
            values = {_key(each): each.field("value") or each for each in argument.children}
            for part in parameter.target.children:
                name = part.field("left") or part
                if name not in declared or None in values:
                    self._refuse("it takes an argument apart in more than a simple way")
                yield from self._bound(declared[name], values.get(name.text) or part.field("right"))

    def _bound(self, binding: Binding, argument: Node | None) -> Iterator[Edit]:
        text = argument.text if argument else "undefined"
        if binding.reassigned or (argument and not self._is_steady(argument)):
            name = self._free(binding.name)
            self._opening.append(f"{'let' if binding.reassigned else 'const'} {name} = {text};")
            text, argument = name, None
        for use in binding.references:
            holder, said = use.node.parent, argument and _as_text(argument)
            if holder and holder.type == "template_substitution" and said:
                yield Edit(holder.start, holder.end, said)
            else:
                is_bare = (
                    not argument or number_value(argument) is None or use.node.role != "object"
                )
                yield renaming(use.node, text if is_bare else f"({text})")

    def _is_steady(self, argument: Node) -> bool:
        """Whether an argument has the same value wherever and however often it is worked out."""
        if argument.type in ("identifier", "shorthand_property_identifier"):
            binding = self._caller.scopes.binding(argument)
            return not (binding and binding.reassigned) and not self._is_default(argument)
        is_word = argument.type in ("true", *_FALSY)
        return is_word or (number_value(argument), string_value(argument)) != (None, None)

    def _is_default(self, argument: Node) -> bool:
        return argument.source is self._home.source and self._owns(argument)

    def _renamed(self) -> Iterator[Edit]:
        declared = self._home.scopes.declared
        body = self._function["body"]
        for binding in dict.fromkeys(declared[n] for n in body.walk() if n in declared):
            if (name := self._free(binding.name)) != binding.name:
                mentions = [*binding.declarations, *(use.node for use in binding.references)]
                yield from (renaming(node, name) for node in mentions)

    def _free(self, name: str) -> str:
        numbered = chain([name], (f"{name}{number}" for number in count(2)))
        free = next(each for each in numbered if each not in self._taken)
        self._taken.add(free)
        return free

    def _text(self, start: int, end: int, more: Iterable[Edit]) -> str:
        source, wide = self._home.source, list(more)
        narrow = (e for e in self._edits if not any(w.start <= e.start < w.end for w in wide))
        edits = [*wide, *_with_plain_strings(self._function, list(narrow), self._caller)]
        inside = (e for e in edits if start <= e.start < end)
        moved = [Edit(e.start - start, min(e.end, end) - start, e.text) for e in inside]
        first = next(iter(self._function["body"].children), self._function)
        text = tidied(source.data[start:end].decode(), moved)
        return reindented(text, indent_at(source, first.start), self._indent)

    def _owns(self, node: Node) -> bool:
        return self._function.contains(node) and node is not self._function.field("name")

    def _refuse(self, reason: str) -> NoReturn:
        place = f"{self._caller.name}:{self._call.line}"
        raise PsnError(f"`{self._name}` cannot be inlined at {place}: {reason}")


def _key(member: Node) -> str | None:
    """The key of an object's member. None for a spread, a method or a computed key."""
    if member.type == "pair":
        return key_name(member["key"])
    return member.text if member.type == "shorthand_property_identifier" else None


def _are_bare(returns: list[Node]) -> bool:
    return not any(each.children for each in returns)


def _as_text(argument: Node) -> str | None:
    """How a literal reads inside a template, if it needs no escape."""
    text = string_value(argument) or (argument.text if argument.text.isdecimal() else "")
    return text if text.replace("_", "").replace(" ", "").isalnum() else None


def _with_plain_strings(function: Node, edits: list[Edit], caller: Outline) -> list[Edit]:
    """A template whose substitutions have all become text is written as a string."""
    filled = {(edit.start, edit.end): edit for edit in edits}
    for template in (node for node in function.walk() if node.type == "template_string"):
        holes = [(n.start, n.end) for n in template.children if n.type == "template_substitution"]
        is_simple = template.role != "arguments" and not {"\\", "\n"} & set(template.text)
        if holes and is_simple and all(hole in filled for hole in holes):
            parts = (filled.pop((n.start, n.end), n).text for n in template.children)
            text = quoted("".join(parts), caller.source)
            filled[template.start, template.end] = Edit(template.start, template.end, text)
    return list(filled.values())
