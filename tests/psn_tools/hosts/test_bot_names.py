"""A skill may call the bot what it likes."""

import pytest

import psn_tools as psn
from analyzer.bots import is_given_bot
from analyzer.library import Library, Skill
from analyzer.program import Program
from rewriter.planning import plan
from rewriter.writing.changes import Composition
from sandbox.guards import presence_checks

DIG = """async function dig_{kind}({bot}) {{
  const block = {bot}.findBlock({{ matching: (each) => each.name === "{kind}", maxDistance: 32 }});
  if (!block) throw new Error("none in sight");
  await {bot}.lookAt(block.position);
  await {bot}.dig(block);
  await {bot}.waitForTicks(10);
}}
"""
NAMES = {"sand": "agent", "dirt": "b", "clay": "bot"}


def script(code):
    return Library.of([Skill("work", code)])


def test_functions_of_a_module_share_code_whatever_they_call_the_bot(tmp_path):
    functions = (f"export {DIG.format(kind=kind, bot=bot)}" for kind, bot in NAMES.items())
    (tmp_path / "dig.mjs").write_text('import "mineflayer";\n' + "".join(functions))
    program = Program(psn.load(tmp_path))
    (proposal,) = plan(program)
    (module,) = Composition(program).changes(proposal).put
    for kind, bot in NAMES.items():
        assert f'await {proposal.added.name}({bot}, "{kind}");' in module.code
    assert "bot" not in proposal.added.code


@pytest.mark.parametrize(
    ("code", "is_bot"),
    [
        ('async function work(agent) { await mineBlock(agent, "dirt"); }', True),
        ("async function work(agent, name) { await mineBlock(agent, name, 2); }", True),
        ("async function work(name, count) { await mineBlock(name, count); }", False),
        ("async function work(name) { await mineBlock(name, bot, 2); }", False),
    ],
)
def test_a_parameter_is_the_bot_if_a_call_passes_it_in_the_place_of_one(code, is_bot):
    program = Program(script(code))
    assert is_given_bot(program, program.skills["work"]) is is_bot


def test_a_check_for_a_part_of_the_bot_is_found_under_any_name():
    code = "function work(agent, how) { if (agent.pathfinder && how.far) agent.blockAt(); }"
    assert list(presence_checks(Program(script(code)).skills["work"]).values()) == [
        "bot.pathfinder"
    ]
