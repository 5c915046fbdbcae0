"""Skills that do nothing but talk."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import enclosing_function
from analyzer.rules.rule import Report, rule
from analyzer.steps.timeline import Timeline
from analyzer.tree import Node
from analyzer.values.atoms import Api, kind_of
from analyzer.values.consumers import is_assigned
from analyzer.values.facts import Facts
from analyzer.values.fitting import STANDARD_MEMBERS


@rule("warning")
def check(facts: Facts) -> Iterator[Report]:
    """A skill only chats: it takes no action, and gives no result.

    Such a skill was saved because its task happened to be done already. Whoever reuses it gets
    a report of success and nothing else. A helper that is handed what to say is fine.

    Bad:
    ```js
    async function gatherSand(bot) {
      bot.chat("I have enough sand.");
    }
    ```

    Good:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 4);
      bot.chat("I have enough sand.");
    }
    ```
    """
    main = facts.entry.main_binding
    if main is None or main.function is None or len(facts.entry.parameters) > 1:
        return
    if any(step.verb for step in Timeline.of(facts).within(main.function)):
        return
    nodes = main.function.walk()
    if any(_does_more(facts, node, main.function) for node in nodes):
        return
    chats = [node for node in nodes if node in facts.calls and facts.calls[node].effect == "talks"]
    if chats:
        yield Report(chats[0], f"`{main.name}` only chats. Make it do the task, or remove it.")


def _does_more(facts: Facts, node: Node, main: Node) -> bool:
    if node.type == "return_statement":
        return bool(node.children) and enclosing_function(node) is main
    if node.type != "call_expression":
        return node.type == "throw_statement" or (bool(node.children) and is_assigned(node))
    call = facts.calls.get(node)
    if call is None:
        return not _is_standard(facts, node["function"])
    results = {kind_of(atom) for atom in facts.value(node)}
    is_query = isinstance(call.target, Api) and not results & {None, "void", "promise"}
    return not is_query and call.effect != "talks" and call.verb != "loads"


def _is_standard(facts: Facts, callee: Node) -> bool:
    if callee.type != "member_expression":
        return False
    if callee["object"].text in ("Math", "JSON", "Object", "console"):
        return True
    return all(kind_of(atom) in STANDARD_MEMBERS for atom in facts.value(callee["object"]))
