"""Whether an action that nobody awaits could be meant to run beside the code after it."""

from __future__ import annotations

from itertools import takewhile

from analyzer.hosts.mineflayer.demands import CALLED_OFF_BY
from analyzer.nodes import LOOPS, enclosing_function, outermost, unwrap
from analyzer.steps.timeline import Step, Timeline
from analyzer.tree import Node
from analyzer.values.atoms import Api, Closure, is_promise, shape_of
from analyzer.values.control import is_endless, own_nodes
from analyzer.values.facts import Facts

_BRIEF = ("equips", "crafts", "places", "drops", "stores", "takes")
_DEEPEST = 4


def is_plain_step(facts: Facts, call: Node) -> bool:
    """Whether the action ends by itself, and nothing after it waits or could call it off."""
    function = enclosing_function(call)
    if function is None or not _ends_by_itself(facts, call, _DEEPEST):
        return False
    loops = [a for a in call.ancestors() if a.type in LOOPS and function.contains(a)]
    later = facts.source.nodes[loops[-1].index if loops else call.stop : function.stop]
    return all(_takes_its_turn(facts, node) for node in later)


def called_off_by(facts: Facts, action: Node) -> Step | None:
    """The later step that stops a pending action, or gives the bot another of its kind."""
    call = facts.calls.get(action)
    for step in Timeline.of(facts).later(action) if call else ():
        is_rival = call and step.name in CALLED_OFF_BY.get(call.name, ())
        if is_rival and enclosing_function(step.node) is enclosing_function(action):
            return step
    return None


def _ends_by_itself(facts: Facts, node: Node, depth: int) -> bool:
    call = facts.calls.get(node)
    if call is None:
        return False
    if not isinstance(call.target, Closure):
        is_primitive = call.name in facts.host.primitives
        return call.verb in _BRIEF or (is_primitive and call.verb not in (None, "waits"))
    function = call.target.node
    owner = Facts.of(facts.program, facts.inference.entries[function.source])
    return depth > 0 and all(
        not _may_go_on(inner)
        and (not _starts_something(owner, inner) or _ends_by_itself(owner, inner, depth - 1))
        for inner in function.walk()
    )


def _may_go_on(node: Node) -> bool:
    is_open_for = node.type == "for_statement" and is_endless(node)
    return is_open_for or node.type in ("while_statement", "do_statement")


def _starts_something(facts: Facts, node: Node) -> bool:
    is_awaited = node.parent is not None and node.parent.type == "await_expression"
    is_call = node.type in ("call_expression", "new_expression")
    return is_awaited or (is_call and is_promise(facts.value(node)))


def _takes_its_turn(facts: Facts, node: Node) -> bool:
    if node.type == "await_expression":
        return unwrap(node.children[0]) in facts.calls
    call = facts.calls.get(node)
    if call is None or call.effect in ("pure", "reads", "talks"):
        return True
    parent = outermost(node).parent
    is_awaited = parent is not None and parent.type == "await_expression"
    if is_awaited and call.verb not in (None, "waits", "stops"):
        return True
    return _ends_by_itself(facts, node, _DEEPEST)


def moves_the_bot(facts: Facts, node: Node) -> bool:
    """Whether a call is an action of the bot, or a function that gets the bot or starts one."""
    call = facts.calls.get(node)
    if call is None:
        return False
    if not isinstance(call.target, Closure):
        is_forced = call.verb == "looks" and call.arguments and call.arguments[-1].type == "true"
        return not is_forced
    if any(shape_of(atom) == "Bot" for each in call.arguments for atom in facts.value(each)):
        return True
    function = call.target.node
    owner = Facts.of(facts.program, facts.inference.entries[function.source])
    inner = (owner.calls[each] for each in own_nodes(function) if each in owner.calls)
    return any(isinstance(c.target, Api) and is_promise(owner.value(c.node)) for c in inner)


def has_next_step(call: Node) -> bool:
    """Whether its function goes on after it, to more than leaving."""
    function = enclosing_function(call)
    for node in takewhile(lambda each: each is not function, call.ancestors()):
        holder = node.parent
        if holder and holder.type in ("statement_block", "switch_case", "switch_default"):
            following = next((each for each in holder.children if each.index > node.index), None)
            if following and following.type != "function_declaration":
                return following.type not in ("break_statement", "return_statement")
    return False
