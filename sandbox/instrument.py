"""Puts probes into an entry: for fuel, for coverage and for the trace.

No line moves and no meaning changes. The probes are methods of an object whose name a skill cannot
know; `js/runtime/probes.js` has their other half.
"""

from __future__ import annotations

import hashlib
import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from analyzer.edits import Edit, apply_edits
from analyzer.entries import Entry
from analyzer.library import Skill
from analyzer.modules.lowering import lowering
from analyzer.nodes import FUNCTIONS, LOOPS, operator, outermost, unwrap
from analyzer.tree import Form, Node
from sandbox.guards import presence_checks

_SECRET = secrets.token_hex(4)
LOADER = f"${_SECRET}modules"
"""The name of the object that loads a project's modules."""
STATEMENT_LISTS = frozenset({"statement_block", "switch_case", "switch_default"})
_SHORT_CIRCUITS = frozenset({"&&", "||", "??", "&&=", "||=", "??="})
_COMPARISONS = frozenset({"<", "<=", ">", ">=", "===", "!=="})
_TESTS = frozenset(
    {"binary_expression", "unary_expression", "call_expression", "member_expression"}
)
_NOT_NUMBERS = frozenset({"string", "template_string", "null", "undefined", "true", "false"})
TIE = 5
"""The last of a comparison's probes, from its first: the two sides were exactly equal."""

Hit = tuple[str, int]
"""A probe: the name of its entry, and its number there."""


@dataclass(frozen=True)
class Probe:
    node: Node
    """The code that begins to run when the probe is hit."""
    is_branch: bool = False
    """Whether the node is an arm of an `if`, `?:` or `switch`, or the body of a loop, a `catch` or
    a function."""
    guards_node: bool = True
    """False for a probe that only guides the search, or stands for an `else` that is not there."""
    answer: bool | None = None
    """For a part of a condition, which of its two answers the probe stands for."""


@dataclass(frozen=True, eq=False)
class Instrumented:
    entry: Entry
    code: str
    handle: str
    """The name of the probes' object."""
    probes: tuple[Probe, ...]
    comparisons: Mapping[Node, int]
    """The first of the probes of each comparison of numbers."""

    @cached_property
    def hits(self) -> tuple[Hit, ...]:
        return tuple((self.entry.name, number) for number in range(len(self.probes)))

    @cached_property
    def guards(self) -> dict[Node, int]:
        """The probe in front of each node that has one."""
        return {probe.node: n for n, probe in enumerate(self.probes) if probe.guards_node}


def instrumented(entry: Entry) -> Instrumented:
    return instrument(entry.name, entry.skill.code, entry.skill.form)


@lru_cache(maxsize=4096)
def instrument(name: str, written: str, form: Form = "script") -> Instrumented:
    entry = Entry(Skill(name, written, form=form))
    code = "" if entry.source.problems else entry.source.code
    identity = hashlib.sha256(ascii((name, written)).encode()).hexdigest()[:10]
    writer = _Writer(entry, f"${_SECRET}{identity}")
    writer.visit(entry.source.root, "null")
    if entry.is_module:
        writer.edits += (*entry.source.erased.implied, *lowering(entry.source))
    edited = apply_edits(code, writer.edits)
    return Instrumented(entry, edited, writer.handle, tuple(writer.probes), writer.comparisons)


