from dataclasses import replace

import pytest

from sandbox.search.coverage import missed_lines
from sandbox.search.crashes import crashes
from sandbox.search.explore import explore
from sandbox.search.shrink import shrink
from sandbox.world import Case, Fault, PlacedBlock, World
from tests.libraries import program_of

COUNT = "bot.inventory.count(mcData.itemsByName.{}.id)"


def search(sandbox, *snippets, worlds=400, seed=0, **options):
    program = program_of(*snippets, **options)
    return program, explore(sandbox, program, list(program.entries)[-1], seed, worlds)


@pytest.mark.parametrize(
    "condition",
    [
        f"{COUNT.format('flint')} === 37",
        f"{COUNT.format('flint')} === 5 && {COUNT.format('feather')} === 11",
        f"{COUNT.format('clay_ball')} > 200",
        "bot.inventory.items().filter((item) => item.name.endsWith('_wool')).length === 0",
        "bot.inventory.emptySlotCount() === 0",
        "bot.food === 7",
        "bot.health < 6",
        "!bot.time.isDay",
        "bot.heldItem?.name === 'shears'",
        "bot.findBlocks({matching: mcData.blocksByName.melon.id, count: 9}).length === 3",
        "bot.nearestEntity((entity) => entity.name === 'goat')",
        "bot.blockAt(bot.entity.position.offset(1, 0, 0)).name !== 'air'",
        "Math.random() < 0.1",
        "mode === 'careful'",
        "limit === 19",
        "options.quiet",
        "!bot.entity",
        "!mcData.itemsByName.flint",
        "typeof mineBlock !== 'function'",
    ],
)
def test_both_sides_of_a_condition_are_reached(sandbox, condition):
    parameters = ", ".join(
        parameter
        for parameter in ("bot", "mode = 'quick'", "limit = 3", "options = {}")
        if parameter == "bot" or parameter.split()[0] in condition
    )
    code = f"async function top({parameters}) {{ if ({condition}) bot.chat('yes') }}"
    assert search(sandbox, code)[1].coverage == 1


def test_failures_are_injected_to_reach_nested_handlers(sandbox):
    code = """
        async function top(bot) {
          try {
            await bot.lookAt(new Vec3(0, 0, 0));
          } catch (error) {
            if (error.message.includes("too dizzy")) return 1;
            try { await bot.waitForTicks(1) } catch { return 2 }
          }
        }"""
    assert search(sandbox, code)[1].coverage == 1


def test_code_that_cannot_run_is_reported_by_line(sandbox):
    code = f"""
        async function top(bot) {{
          if ({COUNT.format("flint")} < 0) {{
            bot.chat("in debt");
          }}
        }}"""
    _, found = search(sandbox, code)
    assert (found.coverage, missed_lines(found.sites, found.hits, "top")) == (2 / 3, (2,))


def test_a_function_that_a_later_one_replaces_does_not_count(sandbox):
    early = "function size() { if (bot.food) return 1 }\nasync function top(bot) { size() }"
    program = program_of(early, "function size() { return 2 }\nasync function other(bot) {}")
    assert explore(sandbox, program, "top").coverage == 1


def test_the_seed_decides_the_search(sandbox):
    code = f"async function top(bot) {{ if ({COUNT.format('flint')} === 37) bot.chat('yes') }}"
    first, other = ([o.case for o in search(sandbox, code, seed=s)[1].kept] for s in (1, 2))
    assert first != other


def test_a_crash_comes_with_the_smallest_world(sandbox):
    code = f"""
        async function top(bot) {{
          await mineBlock(bot, "melon", 1);
          if ({COUNT.format("flint")} >= 5) bot.inventory.findInventoryItem("arrow").count;
        }}"""
    program, found = search(sandbox, code)

    (crash,) = crashes(sandbox, program, found)

    assert (crash.error.name, crash.error.line) == ("TypeError", 3)
    assert crash.case == Case(World(inventory={"flint": 5}, terrain="flat"))


@pytest.mark.parametrize(
    "code",
    [
        "async function top(bot) { throw new TypeError('on purpose') }",
        "async function top(bot) { await craftItem(bot, 'piston', 1) }",
        "async function top(bot, name = 'stone') { return name.length }",
        "async function top(bot) { const e = bot.entity ? bot.entity : null; return e.position }",
        "async function top(bot) { try { bot.chat('hi') } catch (e) { null.x } }",
        "async function top(bot) { if (bot.nearestEntity()) return bot.nearestEntity().name }",
    ],
)
def test_what_is_not_the_skills_fault_is_no_crash(sandbox, code):
    assert crashes(sandbox, *search(sandbox, code)) == []


def test_shrinking_keeps_only_what_matters():
    world = World(
        inventory={"flint": 40, "dirt": 9, "sand": 3},
        nearby={"pig": 2},
        blocks=(PlacedBlock("chest", (1, 64, 1)), PlacedBlock("furnace", (2, 64, 1))),
        faults=(Fault("mineBlock"), Fault("craftItem")),
        position=(5, 70, 5),
        seed=9,
    )

    def still_shows(case):
        return case.world.inventory.get("flint", 0) >= 7 and Fault("craftItem") in case.world.faults

    smallest = replace(World(terrain="flat"), inventory={"flint": 7}, faults=(Fault("craftItem"),))
    assert shrink(Case(world, (8, "x")), still_shows) == Case(smallest)
