"""Block matchers that look at where the block is."""

from __future__ import annotations

from collections.abc import Iterator

from analyzer.nodes import outermost, parameters, property_name
from analyzer.rules.contracts.predicates import header
from analyzer.rules.rule import Report, rule
from analyzer.tree import Node
from analyzer.values.atoms import Closure, Nothing, Record, is_truthy, kind_of
from analyzer.values.callbacks import first_parameter
from analyzer.values.consumers import consumer, consumers
from analyzer.values.control import own_nodes, split
from analyzer.values.facts import Facts
from analyzer.values.frames import Frame
from analyzer.values.uses import Use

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
    makes the search skip the section. A function that accepts a block without a position is
    fine, and so is a search with `useExtraInfo: true`.

    Bad:
    ```js
    async function digHighSnow(bot) {
      const snow = bot.findBlock({ matching: (b) => b.name === "snow" && b.position.y > 90 });
      if (snow) await bot.collectBlock.collect(snow);
    }
    ```

    Good:
    ```js
    async function digHighSnow(bot) {
      const snow = bot.findBlock({
        matching: (b) => b.name === "snow",
        useExtraInfo: (b) => b.position.y > 90,
      });
      if (snow) await bot.collectBlock.collect(snow);
    }
    ```
    """
    for use in facts.uses:
        if use.parameter.name != "matching" or use.site.is_skill or _skips_palette(facts, use):
            continue
        for atom in use.suspects:
            if isinstance(atom, Closure) and _needs_position(facts, atom.node):
                yield Report(header(use.passed_at(atom)), _MESSAGE)


def _skips_palette(facts: Facts, use: Use) -> bool:
    """Whether a search has `useExtraInfo: true`, so that every block is tried where it stands."""
    options = (atom for atom in use.site.value(facts.frame) if isinstance(atom, Record))
    flags = (flag for each in options for flag in each.fields.get("useExtraInfo", ()))
    return any(kind_of(flag) != "function" and is_truthy(flag) is not False for flag in flags)


def _needs_position(facts: Facts, matcher: Node) -> bool:
    reads, frame = _without_position(facts, matcher)
    if any(consumer(read).role != "tested" and _is_used(frame, read) for read in reads):
        return True
    return bool(reads) and _always_refuses(frame, matcher)


def _without_position(facts: Facts, matcher: Node) -> tuple[list[Node], Frame]:
    """Where the matcher reads the position, and a frame in which that is null."""
    null = (Nothing("null"),)
    if block := first_parameter(facts.frame, matcher):
        accesses = (use.node.parent for use in block.references)
        reads = [access for access in accesses if access and property_name(access) == "position"]
        return reads, facts.frame.assuming(block, (Record({"position": null}),))
    for name in (name for first in parameters(matcher)[:1] for name in first.target.children):
        if name.text == "position" and (position := facts.inference.binding(name)):
            return [use.node for use in position.references], facts.frame.assuming(position, null)
    return [], facts.frame


def _always_refuses(frame: Frame, matcher: Node) -> bool:
    body = matcher["body"]
    exits = [node for node in own_nodes(body) if node.type == "return_statement"]
    results = [n.children[0] for n in exits if n.children and frame.reaches(n)] if exits else [body]
    return all(_is_false(frame, result) for result in results)


def _is_false(frame: Frame, result: Node) -> bool:
    return any(frame.holds(condition) is False for condition in split(result, True))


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
