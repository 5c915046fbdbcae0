"""Mends one entry after another: ask, judge, and ask again with the objections."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, replace

from analyzer.fixes import apply_fixes
from analyzer.library import ChangeSet
from psn_tools.agent.concepts.operators import Model, Refused
from psn_tools.agent.mending.asking import Mending, MisfitError, changes_of, request_for
from psn_tools.agent.mending.defects import Defect, Examiner
from psn_tools.agent.mending.results import Repair
from psn_tools.agent.mending.reviewing import Review
from psn_tools.gate.change import Change
from psn_tools.gate.gate import Gate
from psn_tools.text.terminal import library_diff

_MOST_OBJECTIONS = 6


@dataclass
class Mender:
    gate: Gate
    examiner: Examiner
    model: Model
    attempts: int
    budget: int | None
    spent: int = 0
    stopped: str = ""

    def mend(self, name: str) -> Repair:
        """The record of the work. Its status waits, as a later patch may mend more of it."""
        start, self._repair = self.gate.library, Repair(name, "unmended")
        try:
            self._try_fixes(name)
            self._ask_until_mended(name)
        except KeyboardInterrupt:
            self.stopped = "interrupted"
        return replace(self._repair, diff=library_diff(start, self.gate.library))

    def _try_fixes(self, name: str) -> None:
        """What `psn lint --fix` can do costs no tokens."""
        skill = self.gate.library[name]
        fixable = [f for f in self.examiner.linter.findings(self.gate.program, [name]) if f.fix]
        if fixable:
            self._submit(name, ChangeSet((replace(skill, code=apply_fixes(skill.code, fixable)),)))

    def _ask_until_mended(self, name: str) -> None:
        refused: Refused | None = None
        for number in range(1, self.attempts + 1):
            defects = self.examiner.defects(self.gate.program, name)
            if not defects or not (reply := self._ask(name, defects, refused)):
                return
            if not reply.edits:
                self._note(f"The model made no patch: {reply.cause}")
                return
            try:
                objections = self._submit(name, changes_of(self.gate.program, name, reply.edits))
            except MisfitError as error:
                objections = f"- {error}"
            if not objections:
                self._repair = replace(self._repair, causes=(*self._repair.causes, reply.cause))
                self._note("No attempt was left for the rest.")
                refused = None
                continue
            self._note(f"The last patch was refused:\n{objections}")
            edits = json.dumps([asdict(edit) for edit in reply.edits], ensure_ascii=False)
            if refused and refused.code == edits:
                return  # The model repeats itself, and more requests would only cost.
            refused = Refused(edits, objections, number)

    def _ask(self, name: str, defects: list[Defect], refused: Refused | None) -> Mending | None:
        allowance = None if self.budget is None else self.budget - self.spent
        request = request_for(self.gate.program, name, defects, refused)
        answer = self.model.answer(replace(request, allowance=allowance))
        self.spent += answer.usage.tokens
        self._repair = replace(self._repair, usage=self._repair.usage + answer.usage)
        if answer.reply is None:
            self.stopped = answer.problem if answer.unavailable else "the token budget is spent"
            if not self._repair.reason:
                self._repair = replace(self._repair, status="untried")
        return answer.reply

    def _submit(self, name: str, changes: ChangeSet) -> str:
        """Accept the patch, or else give the objections to it."""
        if not changes:
            return "- the edits change nothing"
        verdict = self.gate.judge(changes)
        if not verdict.accepted:
            return verdict.feedback.partition("\n")[2]  # Its first line asks for a whole function.
        review = Review(self.examiner, Change(self.gate.program, changes), name)
        if objections := review.objections():
            return "\n".join(f"- {each}" for each in objections[:_MOST_OBJECTIONS])
        evidence = (*review.evidence(), *(f"unchecked: {each}" for each in verdict.unchecked))
        self.gate.accept(verdict)
        self._repair = replace(self._repair, evidence=evidence)
        return ""

    def _note(self, reason: str) -> None:
        self._repair = replace(self._repair, reason=reason)
