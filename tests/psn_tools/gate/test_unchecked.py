"""What the sandbox cannot try is refused, unless the user admits it, and is then pointed out."""

import json

import pytest
from click.testing import CliRunner

import psn_tools
from psn_tools.agent.store.reading import read_stored_options
from psn_tools.cli import run as run_command
from psn_tools.cli.main import main

FLY = "async function fly(bot) {\n  await bot.elytraFly();\n}"
WHY = "bot.elytraFly is not modelled"


@pytest.fixture
def psn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fly.js").write_text(FLY)
    (tmp_path / "empty.json").write_text("{}")
    return lambda words: CliRunner().invoke(main, words.split(), catch_exceptions=False)


@pytest.mark.parametrize("command", ["gate empty.json fly.js", "test fly.js --worlds 12"])
def test_a_flag_or_the_setting_admits_it_visibly(psn, tmp_path, command):
    refused, allowed = psn(command), psn(f"{command} --allow-unchecked")
    assert (refused.exit_code, allowed.exit_code) == (1, 0)
    assert WHY in refused.stdout and "--allow-unchecked" in refused.stderr
    assert WHY in allowed.stdout and "unchecked" in allowed.stdout

    (tmp_path / "psn.toml").write_text("[gate]\nrefuse-unchecked = false\n")
    assert (psn(command).exit_code, psn(f"{command} --refuse-unchecked").exit_code) == (0, 1)


def test_no_real_bot_gets_it_unasked(psn, monkeypatch):
    def no_server(*_):
        raise psn_tools.PsnError("it would have joined")

    monkeypatch.setattr(run_command, "open_environment", no_server)
    refused = psn("run fly.js fly --env minecraft")
    allowed = psn("run fly.js fly --env minecraft --allow-unchecked")

    assert (refused.exit_code, "joined" in refused.stderr) == (1, False)
    assert f"in part unchecked: {WHY}" in allowed.stderr and "joined" in allowed.stderr


def test_a_run_keeps_its_own_setting(psn, tmp_path):
    learn = "learn {} --model symbolic --iterations 0"
    psn(learn.format("strict"))
    psn(learn.format("lenient --allow-unchecked"))

    assert "cannot check" in psn(learn.format("lenient")).stderr
    settings = [read_stored_options(tmp_path / run) for run in ("strict", "lenient")]
    assert [each.refuse_unchecked for each in settings] == [True, False]


def test_an_edit_cannot_hide_behind_what_was_unchecked_before(gate_of):
    old = "async function act(bot) { eval('1'); await bot.fish(); }"
    verdict = gate_of(old).check(old.replace("await", "JSON.parse('{}').logs.length; await"))
    assert not verdict.accepted


def test_a_skill_whose_arguments_cannot_be_guessed_does_not_pass(psn, tmp_path):
    (tmp_path / "odd.js").write_text("async function odd(bot, q) { await q.a.b.c(); }")
    result = psn("test odd.js --worlds 24 --format json")
    (skill,) = json.loads(result.stdout)["skills"]
    assert (result.exit_code, skill["passed"]) == (1, False)
    assert "could not guess" in skill["unchecked"][0]


def test_a_helper_that_runs_whole_up_to_its_own_throw_is_checked(gate_of):
    verdict = gate_of().check("async function giveUp(bot, q) { bot.chat(`${q}`); throw q; }")
    assert (verdict.accepted, verdict.unchecked) == (True, ())


@pytest.mark.parametrize(
    "body",
    [
        "await bot.dig(q);",
        "await bot.lookAt(q.position); bot.attack(q);",
        "await bot.pathfinder.goto(new GoalNear(q.x, q.y, q.z, 1));",
        "await bot.pathfinder.goto(q);",
        "await bot.toss(q.type, null, q.count);",
        "await q(bot);",
    ],
)
def test_a_helper_that_takes_a_thing_of_the_game_is_checked(gate_of, body):
    helper = f"async function use(bot, q) {{ {body} }}"
    assert gate_of().check(helper).accepted
    crashing = helper.replace("{ ", "{ JSON.parse('{}').logs.length; ", 1)
    assert "crashes in every world" in gate_of().check(crashing).feedback


CRASH = "return JSON.parse('{}').logs.length;"


@pytest.mark.parametrize(
    "call", ["bot.setSettings({})", "await bot.elytraFly()", "bot.teams.red.update()"]
)
def test_a_crash_behind_such_a_call_is_found_even_if_the_call_is_admitted(psn, tmp_path, call):
    (tmp_path / "act.js").write_text(f"async function act(bot) {{ {call}; {CRASH} }}")
    for command in ("gate empty.json act.js", "test act.js --worlds 12"):
        result = psn(f"{command} --allow-unchecked")
        assert (result.exit_code, "crashes" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    "body",
    [
        "(await bot.openVillager(null)).trades[2].outputItem.name",
        "[[]][bot.fireworkRocketDuration].length",
        "await bot.trade(null, 0); bot.inventory.items()[0].name",
    ],
)
def test_a_made_up_value_is_never_blamed_on_the_skill(body):
    library = psn_tools.Library.of([psn_tools.Skill("f", f"async function f(bot) {{ {body} }}")])
    run = psn_tools.run(library, "f")
    assert (run.status, run.error.crash) == ("unsupported", False)


def test_a_harmless_call_is_checked(gate_of):
    body = "bot.setSettings({ viewDistance: 'tiny' }); bot.chat(bot.settings.viewDistance);"
    verdict = gate_of().check(f"async function squint(bot) {{ {body} }}")
    assert (verdict.accepted, verdict.unchecked) == (True, ())
