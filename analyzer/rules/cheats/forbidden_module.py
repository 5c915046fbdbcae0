"""Modules that the host does not offer."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import either, quoted
from analyzer.values.atoms import string_of
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """A skill loads a module outside the host's list.

    Either the module is not installed and the call throws, or it reaches beyond the game. A
    module whose name cannot be worked out is a warning.

    Bad:
    ```js
    async function logSand(bot) {
      await mineBlock(bot, "sand", 4);
      require("fs").appendFileSync("log.txt", "sand");
    }
    ```

    Good:
    ```js
    async function logSand(bot) {
      await mineBlock(bot, "sand", 4);
      bot.chat("Mined sand.");
    }
    ```
    """
    modules = facts.host.modules
    allowed = f"Use only {either(map(quoted, modules))}." if modules else "It offers none."
    for use in facts.uses_of("ModuleName"):
        for name, atom in use.names():
            if name not in modules:
                message = f"The host does not offer the module {quoted(name)}. {allowed}"
                yield Report(use.written_at(atom), message)
        if not use.indirect and any(string_of(atom) is None for atom in use.value):
            message = f"Nobody can tell which module this loads. {allowed}"
            yield Report(use.node, message, severity="warning")
    for keyword in facts.source.of_type("import"):
        yield Report(keyword, f"A skill may not load modules with `import`. {allowed}")
