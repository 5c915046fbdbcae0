import pytest

from sandbox.jobs.judging import examine, judge

CHEST = "await craftItem(bot, 'chest');"
SMELT = "await smeltItem(bot, 'sand', 'coal', 16);"
PICKAXE = "const tool = bot.inventory.items().find((item) => item.name.endsWith('_pickaxe'));"
AXE = "await craftItem(bot, 'iron_axe');"
PLANKS = "await craftItem(bot, 'oak_planks', 2);"

FAILING = [
    ("craftChest", "await craftItem(bot, 'stick');", "delivers-nowhere", "It gains 4 stick"),
    ("killTwoCows", "await killMob(bot, 'cow');", "delivers-nowhere", "kills only 1"),
    ("act", "", "delivers-nowhere", "does nothing"),
    (
        "wearIronHelmet",
        "await bot.equip(bot.inventory.findInventoryItem('iron_helmet'), 'hand');",
        "delivers-nowhere",
        "equips none",
    ),
    (
        "craftChest",
        f"if (have('oak_planks') < 5) return; {CHEST}",
        "wrong-check",
        "accepts 5 oak_planks",
    ),
    (
        "mineIronOre",
        f"{PICKAXE} if (tool) await mineBlock(bot, 'iron_ore');",
        "wrong-check",
        "accepts a wooden_pickaxe",
    ),
    (
        "craftIronAxe",
        f"if (have('stick') < 2 && have('iron_ingot') < 3) return; {AXE}",
        "wrong-check",
        "at once",
    ),
    (
        "craftChest",
        f"if (have('oak_planks') >= 8) {PLANKS} {CHEST}",
        "wrong-check",
        "only when it has enough",
    ),
    (
        "craftChest",
        f"if (have('oak_planks') < 8) {{ {PLANKS} {CHEST} }}",
        "wrong-check",
        "holding enough",
    ),
    ("craftChest", f"if (have('chest')) {CHEST}", "wrong-check", "holds chest already"),
    (
        "smeltSand",
        f"if (!have('coal')) await mineBlock(bot, 'coal_ore'); {SMELT}",
        "wrong-check",
        "1 coal",
    ),
    (
        "craftIronAxe",
        f"await mineBlock(bot, 'iron_ore', 3); {AXE}",
        "wrong-step",
        "3 more iron_ingot",
    ),
    (
        "craftChest",
        f"if (!have('crafting_table')) await craftItem(bot, 'crafting_table'); {CHEST}",
        "wrong-step",
        "needs a crafting table",
    ),
]


@pytest.mark.parametrize(("name", "body", "kind", "said"), FAILING)
def test_a_failure_has_a_cause_and_a_replay(warm, program_with, name, body, kind, said):
    program = program_with(name, body)
    job = judge(warm, program, name)
    assert (job.verdict, job.cause.kind) == ("fails", kind)
    assert said in job.reason
    replay = warm.run(program, name, job.cause.case)
    assert not (job.promise and job.promise.is_kept_by(replay, job.cause.case.world))


@pytest.mark.parametrize(
    ("name", "body", "needs", "gift"),
    [
        (
            "craftChest",
            f"{CHEST} bot.chat('Done.');",
            {"hold 8 oak_planks", "be near 1 crafting_table"},
            "gain 1 chest",
        ),
        (
            "mineTwoGoldOres",
            "await mineBlock(bot, 'gold_ore', 2);",
            {"hold 1 iron_pickaxe", "be near 2 gold_ore"},
            "gain 2 raw_gold",
        ),
        (
            "storeSand",
            "await depositItemIntoChest(bot, new Vec3(900, 71, -40), { sand: 3 });",
            {"hold 1 sand", "be near 1 chest"},
            "store 1 sand",
        ),
        (
            "craftLantern",
            "if (have('iron_nugget') < 8) await craftItem(bot, 'iron_nugget');"
            "await craftItem(bot, 'lantern');",
            {"hold 1 iron_ingot", "hold 1 torch", "be near 1 crafting_table"},
            "gain 1 lantern",
        ),
    ],
)
def test_what_a_skill_expects_is_a_need(warm, program_with, name, body, needs, gift):
    program = program_with(name, body)
    job = examine(warm, program, name)
    assert (job.verdict, set(map(str, job.needs)), str(job.gives[0])) == ("works", needs, gift)
    assert job.promise.is_kept_by(warm.run(program, name, job.witness), job.witness.world)


def test_a_drop_that_does_not_come_is_no_fault(warm, program_with):
    body = "if (!have('flint')) await mineBlock(bot, 'gravel'); await craftItem(bot, 'arrow');"
    assert judge(warm, program_with("craftArrows", body), "craftArrows").verdict == "works"


@pytest.mark.parametrize(
    ("name", "body", "options", "said"),
    [
        ("countStacks", "return bot.inventory.items().length;", {}, "promises nothing"),
        (
            "buildHut",
            "await placeItem(bot, 'dirt', bot.entity.position.offset(2, 0, 0));",
            {},
            "when the job is done",
        ),
        ("craftChest", "if (bot.players.Alex) " + CHEST, {}, "another player"),
        ("craftChest", "await craftItem(bot, what);", {"parameters": "bot, what"}, "guessed"),
        ("craftChest", "await craftItem(bot, 'stick');", {"successes": 1}, "records a success"),
        ("craftChest", CHEST, {"description": "Craft 1 chest and ride a horse"}, "only a part"),
    ],
)
def test_unknown_has_a_reason(warm, program_with, name, body, options, said):
    job = judge(warm, program_with(name, body, **options), name)
    assert job.verdict == "unknown"
    assert said in job.reason
