"""What a new function says of itself. It tells only what the roles of its calls make sure of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from analyzer.nodes import number_value
from analyzer.tree import Node
from rewriter.matching.terms import STRING
from rewriter.meaning.deeds import Deed
from rewriter.meaning.jobs import Job
from rewriter.meaning.steps import Step, step_of
from rewriter.naming.words import as_counted, commonest, listed
from rewriter.writing.comments import comments_in, span_of
from rewriter.writing.shared import SharedFunction


def describe(function: SharedFunction, job: Job | None) -> tuple[str, str]:
    """A sentence on what it does and one on what it returns. Either may be empty."""
    teller = _Teller(function)
    clauses = list(dict.fromkeys(map(teller.clause, job.steps) if job else teller.story()))
    text = listed(clauses, ", then ")
    return text and f"{text[0].upper()}{text[1:]}.", teller.outcome(job)


def describe_copies(copies: Sequence[Node]) -> str:
    """What most of the copies of a function say above themselves, if that says anything."""
    above = (
        comment.text.strip("/* \n")
        for copy in copies
        for comment in comments_in(copy.source, span_of(copy, copy)[0], copy.start)[-1:]
    )
    said = [" ".join(text.rpartition(":")[2].replace("*", " ").split()) for text in above]
    telling = [text for text in said if len(text.split()) > 2 and "helper" not in text.lower()]
    return next((f"{t[0].upper()}{t[1:].rstrip('.')}." for t in commonest(telling)), "")


class _Teller:
    def __init__(self, function: SharedFunction) -> None:
        self._function, self._family = function, function.family
        self._fragment = function.family.sites[0].fragment

    def story(self) -> Iterator[str]:
        """For code that is no single job."""
        outline = self._fragment.outline
        for statement in self._fragment.statements:
            if step := step_of(outline, statement):
                yield from [self.clause(step)] if step.subject.things else ()
                continue
            parts = (part for deed in outline.deeds.within(statement) for part in deed.parts)
            deeds = [each for each in parts if each.effect == "acts" and each.verb and each.things]
            if deeds:
                doubt = " as needed" if statement.type != "expression_statement" else ""
                yield listed(list(dict.fromkeys(map(self._deed, deeds)))) + doubt

    def clause(self, step: Step) -> str:
        if step.test is None:
            return self._deed(step.deed)
        where = "held" if step.test.sort == "item" else "nearby"
        if not step.tops_up:
            return f"{self._deed(step.deed)} if one is {where}"
        if step.wanted is None:
            return f"{_verb(step.deed)} {self._thing(step.test)} unless one is {where} already"
        wanted = self._function.parts_for(step.wanted) or [self._number(step.wanted)]
        amount = f"fewer than {wanted[0]}" if wanted[0] and len(wanted) == 1 else "too few"
        thing = self._thing(step.test, counted=True)
        return f"{_verb(step.deed)} {thing} if {amount} are {where}"

    def outcome(self, job: Job | None) -> str:
        if self._family.ending == "signals":
            return f"Returns {'null' if self._function.results else 'false'} if it gives up."
        if not job or not self._function.results or job.subject.verb == "counts":
            return ""
        return "Returns what it finds, if anything." if job.kind != "ensure" else ""

    def _deed(self, deed: Deed) -> str:
        if deed.verb == "counts":
            return f"count the {self._thing(deed, counted=True)} in the inventory"
        if deed.verb == "finds":
            where = "in the inventory" if deed.sort == "item" else "nearby"
            return f"look for {self._thing(deed)} {where}"
        return f"{_verb(deed)} {self._thing(deed) or 'it'}"

    def _thing(self, deed: Deed, *, counted: bool = False) -> str:
        """`a furnace`, `sticks`, or the parameter that names it."""
        said = []
        code = self._fragment.outline.source.code
        for thing in deed.things:
            parts = self._function.parts_for(thing.node)
            if parts is None and thing.label != STRING:
                parts = [f"`{thing.node.text.strip('`')}`"]
            name = "".join(parts or [thing.value])
            if counted and not name.endswith("`"):
                name = as_counted(name, code)
            elif not parts and deed.verb not in ("mines", "smelts") and not name.endswith("s"):
                name = f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
            said.append(name.replace("_", " "))
        return listed(list(dict.fromkeys(said)), " or ")

    def _number(self, node: Node) -> str:
        binding = self._fragment.outline.scopes.binding(node)
        value = (binding and not binding.reassigned and binding.initializer) or node
        return "" if number_value(value) is None else value.text


def _verb(deed: Deed) -> str:
    verb = deed.verb or ""
    return {"explores": "explore for", "fishes": "fish"}.get(verb, verb.removesuffix("s"))
