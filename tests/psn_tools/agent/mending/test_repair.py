import json
import re

import pytest
from click.testing import CliRunner

import psn_tools as psn
from psn_tools.cli.main import main
from tests.psn_tools.agent.models.scripted import http_error

one_provider = pytest.mark.parametrize("script", ["openai"], indirect=True)

MINE = 'await mineBlock(bot, "sandy", 2);'
SAND = f"async function mineTwoSand(bot) {{\n  {MINE}\n}}"
BEACH = """async function visitBeach(bot) {
  await mineTwoSand(bot);
  await mineBlock(bot, "gravelly", 1);
}"""
CLAY = """async function mineClay(bot) {
  const block = bot.findBlock({ matching: mcData.blocksByName.clay.id, maxDistance: 32 });
  await mineBlock(bot, block.name, 1);
}"""
TORCHES = """async function craftEightTorches(bot) {
  await craftItem(bot, "torch", 1);
}"""


def name_of(code):
    return re.search(r"function (\w+)", code)[1]


def patch(skill, old, new):
    return {"cause": "a slip", "edits": [{"skill": skill, "old": old, "new": new}]}


GOOD = patch("mineTwoSand", '"sandy"', '"sand"')


def repair(script, *codes, **options):
    library = psn.Library.of(psn.Skill(name_of(code), code) for code in codes)
    return psn.repair(library, script.model, service=script.service, worlds=24, **options)


@pytest.fixture
def command(script, tmp_path):
    def run(*flags):
        model = ["--model", script.model, "--base-url", script.url, "--worlds", "24"]
        return CliRunner().invoke(main, ["repair", str(run.file), *model, *map(str, flags)])

    run.file = tmp_path / "my skills.json"
    skills = {name_of(code): {"code": code, "description": ""} for code in (BEACH, SAND)}
    run.file.write_text(json.dumps(skills))
    return run


def test_a_dry_run_mends_leaves_first_and_apply_repeats_it_for_free(script, command, tmp_path):
    script.on("mend", GOOD, patch("visitBeach", "gravelly", "gravel"))
    before, replies = command.file.read_bytes(), tmp_path / "replies.json"
    dry = command("--replies", replies, "--format", "json")
    report = json.loads(dry.stdout)
    assert dry.exit_code == 0
    assert [(each["skill"], each["status"]) for each in report["repairs"]] == [
        ("mineTwoSand", "mended"),
        ("visitBeach", "mended"),
    ]
    assert '+  await mineBlock(bot, "sand", 2);' in report["repairs"][0]["diff"]
    assert "now works" in report["repairs"][0]["evidence"][0]
    assert report["usage"]["calls"] == 2
    assert command.file.read_bytes() == before

    applied = command("--replies", replies, "--apply")
    assert "2 mended. 0 requests" in applied.stdout
    assert len(script.bodies) == 2
    assert psn.lint(psn.load(command.file)) == []
    CliRunner().invoke(main, ["undo", str(command.file)])
    assert command.file.read_bytes() == before


@one_provider
@pytest.mark.parametrize(
    ("new", "objection"),
    [
        (f"{MINE} // psn-ignore: unknown-name", "psn-ignore"),
        ('try { await mineBlock(bot, "sand", 2); } catch (error) {}', "swallows"),
        ('await mineBlock(bot, "sand", 2).catch(() => null);', "swallows"),
        ("await bot.waitForTicks(1);", "deletes work (mineBlock)"),
        ('await mineBlock(bot, "sandier", 2);', "sandier"),
        (f"{MINE} bot.chat('Done');", "still wrong"),
        (MINE, "change nothing"),
    ],
)
def test_a_shortcut_is_refused_and_the_model_is_told_why(script, new, objection):
    script.on("mend", patch("mineTwoSand", MINE, new), GOOD)
    plan = repair(script, SAND)
    assert objection in script.prompts["mend"][1].partition("was refused")[2].partition("}]")[2]
    assert plan.library["mineTwoSand"].code == SAND.replace("sandy", "sand")


@one_provider
def test_work_that_is_switched_off_is_refused(script):
    code = BEACH.replace("mineTwoSand(bot)", 'killMob(bot, "pig")').replace("visitBeach", "chores")
    off = 'if (bot.username === String(bot.health)) await killMob(bot, "pig");'
    edits = patch("chores", "gravelly", "gravel")
    edits["edits"] += patch("chores", 'await killMob(bot, "pig");', off)["edits"]
    script.on("mend", edits)
    (result,) = repair(script, code, attempts=1).repairs
    assert (result.status, result.diff) == ("unmended", "")
    assert "killMob in no world" in result.reason


@one_provider
def test_a_crash_may_become_an_error_but_not_a_quiet_return(script):
    guards = ("return;", 'throw new Error("no clay in sight");')
    script.on("mend", *(patch("mineClay", "await", f"if (!block) {g}\n  await") for g in guards))
    (result,) = repair(script, CLAY).repairs
    assert "as if all were well" in script.prompts["mend"][1]
    assert result.status == "mended"
    assert "crash" in {defect.rule for defect in result.mended}


@one_provider
def test_a_job_that_only_test_finds_failing_must_be_done(script):
    script.on("mend", *(patch("craftEightTorches", ", 1)", new) for new in (", 2 - 1)", ", 2)")))
    (result,) = repair(script, TORCHES).repairs
    assert "gains only 4" in script.prompts["mend"][0]
    assert (result.status, result.usage.calls) == ("mended", 2)


