"""Helpers that other skills need, inside an entry that may be learned again."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.program import Definition
from analyzer.rules.rule import Report, rule
from analyzer.values.facts import Facts


@rule("warning")
def check(facts: Facts) -> Iterator[Report]:
    """Other skills need a helper that is declared only inside this skill's entry.

    When Voyager learns a skill again, it replaces the whole entry. The helper is then gone, and
    each skill that uses it throws. Move it to a file that the host always loads, such as one in
    `control_primitives/`, and name that file with `--helpers`. Only learned entries are judged:
    those with a description, or with a `vectordb` folder beside them.

    Bad:
    ```js
    function heldCount(bot, name) {
      return bot.inventory.count(mcData.itemsByName[name].id);
    }

    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 4 - heldCount(bot, "sand"));
    }

    // Another entry
    async function gatherClay(bot) {
      if (heldCount(bot, "clay_ball") < 4) await mineBlock(bot, "clay", 1);
    }
    ```

    Good:
    ```js
    async function gatherSand(bot) {
      await mineBlock(bot, "sand", 4 - bot.inventory.count(mcData.itemsByName.sand.id));
    }
    ```
    """
    program, entry = facts.program, facts.entry
    if not (program.library.fixed_keys or entry.skill.description):
        return
    for name, binding in entry.scopes.top.bindings.items():
        if binding is not entry.main_binding and _is_only_here(facts, name):
            users = (each for each in program.mentioners(name) if each != entry.name)
            if any(users):
                message = (
                    f"Other skills need `{name}`, and learning `{entry.name}` again would remove"
                    " it. Move it to a file that the host always loads."
                )
                yield Report(binding.declarations[0], message)


def _is_only_here(facts: Facts, name: str) -> bool:
    program = facts.program

    def sole_declarer() -> object:
        meaning, is_alone = program.lookup(name), len(program.declarers(name)) == 1
        is_new = name not in facts.host.globals
        return is_alone and is_new and isinstance(meaning, Definition) and meaning.entry

    return program.memo(("sole declarer", name), sole_declarer) is facts.entry
