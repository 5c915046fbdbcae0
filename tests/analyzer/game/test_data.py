import gzip
import json
import subprocess
from pathlib import Path

import pytest

from analyzer.errors import PsnError
from analyzer.game.data import VERSIONS, Drop, game_data

ROOT = Path(__file__).parents[3]


def test_the_extracts_are_what_the_script_writes(tmp_path):
    subprocess.run(["node", ROOT / "scripts/extract_game.js", tmp_path], check=True)
    written = {
        path.name.removesuffix(".json.gz"): gzip.decompress(path.read_bytes()).decode()
        for path in tmp_path.iterdir()
    }
    assert sorted(written) == sorted(VERSIONS)
    assert [v for v in VERSIONS if written[v] != game_data(v).json_text] == []


@pytest.mark.parametrize("version", VERSIONS)
def test_every_table_names_things_that_its_version_has(version):
    game = game_data(version)
    drops = [
        drop for table in (game.drops, game.mob_loot) for row in table.values() for drop in row
    ]
    named = {
        *game.smelting,
        *game.smelting.values(),
        *game.fuels,
        *game.foods,
        *(drop.item for drop in drops),
        *(name for row in game.recipes.values() for recipe in row for name in recipe.ingredients),
    }
    assert named <= game.items.keys()
    assert game.drops.keys() == game.blocks.keys()
    assert game.mob_loot.keys() <= game.mobs
    assert all(drop.min <= drop.max and 0 < drop.chance <= 1 for drop in drops)
    assert json.loads(game.json_text)["version"]["minecraftVersion"] == version


@pytest.mark.parametrize("version", VERSIONS)
def test_the_way_to_an_iron_pickaxe(version):
    game = game_data(version)
    assert game.blocks["oak_log"].tools == ()
    assert not game.recipes["crafting_table"][0].needs_table
    assert game.blocks["iron_ore"].tools[0] == "stone_pickaxe"
    assert game.drops["iron_ore"] == (Drop("raw_iron", 1, 1, 1),)
    assert game.smelting["raw_iron"] == "iron_ingot"
    assert game.fuels["coal"] == 8 * 200
    (recipe,) = game.recipes["iron_pickaxe"]
    assert recipe.ingredients == {"iron_ingot": 3, "stick": 2}
    assert recipe.needs_table


def test_where_things_come_from():
    game = game_data("1.19")
    assert game.blocks_dropping("lapis_lazuli") == ("lapis_ore", "deepslate_lapis_ore")
    assert game.drops["deepslate_lapis_ore"] == game.drops["lapis_ore"]
    assert game.blocks_dropping("iron_ore") == ()
    assert game.mobs_dropping("porkchop") == ("hoglin", "pig")
    assert game.smelted_from("glass") == ("sand", "red_sand")


def test_nether_wood_does_not_burn_and_arrows_do_not_live():
    game = game_data("1.19")
    assert "oak_planks" in game.fuels
    assert "crimson_planks" not in game.fuels
    assert {"zombie", "cod", "slime"} <= game.mobs
    assert game.mobs.isdisjoint({"arrow", "item", "player", "evoker_fangs"})


def test_versions_differ():
    old, new = game_data("1.19"), game_data("1.20.4")
    assert old.items["stick"].id != new.items["stick"].id
    assert "grass" in old.blocks.keys() - new.blocks.keys()
    assert new.drops["short_grass"] == old.drops["grass"]


def test_an_unknown_version_lists_the_known_ones():
    with pytest.raises(PsnError, match=r"'1\.7'.*1\.19\.4"):
        game_data("1.7")
