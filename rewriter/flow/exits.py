"""How control leaves a fragment."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from analyzer.nodes import FUNCTIONS, LOOPS, unwrap
from analyzer.scopes import Binding
from analyzer.tree import Node
from rewriter.flow.timing import UnsafeError, between
from rewriter.matching.fragments import Fragment

BOUND_TO_THE_FUNCTION = frozenset({"this", "super", "meta_property", "yield_expression"})
"""The nodes that would mean something else in another function."""
_CONSTANTS = frozenset({"true", "false", "null", "undefined", "number"})
_PASSED_THROUGH = frozenset({"statement_block", "if_statement", "else_clause"})


@dataclass(frozen=True)
class Exits:
    awaits: bool
    returns: tuple[Node, ...]
    is_last: bool
    """Whether nothing of the function runs after the fragment."""
    always_returns: bool
    gives_up_with: str | None
    """The statement, such as `return false;`, if every `return` of the fragment is that one."""
    proven: tuple[Binding, ...]
    """The constants that are truthy if the fragment runs to its end."""

    @property
    def ends_function(self) -> bool:
        return self.is_last or self.always_returns

    @property
    def returns_value(self) -> bool:
        return any(statement.children for statement in self.returns)


def exits_of(fragment: Fragment) -> Exits:
    """The fragment's exits. Raises `UnsafeError` if a call could not leave in the same ways."""
    own = [node for statement in fragment.statements for node in _own_nodes(statement)]
    _check_detachable(fragment, own)
    returns = tuple(node for node in own if node.type == "return_statement")
    exits = Exits(
        awaits=any(map(_awaits, own)),
        returns=returns,
        is_last=_is_last(fragment.run[-1], fragment.function),
        always_returns=_always_returns(fragment.run[-1]),
        gives_up_with=_common_return(returns),
        proven=tuple(_proven(fragment)),
    )
    if returns and not exits.gives_up_with:
        if not exits.ends_function:
            raise UnsafeError("it returns a value early, and the skill goes on otherwise")
        around = between(fragment.run[0], fragment.function)
        if exits.awaits and any(node.type == "try_statement" for node in around):
            raise UnsafeError("it returns from a `try`, which would then catch a later rejection")
    return exits


def _own_nodes(node: Node) -> Iterator[Node]:
    yield node
    if node.type not in FUNCTIONS:
        for child in node.children:
            yield from _own_nodes(child)


def _awaits(node: Node) -> bool:
    """Whether a node awaits. The parser takes the `await` of `await (f)()` for a name."""
    return "await" in node.tokens or (node.type == "identifier" and node.text == "await")


def _check_detachable(fragment: Fragment, own: list[Node]) -> None:
    for node in fragment.nodes:
        if node.type in BOUND_TO_THE_FUNCTION:
            raise UnsafeError(f"it uses `{node.text.split()[0]}`")
        if node.type == "using_declaration":
            raise UnsafeError("it has a `using` declaration")
    for node in own:
        is_jump = node.type in ("break_statement", "continue_statement")
        if is_jump and not fragment.contains(_target(node)):
            raise UnsafeError(f"a `{node.tokens[0]}` leaves it")


def _target(jump: Node) -> Node:
    label = jump.field("label")
    for node in jump.ancestors():
        if label is not None:
            if node.type == "labeled_statement" and node["label"].text == label.text:
                return node
        elif node.type in LOOPS or (node.type == "switch_statement" and "break" in jump.tokens):
            return node
    return jump.source.root


def _is_last(statement: Node, function: Node) -> bool:
    for parent in between(statement, function):
        if parent.type not in _PASSED_THROUGH:
            return False
        if parent.type == "statement_block" and parent.children[-1] is not statement:
            return False
        statement = parent
    return True


def _always_returns(statement: Node) -> bool:
    if statement.type in ("statement_block", "else_clause"):
        return bool(statement.children) and _always_returns(statement.children[-1])
    if statement.type == "if_statement":
        branches = statement["consequence"], statement.field("alternative")
        return all(branch is not None and _always_returns(branch) for branch in branches)
    return statement.type in ("return_statement", "throw_statement")


def _common_return(returns: tuple[Node, ...]) -> str | None:
    values = [unwrap(value) for statement in returns for value in statement.children]
    if not values:
        return "return;" if returns else None
    alike = len(values) == len(returns) and len({value.text for value in values}) == 1
    return f"return {values[0].text};" if alike and values[0].type in _CONSTANTS else None


def _proven(fragment: Fragment) -> Iterator[Binding]:
    """The constants that the fragment guards with `if (!name) { …; return; }`."""
    for statement in fragment.statements:
        if statement.type == "if_statement" and _always_returns(statement["consequence"]):
            test = unwrap(statement["condition"])
            if test.type == "unary_expression" and "!" in test.tokens:
                binding = fragment.outline.scopes.binding(unwrap(test["argument"]))
                if binding and not binding.reassigned:
                    yield binding
