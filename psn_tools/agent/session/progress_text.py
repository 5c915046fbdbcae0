"""An iteration in a few lines, for the terminal."""

from __future__ import annotations

from collections.abc import Iterator

import click

from psn_tools.agent.store.records import Iteration
from psn_tools.text.terminal import counted, printable

_LONGEST_NOTE = 160
_COLOURS = {"done": "green", "failed": "red", "fault": "yellow"}


def describe_iteration(log: Iteration, tokens: int) -> str:
    if log.number == 0:
        left_out = [f"left out {r.skill}: {', '.join(r.rules)}" for r in log.refusals]
        head = f"Starting from {counted(len(log.skills), 'skill')}."
        return "\n".join([head, *(f"  {_short(line)}" for line in left_out)])
    word = "fault" if log.fault else "done" if log.success else "failed"
    how = ["reused"] if log.reused else []
    how += ["already true"] if log.success and not log.ran else []
    how += [f"episode {log.episode}"] if log.episode else []
    how += [f"{tokens:,} tokens"] if tokens else []
    head = f"{log.number:>4}  {click.style(word.ljust(6), fg=_COLOURS[word])}  {_short(log.task)}"
    head += click.style(f"  ({', '.join(how)})", dim=True) if how else ""
    reached = (click.style(f"milestone: {name}", fg="cyan", bold=True) for name in log.milestones)
    notes = [*map(_short, _notes(log)), *reached]
    return "\n".join([head, *(f"{'':14}{note}" for note in notes)])


def _notes(log: Iteration) -> Iterator[str]:
    if log.fault or not log.success:
        yield log.fault or log.feedback
    if log.refusals:
        causes = dict.fromkeys(c for r in log.refusals for c in r.rules or ["unusable reply"])
        yield f"{counted(len(log.refusals), 'draft')} refused: {', '.join(causes)}"
    for repair in log.repairs:
        where = "in rehearsal" if repair.rehearsal else "after the run"
        outcomes = [f"{g.skill} {g.outcome}" for g in repair.gradients if g.issues]
        if outcomes:
            yield f"{where}: {', '.join(outcomes)}"
    yield from (f"refactored: {r.summary}" for r in log.refactors if r.status == "verified")
    if log.rollbacks:
        yield f"{counted(len(log.rollbacks), 'refactor')} rolled back"
    if forgotten := [task for task, success in log.retention.items() if not success]:
        yield f"failed when tried again: {'; '.join(forgotten)}"


def _short(text: str) -> str:
    text = printable(" ".join(text.split()))
    return text if len(text) <= _LONGEST_NOTE else f"{text[: _LONGEST_NOTE - 1]}…"
