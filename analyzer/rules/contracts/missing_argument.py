"""Calls that leave out what the function needs."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.edits import Edit
from analyzer.findings import Fix
from analyzer.hosts import types
from analyzer.nodes import parameters
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import describe_type, usage
from analyzer.tree import Node
from analyzer.values.atoms import Api, Closure, Nothing, Record
from analyzer.values.calls import Call
from analyzer.values.consumers import consumer
from analyzer.values.facts import Facts
from analyzer.values.signatures import misfits, parameter_of
from analyzer.values.uses import Use


@rule("error", fixable=True)
def check(facts: Facts) -> Iterator[Report]:
    """A call leaves out an argument, or an option, that the function cannot do without.

    A skill needs a parameter if it has no default and is used without a test. Leaving out any
    other is fine. The fix supplies a forgotten `bot`.

    Bad:
    ```js
    async function gatherSand(bot) {
      await mineBlock("sand", 4);
    }
    ```

    Good:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 4);
    }
    ```
    """
    for call in facts.calls.values():
        if call.lacks_bot and not _is_supplied(facts, call):
            message = f"`{call.name}` takes `bot` first. Call it as {usage(call)}."
            fix = _supplying_bot(facts, call)
            yield Report(call.node, message, fix, is_sure=_lacks_only_bot(facts, call))
        elif missing := _left_out(call):
            yield Report(call.node, f"`{call.name}` needs `{missing}`. Call it as {usage(call)}.")
    for use in facts.uses:
        yield from _missing_options(use)
        if use.indirect and (omitter := _omitted_by(facts, use)):
            wanted = f"`{omitter.name}` uses an argument that is left out here."
            yield Report(omitter.node, f"{wanted} Call it as {usage(omitter)}.")


def _is_supplied(facts: Facts, call: Call) -> bool:
    if not isinstance(call.target, Closure):
        return facts.host.staging is not None and facts.host.staging.supplies_bot(call.node)
    function = call.target.node
    owner = facts.inference.entries[function.source]
    bot = facts.inference.binding(parameters(function)[0].target)
    return (facts.host.supplies_bot and owner.main is function) or not (bot and bot.references)


def _supplying_bot(facts: Facts, call: Call) -> Fix | None:
    listed = call.node.field("arguments")
    if listed is None or listed.children != call.arguments:
        return None
    local = facts.entry.scopes.scope_at(call.node).lookup("bot")
    if (local.kind != "parameter") if local else ("bot" not in facts.host.globals):
        return None
    text = "bot, " if listed.children else "bot"
    return Fix("Pass `bot`", (Edit(listed.start + 1, listed.start + 1, text),))


def _lacks_only_bot(facts: Facts, call: Call) -> bool:
    """The other arguments fit behind it, and the function has no way to do without it."""
    for index, argument in enumerate(call.arguments, 1):
        wanted = parameter_of(facts.frame, call, index)
        if wanted is None or misfits(facts.frame, facts.value(argument), wanted.type):
            return False
    if not isinstance(call.target, Closure):
        return True
    bot = facts.inference.binding(parameters(call.target.node)[0].target)
    uses = bot.references if bot else []
    return all(use.reads and consumer(use.node).role in ("owner", "argument") for use in uses)


def _left_out(call: Call) -> str | None:
    if not isinstance(call.target, Api) or call.spreads:
        return None
    gaps = [
        [
            each.name
            for each in signature.parameters[call.count :]
            if not (each.optional or each.rest)
        ]
        for signature in call.target.signatures
    ]
    fewest = min(gaps, key=len)
    return "`, `".join(fewest) or None


def _missing_options(use: Use) -> Iterator[Report]:
    if isinstance(use.parameter.type, types.Options):
        for atom in use.suspects:
            for key in use.parameter.type.keys if isinstance(atom, Record) and atom.exact else ():
                if not key.optional and isinstance(atom, Record) and key.name not in atom.fields:
                    message = f"`{use.site.receiver}` needs the option `{key.name}`"
                    yield Report(use.written_at(atom), f"{message}: {describe_type(key.type)}.")


def _omitted_by(facts: Facts, use: Use) -> Call | None:
    """The call whose missing argument arrives, as undefined, where that fails."""
    match use.value:
        case (Nothing(via=Node() as via, sure=True),) if use.needs_value:
            call = facts.calls.get(via)
            return call if call and isinstance(call.target, Closure) else None
    return None
