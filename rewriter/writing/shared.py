"""Writes the function that a family shares, from the code of one of its sites."""

from __future__ import annotations

from ast import literal_eval
from collections.abc import Callable, Iterator
from functools import cached_property

from analyzer.edits import Edit
from analyzer.nodes import outermost
from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.flow.purity import import_of
from rewriter.matching.families import Family
from rewriter.matching.fragments import Fragment
from rewriter.matching.terms import TEXT, Term
from rewriter.matching.unify import Hole, Parameter
from rewriter.meaning.jobs import Job
from rewriter.naming.variables import choose_names
from rewriter.writing.calls import Call, source_of
from rewriter.writing.commentary import Commentary
from rewriter.writing.comments import comments_in, comments_of, span_of, spans_of
from rewriter.writing.layout import (
    escaped,
    indent_at,
    indent_unit,
    reindented,
    removal,
    renaming,
    tidied,
)

_MOST_POSITIONAL = 3
"""The most positional parameters, besides the bot."""


class SharedFunction:
    def __init__(self, family: Family, job: Job | None) -> None:
        self.family, self._job = family, job
        self._model = family.sites[0]
        self._source = self._model.fragment.outline.source
        self._names = choose_names(family, self._folded, job)
        fragments = (site.fragment for site in family.sites)
        self._takes_bot = all(each.outline.terms.has_bot(each.run[0]) for each in fragments)
        self.commentary = Commentary(family.sites)
        self.results = [self._names.variables[self._model.variables[n]] for n in family.results]

    @property
    def signature(self) -> str:
        """The function's parameters, as source text."""
        passed = self._arguments(0, lambda name, _: name)
        return ", ".join(a if isinstance(a, str) else f"{{ {', '.join(a)} }}" for a in passed)

    def code(self, name: str) -> str:
        indent = indent_at(self._source, self._model.fragment.run[0].start)
        head = f"{'async ' * self._model.exits.awaits}function {name}({self.signature})"
        body = "".join(f"\n{indent}{part}" for part in self._body())
        unit = indent_unit(self._source)
        return reindented(f"{head} {{{body}\n}}", indent, unit, but_last=True)

    def call(self, name: str, place: int) -> Call:
        """The call for the site with this number."""
        site = self.family.sites[place]
        return Call(
            name,
            self._arguments(place, lambda _, value: value),
            awaited=site.exits.awaits,
            results={
                name: site.variables[number]
                for name, number in zip(self.results, self.family.results, strict=True)
            },
            gives_object=len(self.results) > 1,
            signals=self.family.ending == "signals",
        )

    @property
    def gives_value(self) -> bool:
        return bool(self.results or self._returned_at_once)

    def name_of(self, variable: Node) -> str | None:
        """What the function calls a variable of the first site."""
        binding = self._model.fragment.outline.scopes.binding(variable)
        return self._names.variables.get(binding) if binding else None

    def values(self, place: int, count: int) -> tuple[object, ...] | None:
        """A site's arguments after the bot, with this `count`. None unless all are literals."""

        def pick(name: str, value: str) -> str:
            return str(count) if name == "count" else value

        try:
            return tuple(
                literal_eval(a) if isinstance(a, str) else {k: literal_eval(a[k]) for k in a}
                for a in self._arguments(place, pick)[self._takes_bot :]
            )
        except (ValueError, SyntaxError):
            return None

    @property
    def parameters(self) -> list[str]:
        return list(self._names.parameters.values())

    def parts_for(self, node: Node) -> list[str] | None:
        """What stands in the function for a value of the first site, if a parameter does."""
        binding = self._model.fragment.outline.scopes.binding(node)
        holes = (h.parts for h in self.family.shared.holes if h.column[0].node.contains(node))
        parts = (self._folded[binding],) if binding in self._folded else next(holes, None)
        names = self._names.parameters
        return (parts and [p if isinstance(p, str) else f"`{names[p]}`" for p in parts]) or None

    def _arguments(self, place: int, pick: Callable[[str, str], str]) -> list[str | dict[str, str]]:
        """A site's arguments, names of things first.

        Numbers but `count` go in an options object.
        """
        site, names = self.family.sites[place], self._names
        plain, named = dict[str, str](), dict[str, str]()
        for parameter in sorted(self.family.shared.parameters, key=self._rank):
            name = names.parameters[parameter]
            group = named if parameter.is_number and name != "count" else plain
            group[name] = pick(name, source_of(parameter.arguments[place], site))
        for binding in self._model.assigned:
            own = site.variables[self._model.variables.index(binding)]
            plain[names.variables[binding]] = pick(names.variables[binding], own.name)
        if len(plain) > _MOST_POSITIONAL:
            plain, named = {}, plain | named
        bot = [site.fragment.bot_name] * self._takes_bot
        return [*bot, *plain.values(), *([named] if named else [])]

    def _rank(self, parameter: Parameter) -> int:
        name = self._names.parameters[parameter]
        if name in ("weaponName", "toolName", "fuelName"):
            return 2
        return 0 if parameter.strings or name.endswith("Name") else 1 if name == "count" else 3

    @cached_property
    def _returned_at_once(self) -> Node | None:
        """The value of a closing `const result = value`, which needs no name.

        A search gives back what it finds, even if these callers do not ask.
        """
        last = self._model.fragment.run[-1]
        search = self._job.steps[-1].deed if self._job and not self.results else None
        if search and search.verb == "explores" and self.family.ending == "falls":
            waited = last.children[0] if last.type == "expression_statement" else None
            return waited if waited and waited.children == [search.node] else None
        if len(self.results) != 1 or last.type != "lexical_declaration" or len(last.children) > 1:
            return None
        result = self._model.variables[self.family.results[0]]
        used = any(self._model.fragment.contains(use.node) for use in result.references)
        return result.initializer if last.contains(result.declarations[0]) and not used else None

    @cached_property
    def _folded(self) -> dict[Binding, Parameter]:
        """The constants that become parameters: `const wanted = 3` gives the parameter `wanted`."""
        folded: dict[Binding, Parameter] = {}
        model, results = self._model, self.family.results
        for hole in self.family.shared.holes:
            declarator = outermost(hole.column[0].node).parent
            statement = declarator.parent if declarator else None
            use = hole.parts[0]
            if (
                declarator is None
                or statement not in model.fragment.statements
                or statement is None
            ):
                continue
            if declarator.type != "variable_declarator" or len(statement.children) > 1:
                continue
            binding = model.fragment.outline.scopes.declared.get(declarator["name"])
            if binding is None or binding.reassigned or model.variables.index(binding) in results:
                continue
            if len(hole.parts) == 1 and isinstance(use, Parameter):
                folded[binding] = use
        return folded

    def _body(self) -> Iterator[str]:
        edits = list(self._edits())
        yield from dict.fromkeys(statement.text for statement in self._imports())
        data = self._source.data
        for start, end in spans_of(self._model.fragment):
            # A removal takes whole lines, so it may reach beyond the span.
            inside = [
                Edit(max(edit.start - start, 0), min(edit.end, end) - start, edit.text)
                for edit in edits
                if edit.start < end and (start < edit.end or start == edit.start)
            ]
            if text := tidied(data[start:end].decode(), inside).strip():
                yield text
        if len(self.results) > 1:
            yield f"return {{ {', '.join(self.results)} }};"
        elif (self.results or self.family.ending == "signals") and not self._returned_at_once:
            yield f"return {self.results[0] if self.results else 'true'};"

    def _imports(self) -> Iterator[Node]:
        fragment = self._model.fragment
        holes = [hole.column[0] for hole in self.family.shared.holes]
        for use in fragment.references:
            statement = import_of(fragment.outline.terms.local(use.node))
            passed = any(hole.start <= use.node.start < hole.end for hole in holes)
            if statement and not passed and not fragment.contains(statement):
                yield statement

    def _edits(self) -> Iterator[Edit]:
        """The edits to the first site's code. Where two overlap, the wider one wins."""
        reach = 0
        for edit in sorted(self._all_edits(), key=lambda edit: (edit.start, -edit.end)):
            if edit.start >= reach or (not edit.text and edit.end > reach):
                yield Edit(max(edit.start, reach), edit.end, edit.text)
                reach = edit.end

    def _all_edits(self) -> Iterator[Edit]:
        model = self._model
        yield from map(self._filled, self.family.shared.holes)
        if value := self._returned_at_once:
            yield Edit(model.fragment.run[-1].start, value.start, "return ")
        yield from _without_needless_names(model.fragment)
        for binding, name in self._names.variables.items():
            mentions = [*binding.declarations, *(use.node for use in binding.references)]
            if name != binding.name:
                yield from (renaming(n, name) for n in mentions if model.fragment.contains(n))
        for statement in model.fragment.statements:
            if any(statement.contains(binding.declarations[0]) for binding in self._folded):
                end = span_of(statement, statement)[1]
                beside = comments_in(self._source, statement.end, end)
                stays = any(comment in self.commentary.moved for comment in beside)
                yield removal(self._source, statement.start, statement.end if stays else end)
        for comment in comments_of(model.fragment):
            if comment not in self.commentary.moved:
                yield removal(self._source, comment.start, comment.end)
        if self.family.ending == "signals":
            failure = f"return {'null' if self.results else 'false'};"
            yield from (Edit(each.start, each.end, failure) for each in model.exits.returns)

    def _filled(self, hole: Hole) -> Edit:
        term = hole.column[0]
        if term.label == TEXT:
            return Edit(term.start, term.end, self._template_text(hole))
        first = hole.parts[0]
        if len(hole.parts) == 1 and isinstance(first, Parameter):
            return _in_place_of(term, self._names.parameters[first])
        return _in_place_of(term, f"`{self._template_text(hole)}`")

    def _template_text(self, hole: Hole) -> str:
        text, pending = "", ""
        for part in [*hole.parts, None]:
            if isinstance(part, str):
                pending += part
                continue
            text += escaped(pending).replace("`", "\\`").replace("${", "\\${")
            text, pending = text + (f"${{{self._names.parameters[part]}}}" if part else ""), ""
        return text


def _without_needless_names(fragment: Fragment) -> Iterator[Edit]:
    """A callback's `const found = value; return found;` becomes `return value;`."""
    for term in (each for top in fragment.terms for each in top.walk() if each.label == "result"):
        if term.node.type == "statement_block" and len(term.node.children) == 2:
            declaration, ending = term.node.children
            value = declaration.children[0]["value"]
            yield Edit(declaration.start, value.start, "return ")
            yield removal(term.node.source, ending.start, ending.end)


def _in_place_of(term: Term, expression: str) -> Edit:
    node = term.node
    assert node.parent is not None
    if node.role == "key":
        return Edit(node.start, node.end, f"[{expression}]")
    if node.role == "property":
        chain = node.parent.field("optional_chain")
        start = chain.end if chain else node.source.data.rindex(b".", 0, node.start)
        return Edit(start, node.end, f"[{expression}]")
    return renaming(node, expression)
