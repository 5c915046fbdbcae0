"""Surveys a library, and has its defects mended from the leaves up."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import networkx

from analyzer.errors import PsnError
from analyzer.hosts.registry import profile
from analyzer.library import Library
from analyzer.program import Program
from psn_tools.agent.mending.defects import Defect, Examiner, beyond
from psn_tools.agent.mending.mender import Mender
from psn_tools.agent.mending.reply_file import kept_replies
from psn_tools.agent.mending.results import Repair, RepairPlan, Status
from psn_tools.agent.models.chat import Sampling, Service
from psn_tools.agent.models.language_model import LanguageModel
from psn_tools.agent.models.paid import KeepingChat
from psn_tools.agent.models.prompting import mending_prompt
from psn_tools.agent.models.providers import open_chat
from psn_tools.gate.gate import Gate
from psn_tools.libraries.skill_tests import read_tests, require_tested_skills
from psn_tools.tools.execution.running import require_skills
from psn_tools.tools.linting.checking import Linter, chosen_rules
from sandbox.pool import SandboxPool
from sandbox.search.explore import THOROUGH

ATTEMPTS = 4
_REQUEST_TOKENS = 10_000
"""Callees are left out of a prompt above this size, however large the context is."""
_REFUSAL_TOKENS = 5_000
"""More room for a second try, so that the refusal does not push out the code that it is about."""
_REMEDIES = {
    "refused": "Choose other skills with --skill, or use another model",
    "cut short": "Raise --max-tokens or the server's context, or lower --effort",
    "off schema": "Try --plain-json",
    "too long": "Give the model a larger context, or choose shorter skills with --skill",
    "complete": "Check the server's context and chat template, or use a stronger model",
}


def repair(
    library: Library,
    model: str,
    *,
    skills: Sequence[str] = (),
    budget: int | None = None,
    attempts: int = ATTEMPTS,
    service: Service | None = None,
    sampling: Sampling | None = None,
    context: int | None = None,
    replies: str | os.PathLike[str] | None = None,
    linter: Linter | None = None,
    worlds: int = THOROUGH,
    seed: int = 0,
    refuse_unchecked: bool = True,
    progress: Callable[[str], None] = lambda _: None,
) -> RepairPlan:
    """Have `anthropic:ID` or `openai:ID` mend what lint and test find. No skill is written.

    No request is sent once `budget` tokens are spent. `attempts` counts the patches for one skill.
    A fault of the service does not raise: the plan has what was done, and `stopped` says why.
    """
    program, tests = Program(library), read_tests(library)
    require_skills(library, [name for name in skills if name not in library])
    require_tested_skills(program, tests)
    asked = _open(model, library, service or Service(), sampling, context, replies)
    homes = {name if name in library else program.skills[name].name for name in skills}
    names = [name for name in _leaves_first(program) if name in homes or not skills]
    with Gate(library, seed=seed, refuse_unchecked=refuse_unchecked) as gate:
        linter = linter or Linter(chosen_rules((), ()))
        examiner = Examiner(gate.sandbox, linter, tests, seed, worlds)
        progress("Linting and testing")
        found = _survey(examiner, gate.program, names)
        mender, records = Mender(gate, examiner, asked, attempts, budget), {}
        for number, name in enumerate(found, 1):
            if not mender.stopped:
                progress(f"{number}/{len(found)} {name} ({mender.spent:,} tokens so far)")
                records[name] = mender.mend(name)
        repairs = []
        for name, before in found.items():
            record = records.get(name, Repair(name, "untried"))
            needs = gate.program.dependencies([name])
            is_touched = any(library[each] != gate.library[each] for each in needs)
            after = examiner.defects(gate.program, name) if is_touched else before
            repairs.append(_settled(record, before, after))
        return RepairPlan(tuple(repairs), gate.library, mender.stopped)


def _open(
    model: str,
    library: Library,
    service: Service,
    sampling: Sampling | None,
    context: int | None,
    replies: str | os.PathLike[str] | None,
) -> LanguageModel:
    provider, _, name = model.partition(":")
    if provider not in ("anthropic", "openai") or not name:
        raise PsnError(f"the model must be anthropic:ID or openai:ID, not {model!r}")
    chat = open_chat(model, service, sampling)
    if replies is not None:
        chat = KeepingChat(chat, kept_replies(Path(replies)))
    system = mending_prompt(profile(library.host))
    return LanguageModel(
        chats={"mend": chat},
        systems={"mend": system},
        max_tokens=service.max_tokens,
        request_tokens=_REQUEST_TOKENS,
        context=context,
        remedies=_REMEDIES,
        refusal_tokens=_REFUSAL_TOKENS,
    )


def _leaves_first(program: Program) -> list[str]:
    calls: dict[str, Iterable[str]] = {name: program.callees(name) for name in program.entries}
    return list(networkx.dfs_postorder_nodes(networkx.from_dict_of_lists(calls, networkx.DiGraph)))


def _survey(examiner: Examiner, program: Program, names: list[str]) -> dict[str, list[Defect]]:
    """The entries that have defects. It uses every core."""
    with SandboxPool(examiner.sandbox.twin()) as pool:
        found = pool.map(lambda box, n: replace(examiner, sandbox=box).defects(program, n), names)
        return {name: defects for name, defects in zip(names, found, strict=True) if defects}


def _settled(record: Repair, before: list[Defect], after: list[Defect]) -> Repair:
    mended = beyond(before, after)
    status: Status = "mended" if not after else "partial" if mended else record.status
    if mended and not record.diff:
        record = replace(record, evidence=("the patch of another skill removed the cause",))
    reason = record.reason if after else ""
    return replace(record, status=status, mended=tuple(mended), left=tuple(after), reason=reason)