class _Writer:
    """Collects an entry's probes as edits.

    They are made in source order, so that those at one place nest as the nodes do.
    """

    def __init__(self, entry: Entry, handle: str) -> None:
        self.entry = entry
        self.handle = handle
        self.edits: list[Edit] = []
        self.probes: list[Probe] = []
        self.comparisons: dict[Node, int] = {}
        self.checks = presence_checks(entry)

    def visit(self, node: Node, frame: str) -> None:
        """`frame` is the variable that holds the skill's call in progress."""
        before, after = self.around(node, frame)
        if _is_part_of_a_condition(node):
            before, after = f"{before} {self.handle}.answer({len(self.probes)},", f"){after}"
            self.probes += (Probe(node, guards_node=False, answer=way) for way in (False, True))
        if label := self.checks.get(node):
            is_typeof = json.dumps(node.type == "unary_expression")
            before += f" {self.handle}.present({node.index},{json.dumps(label)},{is_typeof},"
            after = f"){after}"
        self.insert(node.start, before)
        if node.type in FUNCTIONS:
            self.function(node, frame)
        elif _is_numeric_comparison(node):
            self.comparison(node, frame)
        else:
            self.inside(node, frame)
        self.insert(node.end, after)

    def inside(self, node: Node, frame: str) -> None:
        for child in node.children:
            self.visit(child, frame)
        if node.type == "arguments" and not node.children and node.parent:
            self.insert(node.end - 1, f"...{self.handle}.none({frame},{node.parent.index})")
        elif node.type == "if_statement" and not node.field("alternative"):
            self.insert(node.end, f"else {self.hit(Probe(node, True, guards_node=False))};")

    def around(self, node: Node, frame: str) -> tuple[str, str]:
        """What goes before and after a node, which depends on where it stands."""
        parent = node.parent
        if parent is None:
            return "", ""
        if _is_arm(node, parent):
            return self.arm(node, parent)
        if parent.type in STATEMENT_LISTS and node.role != "value" and not _is_directive(node):
            first_of_case = parent.type != "statement_block" and node is parent.field("body")
            return f"{self.hit(Probe(node, is_branch=first_of_case))};", ""
        if _is_conditional(node, parent):
            return f"({self.hit(Probe(node, parent.type == 'ternary_expression'))},", ")"
        return self.passed_through(node, parent, frame)

    def arm(self, node: Node, parent: Node) -> tuple[str, str]:
        probe = Probe(node, is_branch=True)
        return f"{{{self.tick(probe) if parent.type in LOOPS else self.hit(probe)};", "}"

    def passed_through(self, node: Node, parent: Node, frame: str) -> tuple[str, str]:
        holder = parent.parent if parent.type == "spread_element" else parent
        if holder and holder.type == "arguments" and node.type != "spread_element":
            if holder.parent and holder.children[-1] in (node, parent):
                return f"{self.handle}.at({frame},{holder.parent.index},", ")"
        elif parent.type == "expression_statement" and node.type == "call_expression":
            return f" {self.handle}.discard(", ")"
        elif parent.type == "throw_statement":
            is_new = "true" if unwrap(node).type == "new_expression" else "false"
            return f" {self.handle}.thrown({parent.index},{is_new},(", "))"
        elif parent.type == "with_statement" and node.role == "object":
            return f'({self.handle}.unsupported("with"),', ")"
        elif node is self.entry.main and node.role != "name" and parent.type != "program":
            return f"{self.handle}.skill(", ")"
        return "", ""

    def function(self, node: Node, frame: str) -> None:
        body = node["body"]
        for child in node.children:
            if child is not body:
                self.visit(child, frame)
        prologue = f"{self.tick(Probe(body, is_branch=True))};"
        if frame == "null":
            frame = f"{self.handle}f"
            prologue += f"const {frame}={self.handle}.frame();"
        if body.type != "statement_block":
            self.insert(body.start, f"{{{prologue}return(")
            self.visit(body, frame)
            self.insert(body.end, ")}")
            return
        directives = [statement for statement in body.children[:1] if _is_directive(statement)]
        self.insert(directives[0].end if directives else body.start + 1, f";{prologue}")
        self.inside(body, frame)

    def comparison(self, node: Node, frame: str) -> None:
        left, right, sign = node["left"], node["right"], operator(node)
        self.insert(node.start, f' {self.handle}.compare({len(self.probes)},"{sign}",')
        self.comparisons[node] = len(self.probes)
        self.probes += [Probe(node, guards_node=False)] * (TIE + 1)
        self.visit(left, frame)
        line_breaks = node.source.data.count(b"\n", left.end, right.start)
        self.edits.append(Edit(left.end, right.start, "," + "\n" * line_breaks))
        self.visit(right, frame)
        self.insert(node.end, ")")

    def hit(self, probe: Probe) -> str:
        self.probes.append(probe)
        return f"{self.handle}.hit({len(self.probes) - 1})"

    def tick(self, probe: Probe) -> str:
        self.probes.append(probe)
        return f"{self.handle}.tick({len(self.probes) - 1},{probe.node.index})"

    def insert(self, offset: int, text: str) -> None:
        if text:
            self.edits.append(Edit(offset, offset, text))


def _is_arm(node: Node, parent: Node) -> bool:
    """Whether a node is a statement that runs only sometimes, and can be put in braces."""
    if parent.type == "if_statement":
        return node.role == "consequence"
    is_body = node.role == "body" and (parent.type in LOOPS or parent.type == "catch_clause")
    return is_body or parent.type == "else_clause"


def _is_conditional(node: Node, parent: Node) -> bool:
    """Whether a node is an expression that is evaluated only sometimes."""
    if parent.type == "ternary_expression":
        return node.role != "condition"
    if node.role != "right" or node.type in FUNCTIONS:
        return False
    if parent.type in ("binary_expression", "augmented_assignment_expression"):
        return operator(parent) in _SHORT_CIRCUITS
    return parent.type in ("assignment_pattern", "object_assignment_pattern")


def _is_part_of_a_condition(node: Node) -> bool:
    """Whether a node is a test joined to another by `&&` or `||`, and no bare name or fallback."""
    whole = outermost(node)
    if node.type not in _TESTS or _is_logical(node) or not _is_logical(whole.parent):
        return False
    is_last = whole.role == "right"
    while whole.parent and _is_logical(whole.parent):
        is_last &= whole.role == "right"
        whole = outermost(whole.parent)
    is_tested = whole.role in ("condition", "body") or (whole.parent or whole).tokens == ("!",)
    return not is_last or is_tested or node.type == "unary_expression" or _is_comparison(node)


def _is_logical(node: Node | None) -> bool:
    return node is not None and node.type == "binary_expression" and operator(node) in ("&&", "||")


def _is_comparison(node: Node) -> bool:
    return node.type == "binary_expression" and operator(node) in _COMPARISONS


def _is_directive(statement: Node) -> bool:
    return statement.type == "expression_statement" and statement.children[0].type == "string"


def _is_numeric_comparison(node: Node) -> bool:
    return _is_comparison(node) and all(side.type not in _NOT_NUMBERS for side in node.children)
