"""Proposals on their way through the gate."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import psn_tools as psn
from analyzer.library import ChangeSet
from psn_tools.libraries.formats.reading import open_library
from psn_tools.libraries.formats.writing import undo, write_in_place
from psn_tools.libraries.settings import Settings
from psn_tools.tools.refactoring import loop, planning
from psn_tools.tools.refactoring.loop import refactor_through
from rewriter.proposals import KINDS
from tests.libraries import library_of
from tests.psn_tools.tools.refactoring.examples import digger, diggers, eater, workshop
from tests.rewriter import clones
from tests.rewriter.oracle import node


def two_families():
    return diggers().apply(ChangeSet(tuple(library_of(eater("holdFood"), eater("takeBread")))))


def test_a_verified_refactor_enters_the_gate_with_its_evidence_and_its_inverse():
    with psn.Gate(diggers()) as gate:
        (refactor,) = refactor_through(gate)
        assert refactor.status == "verified"
        assert refactor.worlds > 0
        assert refactor.coverage == 1
        assert gate.library == diggers().apply(refactor.changes)
        assert gate.library.apply(refactor.inverse) == diggers()
        assert refactor_through(gate) == []


def test_the_search_can_be_held_to_some_skills_to_a_number_and_off_what_was_refused():
    def summaries(**options):
        with psn.Gate(two_families()) as gate:
            return {each.key: each.summary for each in refactor_through(gate, **options)}

    alias, family = summaries().items()
    assert summaries(most=1) == dict([alias])
    assert summaries(refused=[alias[0]]) == dict([family])
    assert summaries(around=["digSand", "digClay", "digGravel", "holdFood"]) == dict([family])


def test_keys_and_code_do_not_depend_on_the_process():
    script = (
        "import psn_tools as psn; from tests.rewriter.oracle import rewrite;"
        "print([(p.id, p.key, p.edits, p.added) for p in rewrite(psn.load('examples/library'))[1]])"
    )
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert b"duplication:" in one
    assert one == other


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('"clay", 3', '3, "clay"'),
        ('"clay", 3', '"clay", 2'),
        ("await mineNearbyBlock", "mineNearbyBlock"),
        ("!found", "found"),
        ("count) {", "count {"),
    ],
)
def test_a_broken_rewrite_is_rejected_and_changes_nothing(monkeypatch, right, wrong):
    class Sabotaged(loop.Composition):
        def changes(self, proposal):
            sound = super().changes(proposal)
            broken = ChangeSet(
                tuple(replace(s, code=s.code.replace(right, wrong)) for s in sound.put)
            )
            assert broken != sound
            return broken

    monkeypatch.setattr(loop, "Composition", Sabotaged)
    monkeypatch.setattr(loop, "to_blame", lambda *_: [])
    plan = psn.refactor(diggers())
    assert [each.status for each in plan.refactors] == ["rejected"]
    assert plan.library == diggers()


def test_a_member_whose_code_no_world_reaches_is_left_out_and_the_others_go_ahead():
    head, body = digger("dirt", 4).split("\n", 1)
    hidden = f"{head}\n  if (bot.username === new Error().stack) {{\n{body}\n}}"
    plan = psn.refactor(diggers().apply(ChangeSet((psn.Skill("digDirt", hidden),))))
    assert [each.status for each in plan.refactors][:2] == ["unverified", "verified"]
    assert "no world" in plan.refactors[0].reason
    assert plan.library["digDirt"].code == hidden


def test_what_fails_only_against_the_original_is_withdrawn(monkeypatch):
    class Drifting(loop.Refactoring):
        def run(self, proposals):
            skill = self._gate.library["digClay"]
            drift = ChangeSet((replace(skill, code=skill.code.replace('"clay"', '"dirt"')),))
            self._gate.program = self._gate.program.updated(drift)
            return super().run(proposals)

    monkeypatch.setattr(planning, "Refactoring", Drifting)
    plan = psn.refactor(two_families())
    assert [each.status for each in plan.refactors] == ["verified", "rejected"]
    assert plan.library == two_families().apply(plan.refactors[0].changes)


def test_a_helper_is_lifted_even_if_no_world_reaches_one_of_its_calls():
    skill = """async function {0}(bot) {{
      function held(name) {{
        return bot.inventory.items().filter(i => i.name === name).reduce((n, i) => n + i.count, 0);
      }}
      if (bot.username !== bot.username) {1}(held("dirt"));
      return held("{2}");
    }}"""
    rows = [("countCoal", "bot.chat", "coal"), ("countSand", "console.log", "sand")]
    plan = psn.refactor(library_of(*(skill.format(*row) for row in rows), host="psn"))
    assert plan.refactors[0].status == "verified"
    assert 'bot.chat(held(bot, "dirt"))' in plan.library["countCoal"].code


def test_a_fault_in_one_refactor_leaves_the_others_verified(monkeypatch):
    class Sabotaged(loop.Composition):
        def changes(self, proposal):
            put = super().changes(proposal).put
            return ChangeSet(tuple(replace(s, code=s.code.replace('", 3', '", 2')) for s in put))

    monkeypatch.setattr(loop, "Composition", Sabotaged)
    plan = psn.refactor(two_families())
    statuses = {each.id: each.status for each in plan.refactors}
    assert statuses["merge-holdFood"] == "verified"
    assert statuses["extract-mineNearbyBlock-with-digClay"] == "rejected"
    assert plan.library["digClay"] == two_families()["digClay"]


@settings(max_examples=5)
@given(st.data())
def test_any_subset_of_the_proposals_can_be_taken_and_stays_verified(on_node, whole_plan, data):
    ids = [each.id for each in whole_plan.refactors]
    some = data.draw(st.sets(st.sampled_from(ids), min_size=1))
    plan = psn.refactor(workshop(), take=some)
    assert {each.id: each.basis for each in plan.refactors} == dict.fromkeys(some, "proof")
    assert on_node(plan.library, workshop().skills) == on_node(workshop(), workshop().skills)


@pytest.fixture(scope="module")
def whole_plan():
    return psn.refactor(workshop())


def test_the_vocabulary_has_one_true_name_for_each_job(whole_plan):
    assert {each.function for each in whole_plan.refactors} == {
        "craftAtTable",
        "ensureCoal",
        "craftSticksIfShort",  # It crafts one batch, whatever it is asked for.
        "countItem",
    }
    assert sum(each.code.count("inventory.count") for each in whole_plan.library) == 1


def test_a_broken_edit_is_caught_in_a_skill_that_was_just_refactored():
    with psn.Gate(diggers()) as gate:
        refactor_through(gate)
        skill = gate.library["digClay"]
        edit = ChangeSet((replace(skill, code=skill.code.replace("3", "4")),))
        assert "behaves differently" in gate.judge(edit, preserve=True).feedback


def test_skills_for_crafter_are_refactored_too():
    skill = """async function gather{0}(bot, count = 1) {{
      while (bot.inventory.count("{1}") < count) {{
        if (!(await moveToward(bot, "{2}"))) throw new Error("No {2} is in reach.");
        await collect(bot);
      }}
      bot.chat("Enough {1}.");
    }}"""
    rows = [("Wood", "wood", "tree"), ("Stone", "stone", "stone"), ("Coal", "coal", "coal")]
    plan = psn.refactor(library_of(*(skill.format(*row) for row in rows), host="crafter"))
    assert [(each.kind, each.status) for each in plan.refactors] == [(KINDS[3], "verified")]


@pytest.fixture(scope="module")
def on_node():
    with node() as traces:
        yield traces


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=2)
@given(data=st.data())
def test_every_kind_is_verified_agrees_on_node_and_is_undone_exactly(
    tmp_path_factory, on_node, kind, data
):
    library = data.draw(clones.of_kind(kind))
    plan = psn.refactor(library)
    assert (plan.refactors[0].kind, plan.refactors[0].status) == (kind, "verified")
    skills = [name for name in library.skills if name != "gatherAny"]
    assert on_node(plan.library, skills) == on_node(library, skills)

    folder = tmp_path_factory.mktemp("library")
    for skill in library:
        (folder / f"{skill.name}.js").write_bytes(skill.code.replace("\n", "\r\n").encode())
    before = {path: path.read_bytes() for path in folder.glob("*.js")}
    assert write_in_place(open_library(folder, Settings(host=library.host.name)), plan.library)
    assert psn.refactor(psn.load(folder, host=library.host.name)).refactors == ()
    undo(folder)
    assert {path: path.read_bytes() for path in folder.glob("*.js")} == before
