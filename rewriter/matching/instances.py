"""Whether a site does just what a function of the library does, and with which arguments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from analyzer.nodes import Parameter, is_async, parameters
from analyzer.scopes import Binding
from rewriter.flow.purity import only_queries
from rewriter.flow.timing import may_repeat
from rewriter.matching.fragments import SMALLEST, Fragment
from rewriter.matching.outline import Outline
from rewriter.matching.patterns import Site, import_key, is_bot, is_passable
from rewriter.matching.terms import (
    ARRAY,
    CONSTANT,
    STRING,
    TEMPLATE,
    TEXT,
    VARIABLE,
    VECTOR,
    Term,
)

Argument = Term | str
"""An argument of a call. A `str` is text that the site has only as part of a longer string."""


@dataclass(frozen=True, eq=False)
class Target:
    """A function, as the statements that a site must repeat."""

    body: Fragment
    terms: tuple[Term, ...]
    """The body's terms, in which a closing `return` may be left out or take another form."""
    result: Binding | None = None
    """What the function returns."""

    @property
    def shape(self) -> int:
        return hash(tuple(term.shape for term in self.terms))

    @property
    def function(self) -> Binding:
        return self.body.owner


@dataclass(frozen=True)
class Instance:
    site: Site
    target: Target
    arguments: tuple[Argument | dict[str, Argument], ...]
    """Every argument, the bot too. A dictionary is an options object."""
    result: Binding | None
    """The variable of the site that takes what the function returns."""


def targets_of(outline: Outline, owner: Binding) -> list[Target]:
    """The forms in which a site may repeat a function.

    One that only passes its work on has none, as a call of it is no shorter or clearer.
    """
    assert owner.function is not None
    block = owner.function["body"]
    if block.type != "statement_block" or not block.children or "*" in owner.function.tokens:
        return []
    body = Fragment(outline, owner, block.children)
    if body.size < SMALLEST or _only_delegates(body):
        return []
    return [Target(body, body.terms), *_without_return(body)]


def as_expression(target: Target) -> Target | None:
    """The target as an expression, if it only returns a value. An async one must await it."""
    first, *others = target.body.terms
    if others or first.label != "return" or not first.children:
        return None
    if is_async(target.body.function) and first.children[0].node.type != "await_expression":
        return None
    return Target(target.body, first.children)


def _without_return(body: Fragment) -> Iterator[Target]:
    """The body with its closing `return value` dropped, as `value;` or as `const name = value;`."""
    *before, last = body.terms
    if last.label != "return":
        return
    if not last.children:
        yield Target(body, tuple(before))
    elif body.declares((value := last.children[0]).binding):
        yield Target(body, tuple(before), value.binding)
    else:
        yield Target(body, (*before, Term("expression_statement", last.node, [value])))
        result = Binding("result", "const", body.outline.scopes.top, [last.node])
        name = Term(VARIABLE, last.node, binding=result)
        declarator = Term("variable_declarator =", last.node, [name, value])
        yield Target(body, (*before, Term("const", last.node, [declarator])), result)


def _only_delegates(body: Fragment) -> bool:
    deeds = body.outline.deeds.within(body.run[0])
    return body.steps == 1 and len(deeds) <= 1 and all(d.effect != "reads" for d in deeds)


def instance_of(site: Site, target: Target) -> Instance | None:
    function = target.body.function
    if is_async(function) and not is_async(site.fragment.function):
        return None
    # An async function would wait for a promise that the site leaves running.
    if is_async(function) and _ends_in_unawaited_call(target):
        return None
    leaves_out_return = target.terms is not target.body.terms
    if site.assigned or (
        site.exits.returns and (leaves_out_return or not site.exits.ends_function)
    ):
        return None
    matcher = _Matcher(site, target)
    ours, theirs = target.terms, site.fragment.terms
    if len(ours) != len(theirs) or not all(map(matcher.match, ours, theirs)):
        return None
    result = matcher.locals.get(target.result) if target.result else None
    if not all(matcher.match_text(*pair) for pair in matcher.texts) or set(site.results) - {result}:
        return None
    passed = matcher.arguments()
    return None if passed is None else Instance(site, target, passed, result)


def _ends_in_unawaited_call(target: Target) -> bool:
    last = target.body.terms[-1]
    if target.terms is target.body.terms or last.label != "return" or not last.children:
        return False
    value = last.children[0].node
    is_call = value.type in ("call_expression", "new_expression")
    return is_call and not only_queries(target.body.outline.deeds, value)


