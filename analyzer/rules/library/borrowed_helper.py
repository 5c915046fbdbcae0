"""Helpers that other skills need, inside an entry that may be learned again."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.dependence import question
from analyzer.program import Program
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
    if not (program.fixed_keys or entry.skill.description):
        return
    for name, binding in entry.scopes.top.bindings.items():
        if binding is not entry.main_binding and _lender(program, name) == entry.name:
            message = (
                f"Other skills need `{name}`, and learning `{entry.name}` again would remove"
                " it. Move it to a file that the host always loads."
            )
            yield Report(binding.declarations[0], message)


@question
def _lender(program: Program, name: str) -> str | None:
    """The entry that alone declares a name, if others use it."""
    owner = program.owner(name)
    if owner is None or program.declarers(name) != [owner] or name in program.host.globals:
        return None
    return owner.name if len(program.mentioners(name)) > 1 else None
