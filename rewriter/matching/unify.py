"""Anti-unification: the most specific function of which each of several sites is a call."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from rewriter.matching.messages import Known, explain
from rewriter.matching.patterns import Site
from rewriter.matching.terms import ARRAY, CONSTANT, STRING, TEXT, VARIABLE, VECTOR, Term

Column = tuple[Term, ...]
"""What stands at one place in each of the sites."""
Split = tuple[str, tuple[str, ...], str]
Role = Literal["value", "stem", "label", "message"]

_LABEL = re.compile(r"\w[\w'-]*( [\w'-]+){0,3}")
_LOWER_CASE = re.compile("[a-z]")
_VERB_LAST = re.compile(r" \w{3,}[^e]ed$")


@dataclass(eq=False)
class Parameter:
    """A stem is the `oak` of `oak_log`, and a label the words for a thing in a message."""

    role: Role
    arguments: tuple[Term | str, ...]
    """For each site. A `str` is a string that the site has only as part of another."""
    columns: list[Column] = field(default_factory=list)

    @property
    def strings(self) -> tuple[str, ...] | None:
        """Its values, if all are strings."""
        if any(isinstance(each, Term) and each.label != STRING for each in self.arguments):
            return None
        return tuple(each if isinstance(each, str) else each.value for each in self.arguments)


@dataclass(frozen=True)
class Use:
    parameter: Parameter
    spaced: bool = False
    """With spaces for its underscores."""
    capitalised: bool = False

    def text_of(self, string: str) -> str:
        text = string.replace("_", " ") if self.spaced else string
        return text[0].upper() + text[1:] if self.capitalised else text


@dataclass(frozen=True)
class Hole:
    """A place at which the sites differ: one parameter, or the parts of a template."""

    column: Column
    parts: tuple[str | Use, ...]


@dataclass
class Generalisation:
    parameters: list[Parameter] = field(default_factory=list)
    holes: list[Hole] = field(default_factory=list)

    def parameter(self, role: Role, arguments: Sequence[Term | str], column: Column) -> Use:
        """Values that vary together are one parameter."""
        keys = list(map(_identity, arguments))
        same = (p for p in self.parameters if all(map(_is, p.arguments, keys)))
        parameter = next(same, None)
        if parameter is None:
            self.parameters.append(parameter := Parameter(role, tuple(arguments)))
        parameter.columns.append(column)
        return Use(parameter)


def generalise(sites: Sequence[Site]) -> Generalisation | None:
    """The sites have one skeleton. None if their messages have no sensible template."""
    slots = zip(*(site.slots for site in sites), strict=True)
    columns = [column for slot in slots for column in _differences(slot)]
    messages = [column for column in columns if _is_message(column)]
    values = [column for column in columns if not _is_message(column)]
    stems = _shared_stems(values)
    result = _with_stems(values, messages, stems)
    spoken = _spoken_stems(values, result) if result else {}
    return (spoken and _with_stems(values, messages, stems | spoken)) or result


def _with_stems(
    values: list[Column], messages: list[Column], stems: dict[Column, Split]
) -> Generalisation | None:
    result = Generalisation()
    for column in values:
        if column in stems:
            prefix, stem, suffix = stems[column]
            parts: tuple[str | Use, ...] = prefix, result.parameter("stem", stem, column), suffix
        else:
            parts = (result.parameter("value", column, column),)
        result.holes.append(Hole(column, tuple(filter(None, parts))))
    # A short label is found first, since a longer one may turn out to contain it.
    messages.sort(key=lambda c: sum(map(len, explain([term.value for term in c], []).rest)))
    for column in messages:
        if (template := _template(column, result)) is None:
            return None
        result.holes.append(Hole(column, template))
    return result


def _differences(column: Column) -> Iterator[Column]:
    """A variable counts as one even if it has the same name everywhere."""
    first = column[0]
    if any(
        term.label != first.label or len(term.children) != len(first.children) for term in column
    ):
        yield column
    elif not first.children:
        if first.label == VARIABLE or any(term.value != first.value for term in column):
            yield column
    else:
        below = zip(*(term.children for term in column), strict=True)
        inner = [each for child in below for each in _differences(child)]
        literal = all(term.label != VARIABLE for each in inner for term in each)
        yield from [column] if inner and literal and first.label in (ARRAY, VECTOR) else inner


def _is_message(column: Column) -> bool:
    if column[0].label == TEXT:
        return True
    return all(term.label == STRING for term in column) and any(" " in t.value for t in column)


def _splits(columns: list[Column]) -> dict[Column, Split]:
    return {c: _split([t.value for t in c]) for c in columns if all(t.label == STRING for t in c)}


def _spoken_stems(columns: list[Column], found: Generalisation) -> dict[Column, Split]:
    """Such as `axe` and `hoe` of `stone_axe` and `stone_hoe`, if a message needs just those."""
    labels = (each.strings or () for each in found.parameters if each.role == "label")
    spoken = {tuple(word.lower().replace(" ", "_") for word in label) for label in labels}
    return {column: split for column, split in _splits(columns).items() if split[1] in spoken}


def _shared_stems(columns: list[Column]) -> dict[Column, Split]:
    """Such as `oak` and `birch`, if one column has their logs and another their planks."""
    splits = _splits(columns)
    forms: dict[tuple[str, ...], set[tuple[str, str]]] = {}
    for prefix, stem, suffix in splits.values():
        forms.setdefault(stem, set()).add((prefix, suffix))
    return {c: split for c, split in splits.items() if len(forms[split[1]]) > 1 and all(split[1])}


def _split(names: list[str]) -> Split:
    """Into the words that all start with, what differs, and the words that all end with."""
    parts = [name.split("_") for name in names]
    prefix = suffix = ""
    while min(map(len, parts)) > 1 and len({each[0] for each in parts}) == 1:
        prefix, parts = f"{prefix}{parts[0][0]}_", [each[1:] for each in parts]
    while min(map(len, parts)) > 1 and len({each[-1] for each in parts}) == 1:
        suffix, parts = f"_{parts[0][-1]}{suffix}", [each[:-1] for each in parts]
    return prefix, tuple(map("_".join, parts)), suffix


def _template(column: Column, so_far: Generalisation) -> tuple[str | Use, ...] | None:
    texts = [term.value for term in column]
    found = explain(texts, list(_known(so_far.parameters)))
    if not any(found.rest):
        return (*found.before, *found.after)
    if _is_label(found.rest, found.before + found.after):
        return (*found.before, so_far.parameter("label", found.rest, column), *found.after)
    return None if column[0].label == TEXT else (so_far.parameter("message", column, column),)


def _is_label(labels: tuple[str, ...], around: list[str | Use]) -> bool:
    """A template that is little more than its label would hide that the messages are unlike."""
    words = sum(isinstance(part, str) and part.isalpha() for part in around)
    return words > 0 and all(_LABEL.fullmatch(x) and not _VERB_LAST.search(x) for x in labels)


def _known(parameters: list[Parameter]) -> Iterator[Known[Use]]:
    for parameter in parameters:
        if strings := parameter.strings:
            uses = [Use(parameter)]
            uses += [Use(parameter, spaced=True)] * any("_" in string for string in strings)
            if all(_LOWER_CASE.match(string) for string in strings):
                uses += [replace(use, capitalised=True) for use in uses]
            yield from (Known(use, tuple(map(use.text_of, strings))) for use in uses)
            continue
        terms = [each for each in parameter.arguments if isinstance(each, Term)]
        if all(t.label == CONSTANT and t.value.isdecimal() and len(t.value) < 16 for t in terms):
            yield Known(Use(parameter), tuple(term.value for term in terms))


def _identity(argument: Term | str) -> object:
    """Two objects that look alike are still two objects."""
    if isinstance(argument, str):
        return STRING, argument
    is_object = any(term.label in (ARRAY, VECTOR) for term in argument.walk())
    return argument if is_object else argument.spelled_out


def _is(argument: Term | str, identity: object) -> bool:
    return _identity(argument) == identity
