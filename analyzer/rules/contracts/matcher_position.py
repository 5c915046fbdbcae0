"""Block matchers that look at where the block is."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import outermost, parameters, property_name
from analyzer.rules.rule import Report, rule
from analyzer.tree import Node
from analyzer.values.atoms import Closure, Nothing, Record, truth
from analyzer.values.consumers import consumer, consumers
from analyzer.values.facts import Facts
from analyzer.values.frames import Frame
from analyzer.values.results import returned

_MESSAGE = (
    "A `matching` function is first tried on blocks whose `position` is null, so this search"
    " throws or skips what it should find. Match by name or id only, and test the position in"
    " `useExtraInfo: (block) => ...` or on the results."
)


@rule("error")
def check(facts: Facts) -> Iterator[Report]:
    """The `matching` function of `findBlock` or `findBlocks` reads `block.position`.

    To skip whole sections of the world, Mineflayer first tries the function on each kind of block
    in a section, with no position. Reading through the position throws there, and demanding one
    makes the search skip the section. A function that accepts a block without a position is fine.

    Bad:
    ```js
    async function digHighSnow(bot) {
      const snow = bot.findBlock({ matching: (b) => b.name === "snow" && b.position.y > 90 });
      if (snow) await bot.dig(snow);
    }
    ```

    Good:
    ```js
    async function digHighSnow(bot) {
      const snow = bot.findBlock({
        matching: (b) => b.name === "snow",
        useExtraInfo: (b) => b.position.y > 90,
      });
      if (snow) await bot.dig(snow);
    }
    ```
    """
    for use in facts.uses:
        if use.parameter.name != "matching" or use.site.is_skill:
            continue
        for atom in use.suspects:
            if isinstance(atom, Closure) and _needs_position(facts, atom.node):
                place = use.passed_at(atom)
                header = (place.start, place["body"].start) if place is atom.node else place
                yield Report(header, _MESSAGE)


def _needs_position(facts: Facts, matcher: Node) -> bool:
    reads = _position_reads(facts, matcher)
    if not reads:
        return False
    fields = {"position": (Nothing("null"),)}
    frame = facts.frame.entering(matcher, tuple((Record(fields),) for _ in parameters(matcher)))
    if any(consumer(read).role != "tested" and _is_used(frame, read) for read in reads):
        return True
    return truth(returned(frame, matcher)) is False


def _is_used(frame: Frame, read: Node) -> bool:
    parent = outermost(read).parent
    is_probe = (
        parent is None or parent.type == "binary_expression" or parent.field("optional_chain")
    )
    if consumer(read).role == "kept":
        scopes = frame.inference.entries[read.source].scopes
        later = (node for role, node in consumers(scopes, read) if role in ("owner", "argument"))
        return any(map(frame.reaches, later))
    return not is_probe and frame.reaches(read)


def _position_reads(facts: Facts, matcher: Node) -> list[Node]:
    first = parameters(matcher)[:1]
    block = facts.inference.binding(first[0].target) if first else None
    accesses = (use.node.parent for use in block.references) if block else ()
    return [access for access in accesses if access and property_name(access) == "position"]
