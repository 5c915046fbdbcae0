"""What a function does, in words that a name and a description can be made of."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from analyzer.entries import Entry
from analyzer.nodes import arguments, outermost, property_name, string_value, unwrap
from analyzer.program import Definition, Program
from analyzer.tree import Node
from rewriter.naming.words import LINKS, words

_GENERIC = frozenset({"item", "block", "mob", "until", "name"})
_NO_STEPS = frozenset({"waitForTicks", "lookAt", "withTimeout", "race", "all"})
_VERBS = {"goto": ["go", "to"], "exploreUntil": ["explore", "for"], "moveToward": ["approach"]}
_NOT_SUBJECTS = frozenset({"hand", "function", "string", "number", "object", "air", "undefined"})


@dataclass(frozen=True)
class Subject:
    """What a step works on: something fixed, or whatever a parameter names."""

    words: tuple[str, ...] = ()
    parameter: str | None = None

    def __str__(self) -> str:
        return f"`{self.parameter}`" if self.parameter else " ".join(self.words)


@dataclass(frozen=True)
class Step:
    verb: tuple[str, ...]
    subject: Subject
    is_conditional: bool

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.verb, *self.subject.words)

    def __str__(self) -> str:
        return " ".join([*self.verb, str(self.subject)]).strip().removesuffix(" for")


class Story:
    """Of an entry that holds only the function."""

    def __init__(self, program: Program, entry: Entry) -> None:
        assert entry.main is not None
        self._program, self._entry, self._body = program, entry, entry.main["body"]
        self.steps = list(dict.fromkeys(self._steps()))
        self.subject = self._subject([self._body])
        """The first thing that it mentions."""
        self.throws = any(node.type == "throw_statement" for node in self._body.walk())
        self.chats = any(property_name(node) == "chat" for node in self._body.walk())

    @property
    def is_remedy(self) -> bool:
        """It looks at something, and acts only if that falls short."""
        checks = [node for node in self._body.children if node.type == "if_statement"]
        if not checks or not self.steps or not all(step.is_conditional for step in self.steps):
            return False
        test = unwrap(checks[0]["condition"])
        return not {"!", "<", "<="}.isdisjoint(test.tokens) or test.text.endswith(("== 0", "> 0"))

    @property
    def checked(self) -> list[Subject]:
        """What it looks at before it acts."""
        found = (
            self._subject([s["condition"] if s.type == "if_statement" else s])
            for s in self._body.children
            if s.type in ("if_statement", "lexical_declaration")
        )
        return list(dict.fromkeys(subject for subject in found if subject.words))

    def _steps(self) -> Iterator[Step]:
        for call in self._body.walk():
            user = outermost(call).parent
            if call.type != "call_expression" or user is None:
                continue
            callee = unwrap(call["function"])
            name = property_name(callee) or callee.text
            is_skill = isinstance(self._program.lookup(callee.text), Definition)
            if user.type == "await_expression" and name not in _NO_STEPS and words(name):
                conditional = any(a.type == "if_statement" for a in call.ancestors())
                yield Step(*self._verb_and_subject(name, call, is_skill), conditional)

    def _verb_and_subject(
        self, name: str, call: Node, is_skill: bool
    ) -> tuple[tuple[str, ...], Subject]:
        said = words(name)
        subject = self._subject(arguments(call))
        if is_skill and "and" in said:
            said = said[len(said) - said[::-1].index("and") :]
        verb = _VERBS.get(name) or [said[0], *(word for word in said[1:] if word not in _GENERIC)]
        if len(verb) > 1 and name not in _VERBS:
            return tuple(verb), Subject()
        if not subject.words:
            return tuple(verb[:1] if verb[-1] in LINKS else said), subject
        return tuple(verb), subject

    def _subject(self, nodes: list[Node], depth: int = 0) -> Subject:
        for node in (each for root in nodes for each in root.walk()):
            text = string_value(node) if node.type == "string" else None
            if node.role == "property" and node.parent and _is_table(node.parent["object"]):
                text = node.text
            if text and " " not in text and text not in _NOT_SUBJECTS and "-" not in text:
                return Subject(tuple(words(text)))
            if node.type == "identifier" and (found := self._named_by(node, depth)).words:
                return found
        return Subject()

    def _named_by(self, identifier: Node, depth: int) -> Subject:
        use = self._entry.scopes.references.get(identifier)
        binding = use.binding if use else None
        if binding is None:
            return Subject()
        if binding.kind == "parameter" and words(binding.name)[-1:] in (["name"], ["material"]):
            said = [word for word in words(binding.name) if word != "name"]
            return Subject(tuple(said or ["item"]), binding.name)
        value = binding.initializer
        return self._subject([value], depth + 1) if value and depth < 2 else Subject()


def _is_table(node: Node) -> bool:
    return (property_name(unwrap(node)) or "").endswith("ByName")
