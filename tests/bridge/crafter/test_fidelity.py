"""The game that skills play is the `crafter` package's own."""

import json
import math
from contextlib import closing

import crafter
import pytest

from analyzer.hosts import crafter as host
from bridge.crafter import backdrops, rules
from bridge.crafter.environment import CrafterEnvironment
from bridge.crafter.episodes import Episode, action_numbers, score
from bridge.crafter.sight import VIEW
from bridge.crafter.snapshots import snapshot, unpack
from bridge.crafter.steady import SteadyCrafter
from tests.libraries import program_of

SEED = 7
ROAM = program_of(
    """
    async function roam(bot) {
      await explore(bot, { dig: true, maxSteps: 15 + Math.floor(Math.random() * 10) });
    }
    """,
    host="crafter",
)


def test_the_hosts_names_are_the_packages():
    constants = crafter.constants
    assert sorted(host.ACHIEVEMENTS) == sorted(constants.achievements)
    assert list(host.BLOCKS[:-2]) == constants.materials
    assert [*host.VITALS, *host.RESOURCES, *host.TOOLS] == list(constants.items)
    assert (list(host.TOOLS), list(host.PLACEABLE)) == (list(constants.make), list(constants.place))
    assert tuple(crafter.Env()._local_view._grid) == VIEW


def test_the_day_is_as_long_as_we_say():
    def daylight(time):
        game.clear((0, 0), time, 0)
        return game.world.daylight

    game = SteadyCrafter()
    assert min(range(rules.DAY), key=daylight) == rules.MIDNIGHT
    assert daylight(rules.DAY + 100) == pytest.approx(daylight(100))


def test_a_stored_backdrop_is_what_crafter_makes():
    assert unpack(backdrops.FILE.read_text().split()[1]) == unpack(backdrops.generate(1))


def test_an_episode_played_in_pieces_is_the_one_that_its_actions_give_in_one_go():
    """The pieces run in another process, from snapshots, and one of them is played twice."""
    with closing(CrafterEnvironment(SEED)) as environment:
        first = environment.save()["world"]["details"]["saved"]
        environment.run(ROAM, "roam")
        saved = json.loads(json.dumps(environment.save()))
        once = environment.run(ROAM, "roam")
        environment.restore(saved)
        assert environment.run(ROAM, "roam") == once
        environment.pass_time(5)
        while not environment.episode.is_over:
            environment.run(ROAM, "roam")
        episode, last = environment.episode, environment.save()["world"]["details"]["saved"]

    untouched = crafter.Env(seed=SEED)
    untouched.reset()
    assert untouched._world._mat_map.tobytes() == unpack(first["terrain"])

    game = SteadyCrafter()
    game.generate(SEED, 1)
    steps = [game.step(action) for action in action_numbers(episode.actions)]
    assert len(steps) > 100
    assert [done for _, _, done, _ in steps] == [False] * (len(steps) - 1) + [True]
    assert sum(reward for _, reward, _, _ in steps) == pytest.approx(episode.reward)
    assert json.loads(json.dumps(snapshot(game))) == last


def test_the_score_is_the_official_one():
    everything = Episode(1, unlocked=host.ACHIEVEMENTS)
    assert score([everything]) == pytest.approx(100)
    assert score([Episode(1)]) == score([]) == 0
    half = score([Episode(1, unlocked=("wake_up",)), Episode(2)])
    assert half == pytest.approx(math.exp(math.log(51) / 22) - 1)
