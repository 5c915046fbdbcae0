"""Server commands sent as chat."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import quoted
from analyzer.values.atoms import Text, string_of
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A chat message starts with a slash, however the string is built.

    The server runs it as a command. A skill that gives itself items or teleports has learnt
    nothing, and fails wherever the bot is not an operator.

    Bad:
    ```js
    async function obtainSand(bot) {
      bot.chat(`/give ${bot.username} sand 4`);
      await bot.waitForTicks(10);
    }
    ```

    Good:
    ```js
    async function obtainSand(bot) {
      await mineBlock(bot, "sand", 4);
    }
    ```
    """
    for use in facts.uses_of("ChatText"):
        for atom in use.value:
            text = atom.prefix if isinstance(atom, Text) else string_of(atom) or ""
            # Mineflayer sends each line as a message of its own.
            commands = [line.split(" ")[0] for line in text.split("\n") if line.startswith("/")]
            if commands and (atom.via or not use.indirect):
                message = (
                    f"Chat that starts with {quoted(commands[0])} is a server command, which is"
                    " cheating. Remove it, and do the work with the bot's own actions."
                )
                is_listed = len(use.value) > 1
                yield Report(use.written_at(atom) if is_listed else use.passed_at(atom), message)
