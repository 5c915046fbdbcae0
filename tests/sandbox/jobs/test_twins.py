"""Each kind of fault, as a sound skill and the one change that breaks it."""

import pytest

from sandbox.jobs.judging import judge

HOLD = "await bot.equip(bot.inventory.findInventoryItem('{}'), 'hand');"
VISIT = """const mob = bot.nearestEntity((each) => each.name === '{}');
const {{ x, y, z }} = mob.position; await bot.pathfinder.goto(new GoalNear(x, y, z, 2));"""
CLICK = "await bot.activateEntity(mob);"

TWINS = [
    (
        "craftSticks(bot, count)",
        "",
        "await craftItem(bot, 'stick', Math.ceil(count / 4));",
        ("/ 4", "/ 8", "asked for 12"),
    ),
    (
        "eatBread(bot)",
        "",
        f"if (bot.food > 12) return; {HOLD.format('bread')} await bot.consume();",
        ("> 12", "< 12", "only when well fed"),
    ),
    (
        "craftShield(bot)",
        "",
        "if (have('shield')) return; await craftItem(bot, 'shield');",
        ("if (", "if (!", "holds shield already"),
    ),
    (
        "smeltGold(bot)",
        "",
        "await mineBlock(bot, 'gold_ore'); await smeltItem(bot, 'raw_gold', 'coal');",
        ("raw_gold", "gold_ore", "no gold_ore to smelt"),
    ),
    (
        "craftLantern(bot)",
        "",
        "if (!have('iron_ingot')) return; await craftItem(bot, 'iron_nugget');"
        "await craftItem(bot, 'lantern');",
        ("await craftItem(bot, 'iron_nugget');", "", "checks for iron_ingot"),
    ),
    (
        "walkTo(bot, x, y, z)",
        "",
        "await bot.pathfinder.goto(new GoalNear(x, y, z, 1));",
        ("(x, y, z,", "(z, y, x,", "ends at x = -1"),
    ),
    (
        "fleeFromZombie(bot)",
        "",
        "const here = bot.entity.position, foe = bot.nearestEntity((e) => e.name === 'zombie');"
        "if (!foe) return; const to = here.plus(here.minus(foe.position).scaled(4));"
        "await bot.pathfinder.goto(new GoalNearXZ(to.x, to.z, 1));",
        ("here.plus", "here.minus", "flees from none"),
    ),
    (
        "placeTorchAt(bot, wall)",
        "",
        HOLD.format("torch") + "await bot.placeBlock(wall, new Vec3(1, 0, 0));",
        ("await bot.placeBlock(wall, new Vec3(1, 0, 0));", "", "places none"),
    ),
    (
        "drinkMilk(bot)",
        "",
        HOLD.format("milk_bucket") + "await bot.consume();",
        ("await bot.consume();", "", "eats none"),
    ),
    (
        "tameWolf(bot)",
        "",
        VISIT.format("wolf") + HOLD.format("bone") + CLICK,
        ("bone", "stick", "feeds none"),
    ),
    (
        "craftTorch(bot)",
        "Crafts torches, mining coal if there is none.",
        "if (have('coal') === 0) await mineBlock(bot, 'coal_ore'); await craftItem(bot, 'torch');",
        ("=== 0", "=== null", "never gets to mineBlock"),
    ),
    (
        "craftBook(bot)",
        "",
        "if (!have('leather')) await killMob(bot, 'cow'); await craftItem(bot, 'book');",
        ("'cow'", "'pig'", "brings no leather"),
    ),
    (
        "makeGlass(bot)",
        "Digs sand and smelts it.",
        "await mineBlock(bot, 'sand'); await smeltItem(bot, 'sand', 'coal');",
        ("mineBlock(bot, 'sand'", "mineBlock(bot, 'gravel'", "brings no sand"),
    ),
    ("huntForBones(bot)", "", "await killMob(bot, 'skeleton');", ("skeleton", "pig", "gains none")),
    ("getSixFlint(bot)", "", "await mineBlock(bot, 'gravel', 60);", ("60", "6", "gain 6 flint")),
    (
        "storeSand(bot, chestPos)",
        "",
        "await depositItemIntoChest(bot, chestPos, { sand: 3 });",
        ("depositItemIntoChest", "getItemFromChest", "stores none"),
    ),
    (
        "buildTower(bot, base)",
        "Builds a tower of 3 dirt on the given block.",
        "for (let up = 1; up <= 3; up++) await placeItem(bot, 'dirt', base.offset(0, up, 0));",
        ("<=", "<", "only 2"),
    ),
    (
        "killMobs(bot, mobName, count)",
        "",
        "for (let n = 0; n < count; n++) await killMob(bot, mobName);",
        ("bot, mobName", "bot, 'pig'", 'given "sheep"'),
    ),
    (
        "ensureTenSand(bot)",
        "",
        "if (have('sand') < 10) await mineBlock(bot, 'sand', 10);",
        ("< 10", "< 1", "starting with 1 sand"),
    ),
    (
        "equipBestAxe(bot)",
        "",
        "const axe = ['iron_axe', 'stone_axe'].find((name) => have(name));"
        "if (axe) await bot.equip(bot.inventory.findInventoryItem(axe), 'hand');",
        (".find(", ".findLast(", "stone_axe too"),
    ),
    (
        "equipTorch(bot)",
        "Equips a torch in the off hand.",
        "await bot.equip(bot.inventory.findInventoryItem('torch'), 'off-hand');",
        ("off-hand", "hand", "off hand"),
    ),
    (
        "dropSand(bot)",
        "",
        "for (const it of bot.inventory.items()) if (it.name === 'sand') await bot.tossStack(it);",
        ("===", "!==", "discards none"),
    ),
    (
        "sleepAtNight(bot)",
        "",
        "if (bot.time.isDay) return; const bed = bot.findBlock({ matching: (b) => bot.isABed(b) });"
        "const at = bed.position; await bot.pathfinder.goto(new GoalNear(at.x, at.y, at.z, 1));"
        "await bot.sleep(bed);",
        ("bot.time", "!bot.time", "sleeps in none"),
    ),
    (
        "feedSheep(bot)",
        "",
        VISIT.format("sheep") + HOLD.format("wheat") + CLICK,
        ("wheat", "carrot", "feeds none"),
    ),
    (
        "shearSheep(bot)",
        "",
        VISIT.format("sheep") + HOLD.format("shears") + CLICK,
        ("'shears'", "'stick'", "gains none"),
    ),
]


