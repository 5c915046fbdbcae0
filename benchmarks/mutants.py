"""One-token changes to a skill: an operator, a number, a name, or a dropped statement."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from analyzer.edits import Edit, apply_edits
from analyzer.entries import Entry
from analyzer.game.data import GameData
from analyzer.library import Skill
from analyzer.nodes import number_value, operator
from analyzer.tree import Node

_OPERATORS = {
    "<": "<=",
    "<=": "<",
    ">": ">=",
    ">=": ">",
    "===": "!==",
    "!==": "===",
    "==": "!=",
    "!=": "==",
    "+": "-",
    "-": "+",
    "*": "/",
    "/": "*",
    "%": "*",
    "&&": "||",
    "||": "&&",
    "??": "&&",
    "+=": "-=",
    "-=": "+=",
    "++": "--",
    "--": "++",
    "!": "",
}
_WITH_OPERATOR = (
    *("binary_expression", "unary_expression", "update_expression"),
    "augmented_assignment_expression",
)
_DROPPABLE = (
    *("expression_statement", "return_statement", "throw_statement"),
    *("break_statement", "continue_statement"),
)


@dataclass(frozen=True)
class Mutant:
    skill: Skill
    """As it was."""
    kind: str
    line: int
    edit: Edit

    def mutated(self) -> Skill:
        return replace(self.skill, code=apply_edits(self.skill.code, [self.edit]))

    def __str__(self) -> str:
        old = " ".join(self.skill.code.encode()[self.edit.start : self.edit.end].decode().split())
        context = self.skill.code.split("\n")[self.line - 1].strip()
        change = f"{old[:40]} → {self.edit.text or 'nothing'}"
        return f"{self.skill.name}:{self.line}  {change}  in  {context[:110]}"


def mutants_of(entry: Entry, game: GameData) -> Iterator[Mutant]:
    for node in entry.source.nodes:
        if node.type in _WITH_OPERATOR and operator(node) in _OPERATORS:
            yield Mutant(entry.skill, "operator", node.line, _other_operator(node))
        elif text := _other_number(node):
            yield Mutant(entry.skill, "number", node.line, Edit(node.start, node.end, text))
        elif text := _other_game_name(node, game) or _other_variable(node, entry):
            yield Mutant(entry.skill, "name", node.line, Edit(node.start, node.end, text))
        elif node.type in _DROPPABLE:
            yield Mutant(entry.skill, "statement", node.line, Edit(node.start, node.end, ";"))


def _other_operator(node: Node) -> Edit:
    sign = operator(node)
    is_prefix = node.children[0].start > node.start
    start = node.source.data.index(sign.encode(), node.start if is_prefix else node.children[0].end)
    return Edit(start, start + len(sign), _OPERATORS[sign])


def _other_number(node: Node) -> str | None:
    value = number_value(node) if node.type == "number" else None
    return None if value is None else str(value + 1)


def _other_game_name(node: Node, game: GameData) -> str | None:
    """The next name of the same table."""
    is_key = node.type == "property_identifier" and "ByName" in node.parent.children[0].text[-7:]
    if node.type != "string_fragment" and not is_key:
        return None
    for table in (game.blocks, game.items, game.mobs):
        if node.text in table:
            names = sorted(table)
            return names[(names.index(node.text) + 1) % len(names)]
    return None


def _other_variable(node: Node, entry: Entry) -> str | None:
    """The one that was declared last before this one."""
    use = entry.scopes.references.get(node) if node.type == "identifier" else None
    if use is None or use.writes or use.binding is None or not _is_variable(use.binding):
        return None
    place = use.binding.declarations[0].index
    earlier = [
        (binding.declarations[0].index, binding.name)
        for scope in use.scope.chain()
        for binding in scope.bindings.values()
        if _is_variable(binding) and binding.declarations[0].index < place
        if binding.name != use.name
    ]
    return max(earlier)[1] if earlier else None


def _is_variable(binding) -> bool:
    is_given = binding.name in ("bot", "mcData", "Vec3")
    return bool(binding.declarations) and not binding.function and not is_given
