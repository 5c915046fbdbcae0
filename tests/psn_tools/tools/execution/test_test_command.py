import json
import os
import shlex
import subprocess
import sys

import psn_tools

SOUND = "if (bot.food < 9) throw new Error('hungry');\nawait mineBlock(bot, 'sand', 1)"
CARELESS = "const pig = bot.nearestEntity((e) => e.name === 'pig');\nbot.chat(pig.name)"


def report_of(result):
    return {skill["name"]: skill for skill in json.loads(result.stdout)["skills"]}


def test_a_sound_library_passes(psn, write):
    result = psn("test", write("s.json", sound=SOUND))

    assert result.exit_code == 0
    assert result.stdout.startswith("?    100%  sound\n")


def test_each_kind_of_trouble_is_reported(psn, write):
    library = write(
        "s.json",
        careless=CARELESS,
        hopeless="await craftItem(bot, 'no_such_item', 1)",
        trader="await bot.openVillager(null)",
        patient="for (let n = 0; n < 1000; n++) await bot.waitForTicks(1)",
        broken="let a; let a;",
    )
    result = psn("test", library, "--worlds", 60, "--format", "json")
    report = report_of(result)

    assert result.exit_code == 1
    assert [name for name in report if report[name]["crashes"]] == ["careless", "broken"]
    assert [name for name in report if report[name]["never_succeeds"]] == ["hopeless", "broken"]
    assert report["trader"]["unsupported"] == ["bot.openVillager"]


def test_the_command_that_comes_with_a_crash_replays_it(psn, write):
    library = write("my skills.json", careless=CARELESS)
    (crash,) = report_of(psn("test", library, "--format", "json"))["careless"]["crashes"]

    replayed = json.loads(psn(*shlex.split(crash["replay"])[1:], "--format", "json").stdout)

    assert crash["world"] == {"format": 1, "terrain": "flat"}
    assert replayed["error"] == {key: crash[key] for key in replayed["error"]}
    assert (crash["name"], crash["line"]) == ("TypeError", 3)


def test_a_skill_whose_function_is_declared_again_is_pointed_out(psn, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/greet.js").write_text("async function greet(bot) { bot.chat('hello') }")
    (tmp_path / "lib/wave.js").write_text("function greet() {}\nasync function wave(bot) {}")

    assert "never runs: wave declares" in psn("test", "lib", "--skill", "greet").stdout


SCRIPT = """
import sys
import psn_tools as psn
old, new = map(psn.load, sys.argv[1:])
print(psn.test(old, worlds=100, seed=7), psn.compare(old, new, seed=7))
print(psn.run(old, "roam", world=psn.World(seed=7)))
"""
ROAM = """
    const ways = [new Vec3(1, 0, 0), new Vec3(0, 0, 1), new Vec3(-1, 0, 0)];
    const look = () => bot.nearestEntity((e) => e.name === "sheep");
    const sheep = await exploreUntil(bot, ways[Math.floor(Math.random() * 3)], 20, look);
    await killMob(bot, sheep.name);
    if (bot.inventory.count(mcData.itemsByName.mutton.id) > {}) return [Date.now(), `${{look}}`];
"""


def test_one_seed_gives_the_same_results_in_every_process(write, tmp_path):
    old, new = (write(f"{n}.json", roam=ROAM.format(n), sound=SOUND) for n in (4, 5))

    def output(hash_seed):
        command = [sys.executable, "-c", SCRIPT, tmp_path / old, tmp_path / new]
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout

    first = output("1")
    assert "Crash(" in first
    assert "Counterexample(" in first
    assert output("2") == first


def test_the_pickaxe_that_the_papers_run_could_never_craft(corpus):
    library = psn_tools.load(corpus / "psn-gpt5mini.json")
    wooden, stone = psn_tools.test(
        library, skills=["craftWoodenPickaxe", "craftStonePickaxe"], worlds=200
    )

    assert wooden.never_succeeds
    assert stone.never_succeeds is None
