"""One statement that acts: a deed, or a deed under a test of what is held or near."""

from __future__ import annotations

from dataclasses import dataclass

from analyzer.game.data import GameData
from analyzer.nodes import number_value, operator, unwrap
from analyzer.tree import Node
from rewriter.matching.outline import Outline
from rewriter.meaning.deeds import Deed

_PLAIN = ("expression_statement", "lexical_declaration", "return_statement")
_READINGS = ("counts", "finds")
_SUPPLYING = ("mines", "crafts", "smelts", "kills", "takes", "fishes")


@dataclass(frozen=True)
class Step:
    deed: Deed
    """The action. If a test guards several, the one that gives what is lacking."""
    test: Deed | None = None
    """The query that decides whether the action runs."""
    tops_up: bool = False
    """Whether the action runs when the test finds too little, and gives more of that thing."""
    wanted: Node | None = None
    """The amount that a test asks for, unless any at all will do."""
    means: tuple[Deed, ...] = ()
    """The statement's direct actions, ending with the one that gives what is lacking."""

    @property
    def subject(self) -> Deed:
        return self.test or self.deed


def step_of(outline: Outline, statement: Node) -> Step | None:
    read = _tested if statement.type in ("if_statement", "while_statement") else _plain
    return outline.program.memo((Step, outline, statement), lambda: read(outline, statement))


def lack_in(outline: Outline, condition: Node, outcome: bool) -> tuple[Deed, bool] | None:
    """The one reading that this outcome shows to be short, and whether it found nothing at all."""
    test = _Test(outline, condition)
    is_lack = test.leaning < 0 if outcome else test.leaning > 0
    if not is_lack or len(test.readings) != 1:
        return None
    (reading,) = test.readings
    return (reading, test.wanted is None) if reading.things else None


def _plain(outline: Outline, statement: Node) -> Step | None:
    acts = _acts(outline, statement)
    if statement.type not in _PLAIN or len(acts) != 1:
        return None
    is_awaited = any(a.type == "await_expression" for a in acts[0].node.ancestors())
    return Step(acts[0]) if acts[0].verb and is_awaited and not acts[0].inner else None


def _tested(outline: Outline, statement: Node) -> Step | None:
    branch = statement.field("consequence") or statement["body"]
    acts = _acts(outline, statement)
    test = _Test(outline, statement["condition"])
    if len(test.readings) != 1 or not all(branch.contains(each.node) for each in acts):
        return None
    (reading,) = test.readings
    if not reading.things:
        return None
    if test.leaning < 0:
        parts = (part for each in acts for part in each.parts if part.effect == "acts")
        giving = [each for each in parts if _gives(each, reading, outline.host.game)]
        means = (each for each in acts if each.verb and not each.inner and each not in giving[-1:])
        return (
            Step(giving[-1], reading, True, test.wanted, (*means, giving[-1])) if giving else None
        )
    is_once = statement.type == "if_statement" and len(acts) == 1 and not acts[0].inner
    if test.leaning > 0 and is_once and acts[0].verb and acts[0].names == reading.names:
        return None if test.wanted else Step(acts[0], reading)
    return None


def _acts(outline: Outline, statement: Node) -> list[Deed]:
    return [each for each in outline.deeds.within(statement) if each.effect == "acts"]


def _gives(deed: Deed, lack: Deed, game: GameData | None) -> bool:
    """Whether a deed yields what is lacking, by the game's tables where both things are known."""
    if lack.sort != "item":
        return deed.verb in ("places", "explores") and deed.names == lack.names
    if deed.verb not in _SUPPLYING:
        return False
    if game is None or not deed.names or any("$" in name for name in (*deed.names, *lack.names)):
        return True
    given = set(deed.names) if deed.verb in ("crafts", "takes") else set()
    for name in deed.names:
        loot = {"mines": game.drops, "kills": game.mob_loot}.get(deed.verb or "", {})
        given.update(drop.item for drop in loot.get(name, ()))
        given.add(game.smelting.get(name, "") if deed.verb == "smelts" else "")
    return not given.isdisjoint(lack.names)


class _Test:
    """A condition, with its variables followed back to the readings that they come from."""

    def __init__(self, outline: Outline, condition: Node) -> None:
        self._outline = outline
        self.readings: set[Deed] = set()
        self.wanted: Node | None = None
        self.leaning = self._leaning(condition, 0)
        """Above 0 if more of what is read makes it truer, below if less does, else 0."""

    def _leaning(self, node: Node, depth: int) -> int:
        node = unwrap(node)
        if node.type == "identifier":
            binding = self._outline.scopes.binding(node)
            value = binding.initializer if binding and depth < 8 else None
            return self._leaning(value, depth + 1) if value else 0
        if node.type == "unary_expression" and operator(node) == "!":
            return -self._leaning(node["argument"], depth)
        if node.type == "binary_expression":
            return self._of_operation(node, depth)
        deed = next(iter(self._outline.deeds.within(node)), None)
        if deed and deed.node is node and deed.verb in _READINGS and deed.effect == "reads":
            self.readings.add(deed)
            return 1
        return 0

    def _of_operation(self, node: Node, depth: int) -> int:
        sign, sides = operator(node), (node["left"], node["right"])
        left, right = (self._leaning(side, depth) for side in sides)
        other = sides[1] if left else sides[0]
        is_nothing = number_value(other) == 0 or other.text in ("null", "undefined")
        if bool(left) == bool(right):
            return 0
        if sign in ("===", "==", "!==", "!="):
            return (left + right) * is_nothing * (1 if "!" in sign else -1)
        if sign in ("-", "<", "<=", ">", ">="):
            self.wanted = self.wanted if is_nothing else other
            return right - left if "<" in sign else left - right
        return 0