@pytest.fixture
def job_of(warm, program_with):
    def job_of(signature, description, body):
        name, parameters = signature.removesuffix(")").split("(")
        return judge(warm, program_with(name, body, description, parameters), name)

    return job_of


@pytest.mark.parametrize(("signature", "told", "body", "slip"), TWINS, ids=[t[0] for t in TWINS])
def test_only_the_broken_twin_fails(job_of, signature, told, body, slip):
    right, wrong, said = slip
    assert job_of(signature, told, body).verdict != "fails"
    job = job_of(signature, told, body.replace(right, wrong))
    assert job.verdict == "fails"
    assert said in job.reason


@pytest.mark.parametrize(
    ("signature", "told", "body"),
    [
        (
            "act(bot, chest)",
            "Stores everything except axes.",
            "await depositItemIntoChest(bot, chest, { dirt: 64 });",
        ),
        ("sleepBriefly(bot)", "Sleeps for a second.", "await bot.waitForTicks(20);"),
        (
            "topUpFood(bot)",
            "",
            f"if (bot.food < 20) {{ {HOLD.format('bread')} await bot.consume(); }}",
        ),
        ("walkTo(bot, x, z)", "", "bot.pathfinder.setGoal(new GoalXZ(x, z));"),
        ("fleeFromZombie(bot)", "", "await bot.pathfinder.goto(new GoalXZ(20, 9));"),
        ("killZombieForIron(bot)", "", "await killMob(bot, 'zombie');"),
        ("killSpiderForBow(bot)", "", "await killMob(bot, 'spider');"),
        ("mineLogs(bot, type, count)", "", "await mineBlock(bot, `${type}_log`, count);"),
        ("act(bot)", "Kills a cow, pig or sheep.", "await killMob(bot, 'pig');"),
        (
            "act(bot)",
            "Craft a bowl, chopping logs for the planks.",
            "await craftItem(bot, 'bowl');",
        ),
        (
            "ensureTorches(bot)",
            "",
            "if (have('torch')) return; await craftItem(bot, 'torch'); bot.chat('Made 4 torches');",
        ),
        (
            "mineAndDiscardSand(bot)",
            "",
            "await mineBlock(bot, 'sand'); await bot.toss(mcData.itemsByName.sand.id, null, 1);",
        ),
    ],
)
def test_words_that_only_look_like_another_promise_fail_nothing(job_of, signature, told, body):
    job = job_of(signature, told, body)
    assert job.verdict != "fails", job.reason
