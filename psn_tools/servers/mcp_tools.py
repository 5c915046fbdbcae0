"""The tools that a coding agent gets. Their docstrings are what its model reads."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from analyzer.errors import PsnError
from analyzer.findings import Finding
from analyzer.library import ChangeSet
from analyzer.program import Program
from psn_tools.gate.verdict import Verdict
from psn_tools.libraries.formats.stored import with_line_feeds
from psn_tools.libraries.world_files import brief_world
from psn_tools.servers import lookups
from psn_tools.servers.requests import Arguments, Code, Goal, Start, world_of
from psn_tools.text.terminal import counted, hint
from psn_tools.tools.execution import running
from psn_tools.tools.execution.testing import TestedSkill, test
from psn_tools.tools.execution.verdicts import details, summary
from psn_tools.tools.gating import verdict_as_text
from psn_tools.tools.linting.checking import configured_linter
from psn_tools.tools.refactoring.output import refactor_text, totals
from psn_tools.tools.refactoring.planning import refactor
from psn_tools.tools.workspace import Workspace
from sandbox.world import Case, World

_MOST_FINDINGS = 20
_LONGEST_LINE = 160


class Tools:
    def __init__(self, workspace: Workspace, *, may_write: bool) -> None:
        self._workspace, self._may_write = workspace, may_write
        self._linter = configured_linter(workspace.settings)

    @property
    def _program(self) -> Program:
        return self._workspace.gate.program

    def lint(self, skill: str = "") -> str:
        """Find defects without running anything, in one skill or in the whole library."""
        findings = self._linter.findings(self._program, [self._home(skill)] if skill else None)
        if not findings:
            return "No findings. `test` finds what only a run shows."
        findings.sort(key=lambda finding: finding.severity != "error")
        errors = sum(finding.severity == "error" for finding in findings)
        lines = [f"{counted(len(findings), 'finding')}, of which {counted(errors, 'error')}:"]
        lines += (line for finding in findings[:_MOST_FINDINGS] for line in self._shown(finding))
        if rest := dict.fromkeys(finding.skill for finding in findings[_MOST_FINDINGS:]):
            lines.append(f"More are in {', '.join(rest)}. Lint one skill to see its own.")
        return "\n".join([*lines, "Read a skill with `show`, and mend it with `edit` or `gate`."])

    def gate(
        self,
        code: Code,
        description: str = "",
        world: Start = None,
        goal: Goal = None,
        args: Arguments = (),
        dry_run: bool = False,
    ) -> str:
        """Judge a new or edited skill. A function with the name of a skill replaces that skill.

        `description` says what the skill is to do. With a `world` or a `goal`, it must also work
        from there.
        """
        start = world_of(world, self._workspace.settings.seed)
        verdict = self._workspace.gate.check(
            code, description=description, world=start, goal=goal, args=args
        )
        return self._settled(verdict, dry_run)

    def edit(self, skill: str, old: str, new: str, dry_run: bool = False) -> str:
        """Replace a piece of a skill's code, and judge the result as `gate` does.

        `old` must stand exactly once in the skill. Leave out the line numbers of `show`.
        """
        self._program.host.require("edit")
        entry = self._program.library[self._home(skill)]
        code = with_line_feeds(entry.code)
        if (found := code.count(old)) != 1:
            raise PsnError(f"`old` stands {found} times in {skill}; give text that stands once")
        changes = ChangeSet(put=(replace(entry, code=code.replace(old, new)),))
        return self._settled(self._workspace.gate.judge(changes), dry_run)

    def compare(self, code: Code) -> str:
        """Check that a rewrite of a skill behaves exactly as the saved one. Saves nothing."""
        verdict = self._workspace.gate.check(code, preserve=True)
        advice = (
            "Send it to `gate` to save it." if verdict.accepted else "If that is meant, use `gate`."
        )
        return f"{verdict_as_text(verdict, self._workspace.library)}\n{advice}"

    def run(self, skill: str, args: Arguments = (), world: Start = None) -> str:
        """Run a saved skill once in the simulated game, and show each call and what it gained."""
        seed, gate = self._workspace.settings.seed, self._workspace.gate
        case = Case(world_of(world, seed) or World(seed), tuple(args))
        result = running.run_in(gate.sandbox, gate.program, skill, case)
        return running.as_text(result, gate.program.host)

    def test(self, skill: str = "") -> str:
        """Run a saved skill in many simulated worlds: can it crash, and does it do its job?

        Without `skill` it tests all, which takes a while, and lists those that do not pass.
        """
        skills, workspace = [skill] if skill else [], self._workspace
        results = test(workspace.library, skills=skills, **workspace.gate_options)
        lines = [line for each in results if skill or not each.passed for line in _tested(each)]
        advice = "" if all(each.passed for each in results) else "Mend it with `edit` or `gate`."
        return "\n".join([summary(results), *lines, advice]).strip()

    def refactor(self, id: str = "") -> str:
        """List ways to share repeated code, or give the diff of one `id`. Saves nothing."""
        plan = refactor(self._workspace.library, seed=self._workspace.settings.seed)
        if id:
            if chosen := [refactor_text(each) for each in plan.refactors if each.id == id]:
                return chosen[0]
            raise PsnError(f"there is no refactor {id!r}; call `refactor` without an id")
        lines = [f"{each.id} ({each.status}): {each.summary}" for each in plan.refactors]
        advice = f"The user applies them with {hint('refactor --apply', self._workspace.path)}."
        return "\n".join([*lines, totals(plan), *[advice] * bool(lines)])

    def show(self, skill: str = "") -> str:
        """Give a skill's code, its callees and its callers. Without `skill`, list all skills."""
        program = self._program
        if not skill:
            return "\n".join(lookups.signature(program, name) for name in program.skills) or "None."
        home = self._home(skill)
        related = {"Calls": program.callees(home), "Called by": program.callers(home)}
        notes = (f"{how}: {self._signatures(names)}" for how, names in related.items() if names)
        lines = enumerate(program.library[home].code.rstrip().split("\n"), 1)
        return "\n".join([*(f"{n}| {line.rstrip()}" for n, line in lines), "", *notes]).strip()

    def api(self, name: str = "") -> str:
        """Give the contract of a primitive, a member (`bot.inventory.count`) or a type (`Block`).

        Without `name`, list the primitives and the most used members.
        """
        host = self._program.host
        return lookups.about_api(host, name) if name else host.api_text()

    def game(self, name: str) -> str:
        """Look up an item, a block or a mob: its recipe, sources and drops, and the tool for it."""
        if (game := self._program.host.game) is None:
            raise PsnError(f"there are no facts on the game of the {self._program.host.name} host")
        return lookups.about_game(game, name)

    def _settled(self, verdict: Verdict, dry_run: bool) -> str:
        """Saves an accepted change if that is allowed, and tells what became of it."""
        workspace = self._workspace
        lines = [verdict_as_text(verdict, workspace.library)]
        if not verdict.accepted:
            return "\n".join([*lines, "Nothing was saved. Mend this, and send it again."])
        lines += self._remaining(verdict)
        if not self._may_write:
            lines.append("Nothing was saved, since the server was started without --apply.")
        elif dry_run:
            lines.append("Nothing was saved. Send it without `dry_run` to save it.")
        elif workspace.save(verdict):
            lines.append(f"Saved. The user can take it back with {hint('undo', workspace.path)}.")
        else:
            lines.append("The library has this code already.")
        return "\n".join(lines)

    def _home(self, skill: str) -> str:
        """The entry that holds a skill, or a helper function of that name."""
        program = self._program
        if skill not in program.entries and (declarers := program.declarers(skill)):
            return declarers[-1].name
        if skill in program.skills:
            return program.skills[skill].name
        running.require_skills(program.library, [skill])
        return skill

    def _signatures(self, names: Sequence[str]) -> str:
        program = self._program
        return ", ".join(lookups.signature(program, n) if n in program.skills else n for n in names)

    def _shown(self, finding: Finding) -> Iterator[str]:
        place = f"{finding.skill}, line {finding.line}"
        yield f"- {finding.severity}[{finding.rule}] {place}: {finding.message}"
        line = self._program.library[finding.skill].code.split("\n")[finding.line - 1]
        yield f"    {line.strip()[:_LONGEST_LINE]}"

    def _remaining(self, verdict: Verdict) -> Iterator[str]:
        """The errors that the edit left in. The gate refuses only those that it adds."""
        for finding in self._linter.findings(Program(verdict.library), verdict.changes.names):
            if finding.severity == "error":
                yield f"- Still there, line {finding.line}: {finding.message}"


def _tested(result: TestedSkill) -> Iterator[str]:
    yield f"{result.name}: {result.coverage:.0%} of its branches ran"
    yield from details(result, lambda _, case: f"`run` replays it with {_replay(case)}")


def _replay(case: Case) -> str:
    """A case as the arguments of `run`."""
    return json.dumps({"world": brief_world(case.world), "args": case.args})