@one_provider
def test_a_patch_of_a_callee_must_keep_what_that_one_did(script):
    dirt = 'async function mineDirt(bot) {\n  await mineBlock(bot, "dirt", 2);\n}'
    caller = "async function mineTwoSand(bot) {\n  await mineDirt(bot);\n}"
    script.on("mend", patch("mineDirt", '"dirt"', '"sand"'))
    plan = repair(script, dirt, caller, attempts=1)
    assert dirt in script.prompts["mend"][0]
    assert plan.library["mineDirt"].code == dirt
    assert "mineDirt" in plan.repairs[0].reason


@one_provider
def test_a_crash_shows_the_callees_that_ran_before_its_line(script):
    finder = """function nearestClay(bot) {
  return bot.findBlock({ matching: mcData.blocksByName.clay.id });
}"""
    digger = re.sub(r"bot.findBlock.*", "nearestClay(bot);", CLAY)
    script.on("mend", {"cause": "unclear", "edits": []})
    repair(script, finder, digger)
    assert f"it needs: nearestClay\n\n```js\n{finder}" in script.prompts["mend"][0]


@one_provider
def test_a_second_try_shows_the_caller_that_broke_beside_a_long_callee(script):
    dig = "async function dig(bot, name) {\n  await mineBlock(bot, name, 2);\n}"
    dig += "\n// What it digs is up to the caller." * 420
    chores = 'async function chores(bot) {\n  await dig(bot, "dirt", bot.chat("Go"));\n}'
    caller = "async function mineTwoDirt(bot) {\n  await chores(bot);\n}"
    edits = patch("chores", '"dirt", bot.chat("Go"));', '"sand");' + " // Any will do." * 800)
    script.on("mend", edits, edits)
    repair(script, dig, chores, caller, skills=["chores"])
    first, second = script.prompts["mend"]
    assert (dig in first, caller in first) == (True, False)
    assert (dig in second, caller in second) == (True, True)


@one_provider
def test_a_lost_success_is_told_with_what_the_skill_now_says(script):
    guard = 'if (bot.inventory.count(mcData.itemsByName.sand.id) > 1) return bot.chat("Enough.");'
    code = SAND.replace(MINE, f'{MINE.replace("sandy", "sand")}\n  await killMob(bot, "piggy");')
    code = code.replace(
        "await mineBlock", "bot.inventory.count(mcData.itemsByName.sand.id);\n  await mineBlock"
    )
    edits = patch("mineTwoSand", "piggy", "pig")
    edits["edits"] += patch("mineTwoSand", "await mineBlock", f"{guard}\n  await mineBlock")[
        "edits"
    ]
    script.on("mend", edits)
    (result,) = repair(script, code, attempts=1).repairs
    assert "now returns without that. It last says: Enough." in result.reason


@one_provider
def test_edits_that_do_not_fit_are_sent_back_and_white_space_is_forgiven(script):
    misfits = [("other", "sandy"), ("mineTwoSand", "sandy!"), ("mineTwoSand", "bot")]
    loose = patch("mineTwoSand", 'bot,\n "sandy"', 'bot, "sand"')
    script.on("mend", *(patch(*each, "x") for each in misfits), loose)
    assert repair(script, SAND).passed
    told = zip(
        ("must be mineTwoSand", "is not in", "2 times"), script.prompts["mend"][1:], strict=True
    )
    assert all(words in prompt for words, prompt in told)


@one_provider
def test_a_model_that_repeats_itself_is_not_asked_on(script):
    script.on("mend", lambda _: patch("mineTwoSand", "absent", "x"))
    plan = repair(script, SAND)
    assert (plan.passed, plan.stopped, len(script.bodies)) == (False, "", 2)


@one_provider
def test_what_lint_can_fix_costs_no_request(script):
    plan = repair(script, SAND.replace('await mineBlock(bot, "sandy"', 'mineBlock(bot, "sand"'))
    assert ([each.status for each in plan.repairs], script.bodies) == (["mended"], [])


@one_provider
def test_the_budget_stops_it_and_out_gets_what_was_mended(script, command, tmp_path):
    script.on("mend", GOOD)
    result = command("--budget", 100, "--out", tmp_path / "new.json")
    assert (result.exit_code, len(script.bodies)) == (1, 1)
    assert "budget is spent" in result.stderr
    assert "untried visitBeach" in result.stdout
    assert {each.skill for each in psn.lint(psn.load(tmp_path / "new.json"))} == {"visitBeach"}


@one_provider
@pytest.mark.parametrize(
    ("reply", "cause"),
    [(http_error(401), "401"), ("", "is empty"), (("{", "cut short"), "--max-tokens")],
)
def test_a_fault_of_the_service_stops_it_with_status_1(script, command, reply, cause):
    script.on("mend", lambda _: reply)
    result = command()
    assert result.exit_code == 1
    assert cause in result.stderr.partition("Stopped")[2]
    assert len(script.bodies) <= 4


@one_provider
def test_replies_never_overwrites_another_file(script, command):
    result = command("--replies", command.file)
    assert (result.exit_code, script.bodies) == (2, [])
    assert "not a file that" in result.stderr
