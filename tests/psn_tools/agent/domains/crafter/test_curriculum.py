import numpy as np
import pytest

from analyzer.hosts.crafter import ACHIEVEMENTS, VITALS
from bridge.crafter.sight import TILES
from bridge.crafter.snapshots import pack
from psn_tools.agent.concepts.tasks import Progress
from psn_tools.agent.domains.crafter.curriculum import TASKS, CrafterCurriculum
from sandbox.runs import State
from sandbox.world import World

UP_TO_IRON = list(TASKS)[: list(TASKS).index("collect_iron")]


def chosen(done=(), seen="grass", time=0, daylight=1.0, progress=None, nearby=(), **vitals):
    tiles = np.full((64, 64), TILES.index(seen), np.uint8)
    world = World(details={"seen": pack(tiles.tobytes()), "time": time, "daylight": daylight})
    state = State(
        vitals=dict.fromkeys(VITALS, 9) | vitals,
        achievements=dict.fromkeys(done, 1),
        nearby=dict.fromkeys(nearby, 1),
    )
    task = CrafterCurriculum(lambda: world).next_task(state, progress or Progress())
    return task.goal[0].names[0]


def test_it_goes_through_all_the_achievements():
    done = []
    while len(done) < len(ACHIEVEMENTS):
        done.append(chosen(done))
    assert sorted(done) == sorted(ACHIEVEMENTS)
    assert chosen(done) == "wake_up"


@pytest.mark.parametrize(
    ("situation", "expected"),
    [
        ({}, "collect_wood"),
        ({"drink": 3}, "collect_drink"),
        ({"food": 2, "drink": 3}, "eat_cow"),
        ({"energy": 1}, "wake_up"),
        ({"health": 3}, "wake_up"),
        ({"health": 3, "food": 1}, "eat_cow"),
        ({"daylight": 0.2, "drink": 3}, "wake_up"),
        ({"daylight": 0.2, "drink": 0, "health": 5}, "collect_drink"),
        ({"time": 420, "food": 5}, "eat_cow"),
        ({"time": 20, "food": 5}, "collect_wood"),
    ],
)
def test_survival_comes_first(situation, expected):
    assert chosen(**situation) == expected


def test_what_is_at_hand_comes_before_a_search():
    done = [*UP_TO_IRON, "place_furnace", "collect_drink"]
    assert chosen(done, nearby=["zombie"]) == "defeat_zombie"
    assert chosen(done, nearby=["zombie"], seen="iron") == "collect_iron"
    assert chosen(done, nearby=["zombie"], health=5) == "collect_iron"


def test_a_task_that_has_just_failed_gives_way():
    progress = Progress()
    progress.note(TASKS["collect_wood"], success=False)
    assert chosen(progress=progress) == "place_table"
