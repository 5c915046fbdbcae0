"""Writes the description of a new function, from no more than the roles of its calls show."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from analyzer.nodes import LOOPS, string_value, unwrap
from analyzer.tree import Node
from analyzer.values.atoms import Api
from rewriter.matching.terms import STRING
from rewriter.meaning.amounts import value_of, whole_number
from rewriter.meaning.deeds import Deed
from rewriter.meaning.jobs import Job
from rewriter.meaning.steps import Step, lack_in, step_of
from rewriter.naming.functions import imperative
from rewriter.naming.words import as_counted, commonest, listed, words
from rewriter.writing.comments import comments_in, span_of
from rewriter.writing.shared import SharedFunction

_ARMS = ("consequence", "alternative")


def describe(function: SharedFunction, job: Job | None) -> tuple[str, str]:
    """A sentence on what a function does and one on what it returns. Either may be empty."""
    teller = _Teller(function, job is not None)
    clauses = list(dict.fromkeys(map(teller.clause, job.steps) if job else teller.story()))
    text = listed(clauses, ", then ")
    others = [f"`{name}`" for name in function.parameters if f"`{name}`" not in text]
    if text and others:
        text += (
            ", `count` in all" if others == ["`count`"] else f", with the given {listed(others)}"
        )
    return text and f"{text[0].upper()}{text[1:]}.", teller.outcome(job)


def describe_copies(copies: Sequence[Node]) -> str:
    """The commonest comment above the copies of a function, if any is informative."""
    above = (
        comment.text.strip("/* \n")
        for copy in copies
        for comment in comments_in(copy.source, span_of(copy, copy)[0], copy.start)[-1:]
    )
    said = [" ".join(text.rpartition(":")[2].replace("*", " ").split()) for text in above]
    telling = [text for text in said if len(text.split()) > 2 and "helper" not in text.lower()]
    return next((f"{t[0].upper()}{t[1:].rstrip('.')}." for t in commonest(telling)), "")


class _Teller:
    def __init__(self, function: SharedFunction, is_one_job: bool) -> None:
        self._is_one_job = is_one_job
        self._function, self._family = function, function.family
        self._fragment = function.family.sites[0].fragment

    def story(self) -> Iterator[str]:
        """A clause for each statement that acts, for code that is not one job."""
        outline = self._fragment.outline
        for statement in self._fragment.statements:
            if (step := step_of(outline, statement)) and step.subject.things:
                yield self.clause(step)
                continue
            acts = (each for each in outline.deeds.within(statement) if each.effect == "acts")
            if told := self._deeds(
                [d for d in acts if d.inner or (d.verb and (d.things or d.sort))]
            ):
                test = statement["condition"] if statement.type == "if_statement" else None
                doubt = test and (" if need be" if lack_in(outline, test, True) else " if possible")
                yield told + (doubt or "")

    def clause(self, step: Step) -> str:
        if step.test is None:
            return self._deed(step.deed)
        where = "in the inventory" if step.test.sort == "item" else "nearby"
        if not step.tops_up:
            return f"{self._deed(step.deed)} if one is {where}"
        if step.wanted is None:
            lack = self._thing(step.test)
            test = f"unless {lack} is {where} already"
            return self._if(test, self._deeds(step.means, lack, "one"))
        wanted = self._amount(step.wanted)
        amount = f"fewer than {wanted}" if wanted else "too few"
        has = "has" if step.test.sort == "item" else "sees"
        means = self._deeds(step.means, self._thing(step.test), "more")
        return self._if(f"if the bot {has} {amount} {self._thing(step.test, counted=True)}", means)

    def _if(self, test: str, action: str) -> str:
        """Joins a test and its action.

        Among other steps the test comes last, so as not to cover them.
        """
        return f"{test}, {action}" if self._is_one_job else f"{action} {test}"

    def outcome(self, job: Job | None) -> str:
        if self._family.ending == "signals":
            reasons = list(dict.fromkeys(map(self._why, self._family.sites[0].exits.returns)))
            when = listed(reasons, " or ") if all(reasons) else "it stops early"
            return f"Returns {'null' if self._function.results else 'false'} if {when}."
        if not job or not self._function.gives_value or job.subject.verb == "counts":
            return ""
        if job.kind == "ensure":
            return "Returns the item, if the bot has it by then."
        if job.subject.verb not in ("finds", "explores"):
            return ""
        call = self._fragment.outline.deeds.call(job.subject.node)
        target = call.target if call else None
        result = str(target.signatures[0].result) if isinstance(target, Api) else ""
        return f"Returns what it finds{', or null' * ('null' in result or 'any' in result)}."

    def _why(self, ending: Node) -> str:
        """What the test around an early `return` has found lacking. Empty if that is not plain."""
        arm = next((n for n in (ending, *ending.ancestors()) if n.role in _ARMS), None)
        if arm is None or arm.parent is None or not self._fragment.contains(arm):
            return ""
        test, outcome = unwrap(arm.parent["condition"]), arm.role == "consequence"
        if lack := lack_in(self._fragment.outline, test, outcome):
            reading, is_none = lack
            where = "in the inventory" if reading.sort == "item" else "nearby"
            if is_none:
                thing = self._thing(reading).removeprefix("an ").removeprefix("a ")
                return f"there is no {thing} {where}"
            return f"there are too few {self._thing(reading, counted=True)} {where}"
        denied = test["argument"] if outcome and test.tokens == ("!",) else None
        name = self._function.name_of(denied) if denied else None
        return f"it finds no {' '.join(words(name))}" if name else ""

    def _deeds(self, deeds: Sequence[Deed], lack: str = "", more: str = "") -> str:
        """Words for several deeds. The lacking thing is called `more`, and one just named "it"."""
        told: list[str] = []
        previous: Deed | None = None
        for deed in deeds:
            thing, call = self._thing(deed), self._fragment.outline.deeds.call(deed.node)
            if call and not isinstance(call.target, Api):
                told.append(f"run {call.name}")
            elif thing and thing == lack:
                is_batch = more == "more" and deed.verb == "crafts" and self._count(deed) == "1"
                told.append(f"{imperative(deed)} {'one batch' if is_batch else more}")
            else:
                again = "them" if previous and self._thing(previous).endswith("s") else "it"
                is_again = thing and previous and deed.names == previous.names
                told.append(f"{imperative(deed)} {again}" if is_again else self._deed(deed))
            previous = deed
        return listed(list(dict.fromkeys(told)))

    def _deed(self, deed: Deed) -> str:
        thing, count = self._thing(deed), self._count(deed)
        if deed.verb == "counts":
            return f"count how many {self._thing(deed, counted=True)} the bot has"
        if deed.verb == "finds":
            return f"look for {thing} {'in the inventory' if deed.sort == 'item' else 'nearby'}"
        if not thing:
            return f"{imperative(deed)} {self._unnamed(deed)}"
        if count and count != "1":
            of = "blocks of" if deed.sort == "block" else "of"
            thing = f"{thing} {count} times" if deed.verb == "crafts" else f"{count} {of} {thing}"
        return f"{imperative(deed)} {thing}{''.join(self._circumstances(deed))}"

    def _unnamed(self, deed: Deed) -> str:
        """Words for a thing whose name the code does not show."""
        around = takewhile(self._fragment.contains, deed.node.ancestors())
        repeats = any(node.type in LOOPS for node in around)
        return f"{'each' if repeats else 'the'} {deed.sort}" if deed.sort else "it"

    def _circumstances(self, deed: Deed) -> Iterator[str]:
        outline = self._fragment.outline
        call = outline.deeds.call(deed.node)
        if call is None or call.role is None:
            return
        if fuel := call.given(call.role.fuel):
            said = self._function.parts_for(fuel) or [string_value(fuel) or ""]
            yield f" with {''.join(said).replace('_', ' ')} as fuel" * any(said)
        if where := call.given(call.role.where):
            beside = f"{self._fragment.bot_name}.entity.position.offset("
            if parts := self._function.parts_for(where):
                yield f" {'in' if deed.verb == 'explores' else 'at'} {parts[0]}"
            elif value_of(outline, where).text.startswith(beside):
                yield " beside the bot"
        if deed.verb == "equips" and (slot := call.argument(1)):
            parts = self._function.parts_for(slot)
            yield (
                f" to {parts[0]}"
                if parts
                else " in the hand" * (string_value(slot) == "hand" and self._is_one_job)
            )

    def _count(self, deed: Deed) -> str:
        """How many things a deed is told to get. An exploration has that from the search in it."""
        deeds = self._fragment.outline.deeds
        for call in (deeds.call(each.node) for each in deeds.within(deed.node)):
            if call and call.role and (count := call.given(call.role.count)):
                return self._amount(count)
        return ""

    def _thing(self, deed: Deed, *, counted: bool = False) -> str:
        """Words for a deed's thing: `a furnace`, `sticks`, or the parameter that names it."""
        said = []
        code = self._fragment.outline.source.code
        for thing in deed.things:
            parts = self._function.parts_for(thing.node)
            if parts is None and thing.label != STRING:
                parts = [f"`{thing.node.text.strip('`')}`"]
            name = "".join(parts or [thing.value])
            if (counted or deed.verb == "mines") and not name.endswith("`"):
                name = as_counted(name, code)
            elif not parts and deed.verb not in ("mines", "smelts") and not name.endswith("s"):
                name = f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
            said.append(name.replace("_", " "))
        return listed(list(dict.fromkeys(said)), " or ")

    def _amount(self, node: Node) -> str:
        """Words for an amount that is a parameter or a number. Empty if it is computed."""
        parts = self._function.parts_for(node)
        return "".join(parts or [str(whole_number(self._fragment.outline, node) or "")])
