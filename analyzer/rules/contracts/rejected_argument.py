"""Arguments that a skill's own checks refuse."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import FUNCTIONS, unwrap
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import code, usage
from analyzer.tree import Node
from analyzer.values.atoms import Closure
from analyzer.values.control import Condition, own_nodes
from analyzer.values.facts import Facts
from analyzer.values.frames import Frame


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A skill is called with arguments for which it always throws.

    The skill's own checks are evaluated with what the call passes. This finds wrappers that were
    not updated when the function behind them changed.

    Bad:
    ```js
    async function forge(bot, tool) {
      if (tool !== "axe" && tool !== "hoe") throw new Error(`Cannot forge ${tool}`);
      await craftItem(bot, `iron_${tool}`, 1);
    }
    async function forgeBlade(bot) {
      await forge(bot, "sword");
    }
    ```

    Good:
    ```js
    async function forge(bot, tool) {
      if (tool !== "axe" && tool !== "sword") throw new Error(`Cannot forge ${tool}`);
      await craftItem(bot, `iron_${tool}`, 1);
    }
    async function forgeBlade(bot) {
      await forge(bot, "sword");
    }
    ```
    """
    for call, function, frame in facts.entered:
        is_direct = isinstance(call.target, Closure) and call.target.node is function
        if is_direct and (refusal := _refusal(frame, function["body"])):
            test, blamed = refusal
            message = (
                f"`{call.name}` always throws for these arguments, because of its check"
                f" {code(unwrap(test))}. Pass what {usage(call)} accepts."
            )
            yield Report(blamed, message)


def _refusal(frame: Frame, block: Node) -> tuple[Node, Node] | None:
    """The test that sends every run to a `throw`, and the argument that decides it."""
    for statement in block.children if block.type == "statement_block" else ():
        branch: Node | None = statement
        while branch is not None and branch.type == "if_statement":
            test = branch["condition"]
            outcome = frame.holds(Condition(test, True))
            if outcome is None:
                break
            branch = branch.field("consequence" if outcome else "alternative")
            branch = branch.children[0] if branch and branch.type == "else_clause" else branch
            blamed = [atom.via for atom in frame.value(test) if atom.via and atom.sure]
            if branch and blamed and _throws(frame, branch):
                return test, blamed[0]
        if branch is not None and _may_return(frame, branch):
            return None
    return None


def _throws(frame: Frame, branch: Node) -> bool:
    return frame.inference.control.exits(branch) and not _may_return(frame, branch)


def _may_return(frame: Frame, statement: Node) -> bool:
    if statement.type in FUNCTIONS:
        return False
    nodes = (statement, *own_nodes(statement))
    return any(node.type == "return_statement" and frame.reaches(node) for node in nodes)
