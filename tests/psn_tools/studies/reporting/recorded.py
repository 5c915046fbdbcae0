"""The record of a short run, made up so that its measures can be worked out by hand."""

from analyzer.library import ChangeSet, Library, Skill
from psn_tools.agent.concepts.conditions import Effect, Precondition
from psn_tools.agent.concepts.contracts import Contract
from psn_tools.agent.concepts.operators import Issue, Usage
from psn_tools.agent.concepts.options import LearnOptions
from psn_tools.agent.store.records import (
    Gradient,
    Iteration,
    RefactorRecord,
    Refusal,
    Repair,
    RunRecord,
    Standing,
    Version,
)

FIRST_CHOP = 'async function chop(bot) {\n  await mineBlock(bot, "oak_log", 1);\n}'
CHOP = FIRST_CHOP.replace("1", "3")
SAW = "async function saw(bot) {\n  await chop(bot);\n}"
BUILD = "async function build(bot) {\n  await chop(bot);\n  await saw(bot);\n}"


def recorded_run(said="too few", figures=None, **options):
    """`said` stands wherever a model's or a skill's words can."""
    issues = (Issue("miscounted_resources", 0.8, said, said, said),)

    def gradient(skill, depth, outcome):
        return Gradient(skill, depth, 1.0, said, issues, outcome)

    def refactor(key, status):
        diff = f"--- a/build\n+++ b/build\n@@ -1 +1 @@\n+{said}\n"
        return RefactorRecord(key, "sibling", ("build",), status, said, said, diff, ChangeSet())

    two = {"chop": Standing(1, 2, ()), "saw": Standing(0, 1, ("chop",)), "odd": Standing(0, 0, ())}
    three = {
        "chop": Standing(7, 8, ()),
        "saw": Standing(3, 3, ("chop",)),
        "build": Standing(0, 0, ("chop", "saw")),
    }
    patched = (gradient("chop", 1, "patched"), gradient("saw", 0, "patched"))
    iterations = (
        Iteration(
            1,
            "Get a log",
            True,
            milestones=["log"],
            usage={"write": Usage(1, 100, 20)},
            skills={"chop": Standing(1, 1, ())},
        ),
        Iteration(
            2,
            said,
            feedback=said,
            executed=("saw", "chop"),
            repairs=[Repair(False, patched), Repair(True, (gradient("chop", 1, "frozen"),))],
            refusals=[Refusal("patch", "saw", "lint", ("undefined-name",), said)],
            usage={"write": Usage(1, 50, 10), "patch": Usage(2, 200, 20, 80)},
            skills=two,
        ),
        Iteration(3, said, fault=said, skills=two),
        Iteration(
            4,
            said,
            True,
            milestones=["plank"],
            retention={"Get a log": False},
            refactors=[refactor("a", "verified"), refactor("b", "rejected")],
            skills=three,
        ),
        Iteration(
            5,
            "Build",
            True,
            retention={"Get a log": True, said: True},
            refactors=[refactor("c", "verified"), refactor("d", "verified")],
            rollbacks=["a"],
            skills=three,
        ),
    )
    versions = (
        Version("chop", 1, FIRST_CHOP, said, "written", said),
        Version("saw", 2, SAW, said, "written", said),
        Version("odd", 2, "async function odd(bot) {}", said, "written", said),
        Version("chop", 2, CHOP, said, "patched", said, issues),
        Version("odd", 4, None, "", "discarded", said),
        Version("build", 4, BUILD, said, "refactored", said),
    )
    contract = Contract(preconditions=(Precondition((said,), 2),), effects=(Effect(("log",), 3),))
    return RunRecord(
        LearnOptions(**options),
        Library.of([Skill("chop", CHOP), Skill("saw", SAW), Skill("build", BUILD)]),
        {"chop": contract},
        Iteration(0),
        iterations,
        versions,
        ("log", "plank", "gem"),
        figures or {},
    )
