import json

import pytest
from click.testing import CliRunner

import psn_tools as psn
from psn_tools.cli.main import main
from tests.libraries import library_of

FURNACE = """async function makeFurnace(bot) {
  await placeItem(bot, "crafting_table", bot.entity.position.offset(1, 0, 0));
  await craftItem(bot, "furnace", 1);
}"""
IRON = 'async function digIron(bot, count = 1) { await mineBlock(bot, "iron_ore", count); }'
LOOK = """async function look(bot) {
  const find = (name, maxDistance) =>
    bot.findBlock({ matching: mcData.blocksByName[name].id, maxDistance })?.position;
  const cow = bot.nearestEntity(({ name }) => name === "cow");
  return {
    iron: String(find("iron_ore", 10)), log: Boolean(find("oak_log", 8)),
    coal: Boolean(find("coal_ore", 32)), cow: cow.position.distanceTo(bot.entity.position),
    biome: bot.blockAt(bot.entity.position).biome.name, time: bot.time.timeOfDay,
  };
}"""


def observation(inventory, **changes):
    status = {
        "health": 17,
        "food": 12,
        "oxygen": -1,
        "position": {"x": 40.3, "y": 110, "z": -77.5},
        "equipment": ["iron_helmet", None, None, None, None, None],
        "biome": "snowy_taiga",
        "entities": {"cow": 20.2},
        "timeOfDay": "noon",
    }
    seen = {"voxels": ["grass_block", "dirt", "iron_ore"], "nearbyChests": {}, "blockRecords": []}
    return {**seen, "status": status, "inventory": inventory, **changes}


def test_an_observation_is_filled_in_from_the_seed():
    library, seen = library_of(LOOK), observation({"stick": 2})
    events = [["onChat", observation({})], ["observe", seen]]

    first = psn.run(library, "look", world=events)
    other = psn.run(library, "look", world=psn.observed_world(seen, seed=1))

    assert (first.state.inventory, first.state.equipment) == ({"stick": 2}, {"head": "iron_helmet"})
    assert (first.state.position, first.state.vitals["food"]) == ((40.3, 110, -77.5), 12)
    assert len({first.result["iron"], other.result["iron"], "undefined"}) == 3
    assert first.result["cow"] == pytest.approx(20.2, abs=1.5)
    assert [first.result[key] for key in ("log", "coal", "biome", "time")] == [
        *(False, True, "taiga", 6000)
    ]


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ([], "a list that ends with"),
        (observation({"stick": -1}), "inventory.stick = -1"),
        (observation({}, nearbyChests={"here": "Unknown"}), "the key 'here'"),
        (observation({}, voxels=["netherrack", "lava"]), "not in the overworld"),
    ],
)
def test_a_bad_observation_is_refused(start, cause):
    with pytest.raises(psn.PsnError, match=cause):
        psn.observed_world(start)


@pytest.mark.parametrize(
    ("inventory", "goal", "rules", "reason"),
    [
        ({"stone_pickaxe": 1}, 2, [], None),
        ({"stone_pickaxe": 1}, 3, ["fails-from-here"], "it ends with 2 raw_iron, not 3"),
        ({"wooden_pickaxe": 1}, 1, ["fails-from-here"], "I need at least a stone_pickaxe"),
        ({"raw_iron": 5}, 1, ["fails-from-here"], "no more than it began with"),
    ],
)
def test_a_goal_must_be_reached(gate_of, inventory, goal, rules, reason):
    verdict = gate_of().check(IRON, world=observation(inventory), goal={"raw_iron": goal}, args=[2])

    assert (verdict.accepted, [finding.rule for finding in verdict.findings]) == (not rules, rules)
    assert verdict.rehearsal.succeeded == (0 if rules else verdict.rehearsal.tried)
    assert reason is None or reason in verdict.feedback


def test_a_table_that_the_host_hands_back_is_not_the_skills_doing(gate_of):
    seen = observation({}, voxels=["grass_block", "crafting_table"])
    verdict = gate_of().check(IRON, world=seen, goal={"crafting_table": 1})
    assert (verdict.accepted, verdict.rehearsal.succeeded) == (False, 0)


def test_bad_luck_is_fragile_and_its_first_failure_replays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    events = [["observe", observation({"crafting_table": 1, "cobblestone": 8})]]
    (tmp_path / "Mine 8 stone é").write_text(f"\ufeff{json.dumps(events)}\r\n", encoding="utf-8")
    (tmp_path / "skills.json").write_text("{}")
    words = ["gate", "skills.json", "-", "--world", "Mine 8 stone é", "--goal", "furnace=1"]

    result = CliRunner().invoke(main, [*words, "--apply", "--format", "json"], input=FURNACE)

    verdict = json.loads(result.stdout)
    rehearsal = verdict["rehearsal"]
    assert (result.exit_code, [f["rule"] for f in verdict["findings"]]) == (0, ["fragile"])
    assert 6 < rehearsal["succeeded"] < rehearsal["tried"] == 12
    world = json.dumps(rehearsal["first_failure"]["world"])
    replay = CliRunner().invoke(main, ["run", "skills.json", "makeFurnace", "--world", world])
    assert replay.exit_code == 1
    assert "needs a crafting table" in replay.stdout
