"""Refactors each library in PSN_CORPUS, or those named, and checks the result as a user would."""

import os
import sys
from collections import Counter

import psn_tools as psn
from benchmarks.corpus import corpus_libraries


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
    new_errors = (lint_errors(plan.library) - lint_errors(library)).total()
    return (
        f"{name}: {statuses['verified']} verified, {statuses['unverified']} unverified, "
        f"{statuses['rejected']} rejected in {cpu:.0f} s of CPU\n"
        f"  tokens {before.tokens:,} → {after.tokens:,} ({after.tokens / before.tokens - 1:+.1%}), "
        f"R_struct {before.r_struct:.2f} → {after.r_struct:.2f}\n"
        f"  a second pass verifies {again}; {new_errors} new lint errors"
    )


def main() -> None:
    for name, library in corpus_libraries().items():
        if name in sys.argv[1:] or not sys.argv[1:]:
            print(report(name, library), flush=True)


if __name__ == "__main__":
    main()
