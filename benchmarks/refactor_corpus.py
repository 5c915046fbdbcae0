"""Refactors each library in PSN_CORPUS, or those named, and checks the result as a user would."""

import os
import sys
from collections import Counter
from pathlib import Path

import psn_tools as psn
from benchmarks.corpus import corpus_libraries


def voyagers_third() -> dict[str, psn.Library]:
    """From the checkout in PSN_PROJECTS, if there is one, and as if it had no vectordb folder."""
    path = Path(os.environ.get("PSN_PROJECTS", ""), "Voyager/skill_library/trial3")
    return {"voyager-trial3": psn.Library.of(psn.load(path))} if path.is_dir() else {}


def lint_errors(library: psn.Library) -> Counter[str]:
    """By rule, since a defect moves with its code."""
    return Counter(each.rule for each in psn.lint(library) if each.severity == "error")


def report(name: str, library: psn.Library) -> str:
    used = sum(os.times()[:4])
    plan = psn.refactor(library)
    cpu = sum(os.times()[:4]) - used
    before, after = plan.before, plan.after
    statuses = Counter(each.status for each in plan.refactors)
    again = sum(each.status == "verified" for each in psn.refactor(plan.library).refactors)
    proved = sum(each.basis == "proof" for each in plan.refactors)
    old, new = lint_errors(library), lint_errors(plan.library)
    return (
        f"{name}: {statuses['verified']} verified ({proved} proved), "
        f"{statuses['unverified']} unverified, "
        f"{statuses['rejected']} rejected in {cpu:.0f} s of CPU\n"
        f"  tokens {before.tokens:,} → {after.tokens:,} ({after.tokens / before.tokens - 1:+.1%}), "
        f"R_struct {before.r_struct:.2f} → {after.r_struct:.2f}\n"
        f"  a second pass verifies {again}; {(new - old).total()} new lint errors; "
        f"rules no longer reported: {', '.join(old.keys() - new.keys()) or 'none'}"
    )


def main() -> None:
    for name, library in (corpus_libraries() | voyagers_third()).items():
        if name in sys.argv[1:] or not sys.argv[1:]:
            print(report(name, library), flush=True)


if __name__ == "__main__":
    main()
