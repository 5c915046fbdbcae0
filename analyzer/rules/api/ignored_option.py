"""Options that a function does not read."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.hosts import types
from analyzer.rules.rule import Report, rule
from analyzer.rules.wording import did_you_mean
from analyzer.values.atoms import Record
from analyzer.values.facts import Facts


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """An options object has a key that the function never reads.

    Nothing throws, but the search or action is not limited as its author believed.

    Bad:
    ```js
    async function digDeepStone(bot) {
      const stone = bot.findBlock({ matching: mcData.blocksByName.stone.id, maxY: 0 });
      if (stone) await bot.collectBlock.collect(stone);
    }
    ```

    Good:
    ```js
    async function digDeepStone(bot) {
      const spots = bot.findBlocks({ matching: mcData.blocksByName.stone.id, count: 64 });
      const deep = spots.find((spot) => spot.y <= 0);
      if (deep) await bot.collectBlock.collect(bot.blockAt(deep));
    }
    ```
    """
    for use in facts.uses:
        accepted = types.alternatives(use.parameter.type)
        known = [k.name for each in accepted if isinstance(each, types.Options) for k in each.keys]
        for atom in use.suspects if known else ():
            for name, key in atom.keys.items() if isinstance(atom, Record) else ():
                if name not in known:
                    place = key if key.source is facts.source else use.passed_at(atom)
                    yield Report(place, _message(use.site.receiver, name, known))


def _message(receiver: str, name: str, known: list[str]) -> str:
    advice = did_you_mean(name, known) or " Remove it, and test the result yourself."
    return f"`{receiver}` ignores the option `{name}`; it reads only {', '.join(known)}.{advice}"
