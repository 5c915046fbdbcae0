"""What a function does, in words that a name and a description can be made of."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from analyzer.entries import Entry
from analyzer.nodes import arguments, outermost, property_name, string_value, unwrap
from analyzer.program import Definition, Program
from analyzer.tree import Node
from rewriter.flow.purity import import_of
from rewriter.naming.words import CATEGORIES, GENERIC, LINKS, vocabulary, words

_NO_STEPS = vocabulary("waitForTicks withTimeout race all Promise")
_NOT_SUBJECTS = vocabulary("hand function string number object air undefined vec3")
_VERBS = {
    **dict.fromkeys(("goto", "gotoWithTimeout", "moveTo", "moveNear"), ("go", "to")),
    **dict.fromkeys(("exploreUntil", "exploreUntilFound", "explore"), ("explore", "for")),
    "moveToward": ("approach",),
    "lookAt": ("look", "at"),
    "getItemFromChest": ("withdraw",),
    "depositItemIntoChest": ("deposit",),
}


@dataclass(frozen=True)
class Subject:
    """What a step works on: something fixed, or whatever a parameter names."""

    words: tuple[str, ...] = ()
    parameter: str | None = None

    def __str__(self) -> str:
        if self.parameter is None:
            return " ".join(self.words)
        more = [word for word in self.words if word not in (*words(self.parameter), "item")]
        return " ".join([f"`{self.parameter}`", *more])


@dataclass(frozen=True)
class Step:
    verb: tuple[str, ...]
    subject: Subject
    is_conditional: bool

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.verb, *self.subject.words)


class Story:
    """Of an entry that holds only the function."""

    def __init__(self, program: Program, entry: Entry, values: Mapping[str, Sequence[str]]) -> None:
        assert entry.main is not None
        self._program, self._entry, self._body = program, entry, entry.main["body"]
        self.values = values
        """The strings that its callers pass, by parameter."""
        nodes = self._body.walk()
        self.vocabulary = frozenset(words(" ".join(n.text for n in nodes if not n.children)))
        self.steps = list(dict.fromkeys(self._steps()))
        self.subject = self._subject([self._body])
        """The first thing that it mentions."""
        self.throws = any(node.type == "throw_statement" for node in nodes)
        self.chats = any(property_name(node) == "chat" for node in nodes)

    @property
    def lack(self) -> str | None:
        """`short` or `missing`, if it looks at something and acts only where that is so."""
        checks = [node for node in self._body.children if node.type == "if_statement"]
        if not checks or not self.steps or not all(step.is_conditional for step in self.steps):
            return None
        test = unwrap(checks[0]["condition"])
        if not any(node.type == "await_expression" for node in checks[0].walk()):
            return None
        if "!" in test.tokens or test.text.endswith("== 0"):
            return "missing"
        return "short" if {"<", "<="} & set(test.tokens) or test.text.endswith("> 0") else None

    @property
    def checked(self) -> list[Subject]:
        """What its conditions are about."""
        tests = (s["condition"] for s in self._body.children if s.type == "if_statement")
        found = (self._subject([test]) or self._variable([test]) for test in tests)
        return list(dict.fromkeys(filter(None, found)))

    def _steps(self) -> Iterator[Step]:
        for call in sorted(self._body.walk(), key=lambda node: node.end):
            user = outermost(call).parent
            if call.type != "call_expression" or user is None:
                continue
            callee = unwrap(call["function"])
            name = property_name(callee) or callee.text
            host = self._program.host
            is_of_bot = callee.text == f"bot.{name}"
            known = host.member("Bot", name) if is_of_bot else host.primitives.get(callee.text)
            acts = user.type == "await_expression" or (known and known.is_action)
            if acts and name not in _NO_STEPS and words(name):
                yield Step(*self._verb_and_subject(name, call), _is_conditional(call))

    def _verb_and_subject(self, name: str, call: Node) -> tuple[tuple[str, ...], Subject]:
        said = words(name)
        if isinstance(self._program.lookup(name), Definition):
            after = said[len(said) - said[::-1].index("and") :] if "and" in said[:-1] else said
            said = [said[0], *after] if after[0] in GENERIC else after
            said = said[: said.index("if")] if "if" in said[1:] else said
        verb = _VERBS.get(name) or (said[0], *(word for word in said[1:] if word not in GENERIC))
        if len(verb) > 1 and verb[-1] not in LINKS:
            return verb, Subject()
        subject = (
            self._subject(arguments(call)) or _receiver(call) or self._variable(arguments(call))
        )
        if subject is None:
            return verb[:1] if name in _VERBS else tuple(said), Subject()
        return verb, subject

    def _subject(self, nodes: list[Node], depth: int = 0) -> Subject | None:
        """The first name of a thing in the game, followed through the variables that hold it."""
        for node in (each for root in nodes for each in root.walk()):
            if found := self._named_by(node, depth):
                return found
        return None

    def _named_by(self, node: Node, depth: int) -> Subject | None:
        text = string_value(node) if node.type == "string" else None
        if node.role == "property" and node.parent and _is_table(node.parent["object"]):
            text = node.text
        if text and text.replace("_", "").isalnum() and text not in _NOT_SUBJECTS:
            return Subject(tuple(words(text))) if words(text) else None
        use = self._entry.scopes.references.get(node)
        binding = use.binding if use else None
        if binding is None or import_of(binding):
            return None
        said = words(binding.name)
        is_given = binding.kind == "parameter" and binding.scope.node is self._entry.main
        if is_given and said[-1:] in (["name"], ["names"]):
            return Subject(tuple(said[:-1] or ["item"]), binding.name)
        if is_given and binding.name in CATEGORIES:
            return Subject(tuple(said), binding.name)
        if is_given and said == ["material"] and node.parent:
            template = node.parent.parent or node
            around = [c.text for c in template.children if c.type == "string_fragment"]
            return Subject(tuple(words(" ".join(around))[:1] or said), binding.name)
        value = binding.initializer
        return self._subject([value], depth + 1) if value and depth < 2 else None

    def _variable(self, nodes: list[Node]) -> Subject | None:
        for node in (each for root in nodes for each in root.walk()):
            use = self._entry.scopes.references.get(node)
            if use and use.binding and use.name != "bot" and not import_of(use.binding):
                said = [word for word in words(use.name) if word != "count"] or words(use.name)
                if len(use.name) > 2 and said and use.name != "direction":
                    return Subject(tuple(said))
        return None


def _receiver(call: Node) -> Subject | None:
    """The `caveEntrance` of `const caveEntrance = await call`."""
    waiting = outermost(call).parent
    declarator = waiting.parent if waiting else None
    if declarator is None or declarator.type != "variable_declarator":
        return None
    said = words(declarator["name"].text)
    return Subject(tuple(said)) if 1 < len(said) < 4 else None


def _is_table(node: Node) -> bool:
    return (property_name(unwrap(node)) or "").endswith("ByName")


def _is_conditional(call: Node) -> bool:
    return any(node.role in ("consequence", "alternative") for node in call.ancestors())
