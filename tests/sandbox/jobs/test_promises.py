import pytest

from sandbox.jobs.code import SkillCode
from sandbox.jobs.promises import read_promise
from sandbox.minecraft import MINECRAFT

ACTS = "await mineBlock(bot, bot.username);"
LOOKS = "return bot.inventory.items().length;"


@pytest.fixture
def promise_of(program_with):
    def promise_of(name, description="", body=ACTS, **options):
        promise = read_promise(
            SkillCode(MINECRAFT, program_with(name, body, description, **options), name)
        )
        return promise and f"{promise.source}: {promise}"

    return promise_of


@pytest.mark.parametrize(
    ("name", "meaning"),
    [
        ("craftTwentyFiveTorches", "gain 25 torch"),
        ("mine3GoldOresV2", "gain 3 raw_gold"),
        ("cookRawBeef", "gain 1 cooked_beef"),
        ("craftGoldHelmetAndBoots", "gain 1 golden_helmet and gain 1 golden_boots"),
        ("mineAndSmeltCopper", "gain 1 copper_ingot"),
        ("killTwoWolvesSafely", "kill 2 wolf"),
        ("plantSpruceTree", "place 1 spruce_sapling"),
        ("eatSteakIfHungry", "eat 1 cooked_beef"),
        ("fillBucketWithLava", "gain 1 lava_bucket"),
        ("goToNearestAnvil", "reach 1 anvil"),
    ],
)
def test_a_name_says_what_and_how_many(promise_of, name, meaning):
    assert promise_of(name) == f"name: {meaning}"


@pytest.mark.parametrize(
    ("task", "meaning"),
    [
        ("Put a stack of dirt into the chest", "store 64 dirt"),
        ("Build a 3x4 platform.", "place 12 of any kind"),
        ("Lay a 2 by 3 floor of planks", "place 6 of any kind"),
        ("Build a wall five blocks long and two blocks high", "place 10 of any kind"),
        ("Craft a shield and equip it", "equip 1 shield"),
        ("Mine coal ore until holding 7 coal", "gain 7 coal"),
        ("Craft a bow, and kill a spider if string is short", "gain 1 bow"),
        ("Walk 12 blocks west", "move 12 blocks west"),
    ],
)
def test_a_task_comes_before_the_name(promise_of, task, meaning):
    assert promise_of("craftLadder", task) == f"task: {meaning}"


def test_a_vague_name_leaves_it_to_the_description_and_then_to_what_is_announced(promise_of):
    told = "async function act(bot) {\n  // The function smelts 3 sand.\n}"
    says = f"{ACTS} bot.chat('Two bowls crafted.'); bot.chat('Could not craft a bed.');"
    assert promise_of("act", told, says) == "description: gain 3 glass"
    assert promise_of("act", "", says) == "announcement: gain 2 bowl"


def test_a_number_comes_from_the_argument_or_from_what_is_announced(promise_of):
    assert promise_of("mineSand", parameters="bot, count = 5") == "name: gain 5 sand"
    assert promise_of("mineSand", body="bot.chat('Mined 6 sand.');") == "name: gain 6 sand"


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("getPickaxe", LOOKS),
        ("countLogs", LOOKS),
        ("harvestPlants", ACTS),
        ("craftEmeraldSword", ACTS),
        ("makeRoom", ACTS),
    ],
)
def test_a_helper_that_looks_and_an_unclear_name_promise_nothing(promise_of, name, body):
    assert promise_of(name, body=body) is None


def test_what_an_unclear_last_step_may_use_up_is_not_promised(promise_of):
    assert promise_of("craftSticksAndPlaceGizmo") is None
