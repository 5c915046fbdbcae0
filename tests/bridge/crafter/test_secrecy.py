"""Two games that differ only in what the player has not seen must look the same to a skill."""

from dataclasses import replace

import numpy as np
import pytest

from bridge.crafter import worlds
from bridge.crafter.episodes import Episode
from bridge.crafter.side import CrafterSide, saved_world
from bridge.crafter.sight import TILES
from bridge.crafter.steady import SteadyCrafter
from sandbox.world import World, world_to_json

SURVEY = """
    const known = [];
    for (let x = -1; x <= 64; x++) {
      for (let y = -1; y <= 64; y++) if (bot.blockAt({ x, y })) known.push(`${x},${y}`);
    }
"""


def game_with(hidden=None):
    """With `hidden`, all beyond the view is that, but for a cow, and chance goes otherwise."""
    game = SteadyCrafter()
    worlds.build(game, World(seed=3, absent=("cow", "zombie", "skeleton")))
    if hidden:
        view = game.terrain[28:37, 29:36].copy()
        game.terrain[:] = TILES.index(hidden)
        game.terrain[28:37, 29:36] = view
        game.spawn("cow", (50, 50))
        game.world.random.seed(99)
        game.player._hunger = 5
    return saved_world(game, Episode(1))


def test_nothing_hidden_is_handed_to_javascript_or_to_a_rehearsal():
    def handed_over(world):
        side = CrafterSide()
        return side.start(world_to_json(world)), side.call("noop"), side.keep()["situation"]

    plain, rich = game_with(), game_with("diamond")
    assert plain != rich
    assert handed_over(plain) == handed_over(rich)


def test_of_a_worlds_details_the_engine_gets_only_its_own():
    world = game_with("diamond")
    world = replace(world, details={**world.details, "callReturned": [1]})
    assert CrafterSide().start(world_to_json(world))["details"] == {"callReturned": [1]}


def test_a_skill_finds_nothing_beyond_the_view(play):
    body = f"""{SURVEY}
        const diamonds = bot.findBlocks({{ matching: "diamond", count: 99 }});
        const walks = await moveToward(bot, "diamond", {{ dig: true }});
        return [known.length, diamonds, bot.entities, walks, Math.random()];
    """
    result = play(body, game_with("diamond")).result
    assert result[:4] == [9 * 7, [], [], False]
    assert result == play(body, game_with()).result


def test_what_a_skill_knows_is_just_the_views_on_its_way(play):
    body = f"""
        const trail = [];
        await explore(bot, {{ maxSteps: 25, until: () => void trail.push(bot.position) }});
        trail.push(bot.position);
        {SURVEY}
        return [trail, known.join(" ")];
    """
    trail, known = play(body, game_with()).result
    offsets = [(dx - 4, dy - 3) for dx, dy in np.ndindex(9, 7)]
    seen = {f"{at['x'] + dx},{at['y'] + dy}" for at in trail for dx, dy in offsets}
    assert len(seen) > 3 * 9 * 7
    assert set(known.split()) == seen


@pytest.mark.parametrize(
    "name", ["globalThis.callPython", "bot.player", "bot.world", "bot.inventory.player"]
)
def test_the_line_to_the_game_is_out_of_reach(play, name):
    assert play(f"return typeof {name}", game_with()).result == "undefined"


def test_a_rehearsal_keeps_what_was_seen_and_guesses_the_rest(play):
    side = CrafterSide()
    side.start(world_to_json(game_with("diamond")))
    situation = replace(World(), **side.keep()["situation"])
    assert (
        play("return look(bot)", situation).result == play("return look(bot)", game_with()).result
    )
    rehearsed = SteadyCrafter()
    worlds.build(rehearsed, situation)
    assert rehearsed.world.count("diamond") < 20