class _Matcher:
    def __init__(self, site: Site, target: Target) -> None:
        self.site, self.body = site, target.body
        self.locals: dict[Binding, Binding] = {}
        self.bound: dict[Binding, Argument] = {}
        self.texts: list[tuple[Term, Term]] = []
        """Pairs of a template and a string, matched last, once the other values are known."""

    def match(self, ours: Term, theirs: Term) -> bool:
        if ours.label == TEMPLATE and theirs.label == STRING:
            self.texts.append((ours, theirs))
            return True
        if ours.label == VARIABLE:
            return self._match_variable(ours, theirs)
        return (
            (ours.label, ours.value) == (theirs.label, theirs.value)
            and len(ours.children) == len(theirs.children)
            and all(map(self.match, ours.children, theirs.children))
        )

    def match_text(self, template: Term, string: Term) -> bool:
        """Matches a template to a string. One parameter that is still unbound may take the rest."""
        pattern, free = "", None
        for part in template.children:
            if (text := self._text_of(part)) is not None:
                pattern += re.escape(text)
            elif free is None and self._is_parameter(part.binding):
                pattern, free = f"{pattern}(.+)", part.binding
            else:
                return False
        found = re.fullmatch(pattern, string.value, re.S)
        return found is not None and (
            free is None or self.bound.setdefault(free, found[1]) == found[1]
        )

    def arguments(self) -> tuple[Argument | dict[str, Argument], ...] | None:
        passed = [self._argument(each) for each in parameters(self.body.function)]
        given = [each for each in passed if each is not None]
        bound = sum(len(each) if isinstance(each, dict) else 1 for each in given)
        if None in passed[: len(given)] or bound != len(self.bound):
            return None
        return tuple(given)

    def _argument(self, parameter: Parameter) -> Argument | dict[str, Argument] | None:
        declared = self.body.outline.scopes.declared
        if parameter.target.type == "object_pattern":
            names = (declared.get(key) for key in parameter.target.children)
            return {name.name: self.bound[name] for name in names if name in self.bound} or None
        value = self.bound.get(declared[parameter.target]) if parameter.name else None
        if parameter.rest or (parameter.default and not _is_defined(value)):
            return None
        return value

    def _match_variable(self, ours: Term, theirs: Term) -> bool:
        binding, fragment = ours.binding, self.site.fragment
        if binding and self.body.declares(binding):
            if theirs.binding is None or not fragment.declares(theirs.binding):
                return False
            if binding not in self.locals and theirs.binding in self.locals.values():
                return False
            return self.locals.setdefault(binding, theirs.binding) is theirs.binding
        if binding is None:
            # A script's host passes its one global bot. A module's function may be given another.
            return is_bot(theirs) and not (theirs.binding and fragment.outline.entry.is_module)
        if not self._is_parameter(binding):
            return _same_import(ours, theirs)
        is_spelled = theirs.label == TEMPLATE and len(binding.references) == 1
        parts = theirs.children if is_spelled else (theirs,)
        if not (is_bot(theirs) or all(is_passable(part, fragment, ()) for part in parts)):
            return False
        if any(term.label in (ARRAY, VECTOR) for term in theirs.walk()) and (
            len(binding.references) > 1 or may_repeat(ours.node, self.body.function)
        ):
            return False
        known = self.bound.setdefault(binding, theirs)
        return isinstance(known, Term) and known.spelled_out == theirs.spelled_out

    def _is_parameter(self, binding: Binding | None) -> bool:
        if binding is None or binding.kind != "parameter" or binding.reassigned:
            return False
        return binding.scope.node is self.body.function

    def _text_of(self, part: Term) -> str | None:
        if part.label == TEXT:
            return part.value
        value = self.bound.get(part.binding) if part.binding else None
        if isinstance(value, Term):
            is_whole_number = value.label == CONSTANT and value.value.isdecimal()
            return value.value if value.label == STRING or is_whole_number else None
        return value


def _same_import(ours: Term, theirs: Term) -> bool:
    return import_key(ours) is not None and import_key(ours) == import_key(theirs)


def _is_defined(value: Argument | None) -> bool:
    """Whether a value cannot be `undefined`, which would bring in the parameter's default."""
    if not isinstance(value, Term):
        return value is not None
    if value.label != VARIABLE or value.binding is None or is_bot(value):
        return value.value != "undefined" or value.label == STRING
    name = value.binding.declarations[0]
    assert name.parent is not None
    start = name.parent.field("right" if value.binding.kind == "parameter" else "value")
    settled = start is not None and start.type in ("number", "string", "binary_expression")
    return settled and not value.binding.reassigned
