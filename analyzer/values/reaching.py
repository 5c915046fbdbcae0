"""Which assignments to a variable can be the last before a use of it."""

from __future__ import annotations

from analyzer.nodes import FUNCTIONS, LOOPS, enclosing_function
from analyzer.scopes import Binding
from analyzer.tree import Node
from analyzer.values.control import BLOCKS, Condition, Control, split

Reaching = dict[Node, tuple[Condition, ...]]
"""Each assigned identifier, with the tests that its value passed in order to survive."""

_PLAIN = frozenset(
    {
        "assignment_expression",
        "augmented_assignment_expression",
        "update_expression",
        "variable_declarator",
        "parenthesized_expression",
        "object_pattern",
        "array_pattern",
        "pair_pattern",
    }
)


def writes_of(binding: Binding) -> list[Node]:
    return [*binding.declarations, *(use.node for use in binding.references if use.writes)]


def reaching(control: Control, binding: Binding, use: Node) -> Reaching:
    """Found by walking back from the use until every way to it has met an assignment."""
    writes = writes_of(binding)
    home = enclosing_function(use)
    walk = _Walk(control, writes)
    if not walk.back_from(use, binding.scope.node):
        walk.take(binding.scope.node if home is not binding.scope.function.node else None)
        walk.add(binding.declarations[0])
    owner = binding.scope.function.node
    for write in writes[len(binding.declarations) :]:
        if enclosing_function(write) not in (home, owner):
            walk.found[write] = ()
    return walk.found


class _Walk:
    def __init__(self, control: Control, writes: list[Node]) -> None:
        self.control = control
        self.writes = writes
        self.found: Reaching = {}
        self.passed: tuple[Condition, ...] = ()

    def add(self, write: Node) -> None:
        self.found.setdefault(write, self.passed)

    def take(self, node: Node | None) -> None:
        """Any assignment within the node may have been the last."""
        for write in self.writes:
            if node is not None and node.contains(write):
                self.add(write)

    def back_from(self, node: Node, limit: Node) -> bool:
        """Whether the variable is assigned on every way to the node within its function."""
        while node is not limit and (parent := node.parent) and parent.type not in FUNCTIONS:
            if parent.type in BLOCKS:
                if self.through_all(self._writing_before(node, parent)):
                    return True
            elif parent.type in LOOPS:
                self.take(parent)
            else:
                for earlier in self._writing_before(node, parent):
                    if earlier.role != "consequence" and earlier.role != "left":
                        self.take(earlier)
            node = parent
        return False

    def _writing_before(self, node: Node, parent: Node) -> list[Node]:
        """Found from the assignments, so that a long block costs nothing."""
        found = set()
        for write in self.writes:
            if parent.index < write.index < node.index:
                found.add(next(a for a in (write, *write.ancestors()) if a.parent is parent))
        return sorted(found, key=lambda sibling: sibling.index)

    def through_all(self, block: list[Node]) -> bool:
        return any(self.through(statement) for statement in reversed(block))

    def through(self, statement: Node | None) -> bool:
        """Whether no earlier value survives the statement."""
        if statement is None:
            return False
        if self.control.exits(statement):
            return True
        inside = [write for write in self.writes if statement.contains(write)]
        if not inside:
            return False
        if statement.type in ("statement_block", "else_clause"):
            return self.through_all(statement.children)
        if statement.type == "if_statement":
            return self._through_branches(statement)
        if statement.type == "try_statement" and self._catches_all(statement):
            return self.through(statement["body"])
        self.take(statement)
        return any(_always_runs(write, statement) for write in inside)

    def _catches_all(self, attempt: Node) -> bool:
        """Whether no value survives an exception in the body, as the handler leaves or assigns
        anew."""
        handler = attempt.field("handler")
        return bool(handler and not attempt.field("finalizer") and self.through(handler["body"]))

    def _through_branches(self, branch: Node) -> bool:
        before = self.passed
        surviving = []
        for outcome, role in ((True, "consequence"), (False, "alternative")):
            self.passed = before
            if not self.through(branch.field(role)):
                surviving.append((*self.passed, *split(branch["condition"], outcome)))
        self.passed = surviving[0] if len(surviving) == 1 else before
        self.take(branch["condition"])
        return not surviving


def _always_runs(write: Node, statement: Node) -> bool:
    return next(a for a in write.ancestors() if a is statement or a.type not in _PLAIN) is statement
