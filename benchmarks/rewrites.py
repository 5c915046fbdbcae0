"""A clean-up that keeps behaviour and touches most lines, for a mutant to hide in."""

from collections.abc import Iterator
from dataclasses import replace

from analyzer.edits import Edit, apply_edits
from analyzer.entries import Entry
from analyzer.library import Skill
from analyzer.nodes import operator

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def rewritten(skill: Skill) -> Skill:
    for edits in (
        _renamed_locals,
        _mirrored_comparisons,
        _named_numbers,
        _inverted_ifs,
        _body_extracted,
    ):
        skill = replace(skill, code=apply_edits(skill.code, list(edits(Entry(skill)))))
    return skill


def _renamed_locals(entry: Entry) -> Iterator[Edit]:
    for binding in dict.fromkeys(entry.scopes.declared.values()):
        names = dict.fromkeys([*binding.declarations, *(use.node for use in binding.references)])
        is_local = binding.kind in ("let", "const") and binding.scope.kind != "entry"
        if is_local and not binding.function and all(name.type == "identifier" for name in names):
            yield from (Edit(name.start, name.end, f"{name.text}Value") for name in names)


def _mirrored_comparisons(entry: Entry) -> Iterator[Edit]:
    for node in entry.source.of_type("binary_expression"):
        left, right = node["left"], node["right"]
        if operator(node) in _MIRRORED and left.type == "identifier" and right.type == "number":
            yield Edit(
                node.start, node.end, f"{right.text} {_MIRRORED[operator(node)]} {left.text}"
            )


def _named_numbers(entry: Entry) -> Iterator[Edit]:
    body = entry.main["body"]
    numbers = [
        n for n in body.walk() if n.type == "number" and n.text.isdecimal() and n.role != "key"
    ]
    values = dict.fromkeys(number.text for number in numbers)
    yield Edit(body.start + 1, body.start + 1, "".join(f" const N{v} = {v};" for v in values))
    yield from (Edit(number.start, number.end, f"N{number.text}") for number in numbers)


def _inverted_ifs(entry: Entry) -> Iterator[Edit]:
    """`if (c) a` becomes `if (!(c)) {} else a`."""
    for node in entry.source.of_type("if_statement"):
        if not node.field("alternative"):
            condition = node["condition"]
            yield Edit(condition.start, condition.start, "(!")
            yield Edit(condition.end, condition.end, ") {} else")


def _body_extracted(entry: Entry) -> Iterator[Edit]:
    body = entry.main["body"]
    wait, kind = ("await", "async") if "async" in entry.main.tokens else ("", "")
    yield Edit(body.start, body.start, f"{{ const work = {kind} () => ")
    yield Edit(body.end, body.end, f"; return {wait} work(); }}")
