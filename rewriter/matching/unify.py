"""Anti-unification: the most specific function of which each of several sites is a call."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rewriter.matching.outline import Outline
from rewriter.matching.patterns import Site
from rewriter.matching.terms import ARRAY, CONSTANT, STRING, TEXT, VARIABLE, VECTOR, Term
from rewriter.meaning.amounts import is_amount, is_bound
from rewriter.meaning.jobs import job_of
from rewriter.naming.words import NUMBERS, words

Column = tuple[Term, ...]
"""What stands at one place in each of the sites."""
Split = tuple[str, tuple[str, ...], str]

_PIECE = re.compile(r"\w+|.", re.S)


@dataclass(eq=False)
class Parameter:
    arguments: tuple[Term | str, ...]
    """The argument of each site. A `str` is a stem: the `oak` of `oak_log`."""
    columns: list[Column] = field(default_factory=list)

    @property
    def is_stem(self) -> bool:
        return isinstance(self.arguments[0], str)

    @property
    def is_number(self) -> bool:
        """Whether a site passes a number, a boolean or null, whose meaning a call does not show."""
        return any(isinstance(each, Term) and each.label == CONSTANT for each in self.arguments)

    @property
    def strings(self) -> tuple[str, ...] | None:
        """The arguments' values, if all are strings."""
        if any(isinstance(each, Term) and each.label != STRING for each in self.arguments):
            return None
        return tuple(each if isinstance(each, str) else each.value for each in self.arguments)


@dataclass(frozen=True)
class Hole:
    """A place at which the sites differ: one parameter, or the parts of a template."""

    column: Column
    parts: tuple[str | Parameter, ...]


@dataclass
class Generalisation:
    parameters: list[Parameter] = field(default_factory=list)
    holes: list[Hole] = field(default_factory=list)

    @property
    def has_stem(self) -> bool:
        return any(each.is_stem for each in self.parameters)

    def parameter(self, arguments: Sequence[Term | str], column: Column) -> Parameter:
        """The parameter for these arguments. Values that vary together share one."""
        keys = list(map(_identity, arguments))
        same = (p for p in self.parameters if all(map(_is, p.arguments, keys)))
        parameter = next(same, None)
        if parameter is None:
            self.parameters.append(parameter := Parameter(tuple(arguments)))
        parameter.columns.append(column)
        return parameter


def generalise(sites: Sequence[Site]) -> Generalisation | None:
    """Generalises sites with one skeleton. None if their messages differ in more than values."""
    slots = list(zip(*(site.slots for site in sites), strict=True))
    columns = [column for slot in slots for column in _differences(slot)]
    model = sites[0].fragment
    if job_of(model) or not NUMBERS.isdisjoint(words(model.owner.name)):
        columns += _fixed_count(model.outline, slots, columns)
    messages = [column for column in columns if _is_message(column)]
    values = [column for column in columns if not _is_message(column)]
    splits = {c: _split([t.value for t in c]) for c in values if all(t.label == STRING for t in c)}
    splits = {c: (a, stem, b) for c, (a, stem, b) in splits.items() if all(stem)}
    return _with_stems(values, messages, _shared_stems(splits)) or _with_stems(
        values, messages, {c: (a, stem, b) for c, (a, stem, b) in splits.items() if a or b}
    )


def _fixed_count(outline: Outline, slots: list[Column], differing: list[Column]) -> list[Column]:
    """The slots of a wanted count, which becomes a parameter even if all sites agree on it."""
    if any(is_amount(outline, column[0].node) for column in differing):
        return []
    same = [column for column in slots if column not in differing]
    numbers = [c for c in same if c[0].label == CONSTANT and c[0].value.isdecimal()]
    bounds = {c[0].value for c in numbers if is_bound(outline, c[0].node)} - {"0", "1"}
    if len(bounds) != 1:
        return []
    counts = [column for column in numbers if column[0].value in bounds]
    said = (word for c in same if _is_message(c) for word in _PIECE.findall(c[0].value))
    is_only_count = all(is_amount(outline, column[0].node) for column in counts)
    return counts if is_only_count and bounds.isdisjoint(said) else []


def _with_stems(
    values: list[Column], messages: list[Column], stems: dict[Column, Split]
) -> Generalisation | None:
    result = Generalisation()
    for column in values:
        prefix, stem, suffix = stems.get(column, ("", (), ""))
        parameter = result.parameter(stem if prefix or suffix else column, column)
        result.holes.append(Hole(column, tuple(filter(None, (prefix, parameter, suffix)))))
    for column in messages:
        if (template := _template([term.value for term in column], result.parameters)) is None:
            return None
        result.holes.append(Hole(column, template))
    return result


def _differences(column: Column) -> Iterator[Column]:
    """The places in a column where the sites differ. A variable always counts as one."""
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


def _shared_stems(splits: dict[Column, Split]) -> dict[Column, Split]:
    """The splits whose stems recur, as `oak` and `birch` do in both logs and planks."""
    forms: dict[tuple[str, ...], set[tuple[str, str]]] = {}
    for prefix, stem, suffix in splits.values():
        forms.setdefault(stem, set()).add((prefix, suffix))
    return {c: split for c, split in splits.items() if len(forms[split[1]]) > 1}


def _split(names: list[str]) -> Split:
    """Splits names into the words that all start with, what differs, and those that all end
    with."""
    parts = [name.split("_") for name in names]
    prefix = suffix = ""
    while min(map(len, parts)) > 1 and len({each[0] for each in parts}) == 1:
        prefix, parts = f"{prefix}{parts[0][0]}_", [each[1:] for each in parts]
    while min(map(len, parts)) > 1 and len({each[-1] for each in parts}) == 1:
        suffix, parts = f"_{parts[0][-1]}{suffix}", [each[:-1] for each in parts]
    return prefix, tuple(map("_".join, parts)), suffix


def _template(texts: list[str], parameters: list[Parameter]) -> tuple[str | Parameter, ...] | None:
    """One template for the messages, if they differ only in values, spelled as they are passed."""
    spellings = {each: spelled for each in parameters if (spelled := _spellings(each))}
    parts: list[str | Parameter] = []
    while all(texts):
        value = next(
            (p for p, own in spellings.items() if all(map(_starts_with, texts, own))), None
        )
        firsts = {match[0] for text in texts if (match := _PIECE.match(text))}
        if value is None and len(firsts) > 1:
            return None
        taken = spellings[value] if value else [firsts.pop()] * len(texts)
        parts.append(value or taken[0])
        texts = [text[len(part) :] for text, part in zip(texts, taken, strict=True)]
    return None if any(texts) else tuple(parts)


def _spellings(parameter: Parameter) -> Sequence[str] | None:
    terms = [each for each in parameter.arguments if isinstance(each, Term)]
    are_whole = all(
        t.label == CONSTANT and t.value.isdecimal() and len(t.value) < 16 for t in terms
    )
    return parameter.strings or ([term.value for term in terms] if are_whole else None)


def _starts_with(text: str, value: str) -> bool:
    """Whether a text starts with this word, or with its plural."""
    following = text[len(value) :].removeprefix("s")
    return bool(value) and text.startswith(value) and not following[:1].isalnum()


def _identity(argument: Term | str) -> object:
    """A key for an argument. Two arrays or vectors that look alike are still two objects."""
    if isinstance(argument, str):
        return STRING, argument
    is_object = any(term.label in (ARRAY, VECTOR) for term in argument.walk())
    return argument if is_object else argument.spelled_out


def _is(argument: Term | str, identity: object) -> bool:
    return _identity(argument) == identity
