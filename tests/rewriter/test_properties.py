"""The rewriter alone, with no gate behind it, on generated libraries and judged by Node."""

import esprima
import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

import psn_tools as psn
from analyzer.graph import token_count
from analyzer.library import ChangeSet, Skill
from analyzer.program import Program
from rewriter.proposals import KINDS
from tests.rewriter import clones
from tests.rewriter.oracle import numbering, rewrite, taken


def broken_rules(library):
    return {finding.rule for finding in psn.lint(library) if finding.severity == "error"}


def assert_sound(old, new, on_node):
    for skill in old.changes_to(new).put:
        esprima.parseScript(skill.code)
    skills = [name for name in old.skills if name != "gatherAny"]
    assert on_node(new, skills) == on_node(old, skills), "\n\n".join(each.code for each in new)
    assert token_count(Program(new)) <= token_count(Program(old))
    assert broken_rules(new) <= broken_rules(old)


@settings(max_examples=60)
@given(clones.with_traps(), st.randoms())
def test_code_full_of_traps_keeps_its_behaviour(on_node, library, random):
    new, proposals = rewrite(library, namer=numbering())
    event(f"refactored: {bool(proposals)}")
    assert_sound(library, new, on_node)
    if len(proposals) > 1:
        some = random.sample(proposals, len(proposals) - 1)
        assert_sound(library, taken(library, some), on_node)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=6)
@given(data=st.data())
def test_each_kind_is_found_where_it_was_planted(on_node, kind, data):
    library = data.draw(clones.of_kind(kind))
    new, proposals = rewrite(library)
    assert kind in {each.kind for each in proposals}
    assert_sound(library, new, on_node)


def test_node_tells_a_broken_rewrite_from_the_original(on_node):
    old = clones.library([clones.skill("dig", 'await mineBlock(bot, "sand", 2);')], "voyager")
    new = old.apply(ChangeSet((Skill("dig", old["dig"].code.replace("await ", "")),)))
    assert on_node(old, ["dig"]) != on_node(new, ["dig"])
