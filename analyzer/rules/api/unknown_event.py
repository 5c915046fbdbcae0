"""Listeners for events that never come."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.dependence import question
from analyzer.modules.plugins import plugins_of
from analyzer.nodes import arguments
from analyzer.program import Program
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import did_you_mean, quoted
from analyzer.values.atoms import shape_of, string_of
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A skill listens for an event that the bot never emits.

    The listener never runs, and whoever waits for it waits for ever. An event that the library
    or a helper file emits is fine, and so is one with a colon, such as `chat:NAME`.

    Bad:
    ```js
    async function awaitPickup(bot) {
      await new Promise((resolve) => bot.once("itemCollected", resolve));
    }
    ```

    Good:
    ```js
    async function awaitPickup(bot) {
      await new Promise((resolve) => bot.once("playerCollect", resolve));
    }
    ```
    """
    events = () if plugins_of(facts.program, facts.entry).has_unknown else facts.host.events
    for call in facts.methods("on", "once", "addListener") if events else ():
        if [shape_of(atom) for atom in facts.value(call["function"]["object"])] != ["Bot"]:
            continue
        for argument in arguments(call)[:1]:
            for name in (string_of(atom) for atom in facts.value(argument) if atom.sure):
                is_unknown = name and ":" not in name and name not in events
                if name and is_unknown and not _is_emitted(facts.program, name):
                    advice = did_you_mean(name, sorted(events)) or " Watch the state in a loop."
                    yield Report(argument, f"`bot` has no event {quoted(name)}.{advice}")


@question
def _is_emitted(program: Program, name: str) -> bool:
    entries = (*program.entries.values(), *program.helpers)
    return any(
        string_of(atom) == name
        for facts in (Facts.of(program, entry) for entry in entries if name in entry.skill.code)
        for call in facts.methods("emit", "chatAddPattern")
        for argument in arguments(call)
        for atom in facts.value(argument)
    )
