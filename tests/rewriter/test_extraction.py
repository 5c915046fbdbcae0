"""A common subskill: its parameters, results, comments and name."""

import cProfile
import pstats
from textwrap import dedent

import pytest

from analyzer.program import Program
from rewriter.skipping import skipped
from rewriter.survey import Survey
from tests.libraries import library_of
from tests.rewriter.oracle import numbering, rewrite
from tests.rewriter.snippets import dig, function, shared


def test_an_early_return_becomes_a_result_that_the_caller_checks():
    body = dig("sand", 2).replace("throw new Error", "return void bot.chat")
    body = body.replace("return void bot.chat", "bot.chat").replace(
        'near.");', 'near.");\n      return;'
    )
    new, code = shared(body, body, body)
    assert "    return false;\n" in code
    assert code.endswith("  return true;\n}")
    assert "  if (!(await mineSand(bot))) return;\n" in new["makeAxe"].code

    uses = ("bot.chat(block.name);", "bot.look(block);", "await bot.dig(block);")
    new, code = shared(*(f"{body}    bot.wake();\n    {use}" for use in uses), namer=numbering())
    assert "  const block = await part1(bot);\n  if (!block) return;\n" in new["buildHut"].code


def test_values_that_vary_together_are_one_parameter():
    body = """
        const have = bot.inventory.count(mcData.itemsByName.{0}_planks.id);
        if (have < {1}) {{
          await mineBlock(bot, "{0}_log", {1});
          await craftItem(bot, "{0}_planks", {1});
          bot.chat("Sawed {1} {0} logs.");
        }}
    """
    woods = {"oak": 2, "birch": 5, "acacia": 3, "jungle": 1, "spruce": 4}
    new, code = shared(*(body.format(*each) for each in woods.items()))
    assert "function ensurePlanks(bot, material, count) {" in code
    assert "await mineBlock(bot, `${material}_log`, count);" in code
    assert "bot.chat(`Sawed ${count} ${material} logs.`);" in code
    assert 'await ensurePlanks(bot, "birch", 5);' in new["cookStew"].code


def test_no_message_is_passed_in_or_computed():
    def skill(block):
        said = block.replace("_", " ").capitalize()
        body = dig(block, 2).replace(f"No {block}", f"No {said}")
        return function(f"dig{said.title().replace(' ', '')}", body)

    library = library_of(skill("red_sand"), skill("clay"), skill("coarse_dirt"))
    new, _ = rewrite(library, namer=numbering())
    assert all('throw new Error("No ' in new[name].code for name in library.skills)


def test_names_come_from_the_values_where_the_code_has_only_abbreviations():
    body = """
        await bot.equip(bot.inventory.items().find(i => i.name === "{1}"), "hand");
        const {0}s = Object.values(bot.entities).filter(e => e.name === "{0}");
        for (const {0} of {0}s) {{
          await bot.useOn({0});
        }}
    """
    diets = {"cow": "wheat", "pig": "carrot", "rabbit": "dandelion"}
    skills = (function(f"feed{mob.title()}", body.format(mob, food)) for mob, food in diets.items())
    code = rewrite(library_of(*skills))[1][0].added.code
    assert "function feedMob(bot, itemName, mobName) {" in code
    assert "for (const mob of mobs) {" in code


def test_a_number_is_passed_by_name_unless_it_counts_the_thing():
    body = """
        const ore = bot.findBlock({{ matching: mcData.blocksByName.{0}.id, maxDistance: {1} }});
        if (!ore || ore.position.y > bot.entity.position.y + 4) throw new Error("Too far.");
        await mineBlock(bot, "{0}", {2});
    """
    values = [("coal_ore", 8, 1), ("iron_ore", 16, 2), ("clay", 9, 3), ("sand", 4, 4)]
    new, code = shared(*(body.format(*each) for each in values))
    assert "(bot, blockName, count, { maxDistance }) {" in code
    assert '(bot, "clay", 3, { maxDistance: 9 });' in new["buildHut"].code


def test_a_constant_that_differs_becomes_the_parameter_even_from_further_up():
    middles = ("bot.respawn();", "await bot.sleep(bed);", "if (bot.food) bot.wake();")
    rest = dedent(dig("sand", "wanted"))
    new, code = shared(*(f"const wanted = {n};\n{m}{rest}" for n, m in enumerate(middles, 2)))
    assert "function mineSand(bot, count) {\n  const block" in code
    assert "  bot.respawn();\n  await mineSand(bot, 2);\n" in new["makeAxe"].code


def test_only_comments_that_are_true_of_all_move_with_the_code():
    def body(block, remark):
        return f"// Look before digging{dedent(dig(block, 2)).rstrip()} // {remark}"

    new, code = shared(body("sand", "for glass"), body("clay", "wet"), body("dirt", "wet"))
    assert "  // Look before digging\n  const block" in code
    assert "for glass" not in code
    assert new["makeAxe"].code.startswith("async function makeAxe(bot) {\n  // for glass\n  await ")


def test_a_remark_is_never_lost_and_narration_that_fits_one_copy_never_moves():
    plain = dig("sand", 2)
    remark = plain.replace("throw", "// No use in waiting\n      throw")
    new, code = shared(remark, remark, remark)
    assert "    // No use in waiting\n    throw" in code
    assert "//" not in new["cookStew"].code

    new, code = shared(plain, remark, plain)
    assert "waiting" not in code
    assert "  // No use in waiting\n  await " in new["cookStew"].code

    blocks = ("sand", "clay", "dirt")
    new, code = shared(
        *(dig(b, 2).replace("if (", f"// Check the {b} block\n    if (") for b in blocks)
    )
    assert "Check" not in code + new["cookStew"].code


def test_a_closing_message_that_needs_its_own_parameter_stays_with_the_caller():
    blocks = {"sand": "Sand", "clay": "Clay", "dirt": "Soil"}
    new, code = shared(
        *(f'{dig(b, 2)}    bot.chat("{word} is dug.");' for b, word in blocks.items())
    )
    assert "is dug" not in code
    assert '(bot, "dirt");\n  bot.chat("Soil is dug.");' in new["buildHut"].code


def test_a_reading_passes_only_one_that_cannot_throw():
    def body(other):
        return f"""
            const held = bot.inventory.count(mcData.itemsByName.sand.id);
            const other = {other};
            if (held < 3) {{
              await mineBlock(bot, "sand", 3 - held);
              await mineBlock(bot, "gravel", 3 - held);
            }}
            bot.chat(other);
        """

    others = ("bot.inventory.items()", "bot.nearestEntity()", "bot.entity.position")
    library = library_of(
        *(function(f"dig{n}", body(each), f"bot.a{n}();") for n, each in enumerate(others))
    )
    assert rewrite(library)[1] == []

    counts = (
        f"bot.inventory.count(mcData.itemsByName.{item}.id)" for item in ("coal", "dirt", "clay")
    )
    new, _ = rewrite(
        library_of(
            *(function(f"dig{n}", body(each), f"bot.a{n}();") for n, each in enumerate(counts))
        )
    )
    assert "const held" not in new["dig0"].code
    assert "await ensureSand(bot, 3);" in new["dig0"].code


def test_tabs_and_the_lines_of_a_template_survive():
    body = "if (bot.food) {{\n\t{}\n\tbot.chat(`a\n  b`);\n\t{}\n}}"
    body = body.format(
        "\n\t".join(dedent(dig("sand", 2)).strip().replace("  ", "\t").split("\n")), "{}"
    )
    skills = {
        name: f"async function {name}(bot) {{\n\t"
        + body.replace("{}", end).replace("\n\t", "\n\t\t")
        + "\n}"
        for name, end in (("digA", "bot.quit();"), ("digB", "return 1;"))
    }
    code = rewrite(library_of(**skills))[1][0].added.code
    assert "\n\tbot.chat(`a\n  b`);\n}" in code
    assert "\n\t\tthrow new Error" in code


def test_a_new_name_never_takes_one_that_a_caller_uses():
    plain = dedent(dig("sand", 2))
    bodies = plain, plain, "if (typeof mineSand === 'function') return;\n" + plain
    library = library_of(
        *(function(f"dig{n}", each, f"bot.a{n}();") for n, each in enumerate(bodies))
    )
    assert "mineSand" not in rewrite(library)[0]


def test_the_work_on_one_skill_of_like_lines_grows_with_its_length():
    """Calls of functions are counted, as time depends on the machine."""

    def calls(lines):
        body = "\n".join(f'await mineBlock(bot, "stone", {n + 1});' for n in range(lines))
        with cProfile.Profile() as profile:
            library, _ = rewrite(library_of(function("digAll", body)))
            skipped(Survey(Program(library)))
        return pstats.Stats(profile).total_calls

    calls(10)
    assert calls(200) < 2.2 * calls(100) < 2_000_000


@pytest.mark.parametrize(
    "run",
    [
        "try { await bot.waitForTicks(bot.entity.position.y + bot.food); } catch (error) {}",
        'await mineBlock(bot, "sand", 2);\nawait craftItem(bot, "stick");\nawait bot.fish();',
        "if (bot.inventory.count(mcData.itemsByName.bread.id) < 3) {\n"
        '  await mineBlock(bot, "sand", 2);\n}',
    ],
)
def test_what_is_not_one_job_is_left_alone_however_often_it_stands(run):
    library = library_of(*(function(f"skill{n}", run, f"bot.step{n}();") for n in range(12)))
    assert rewrite(library)[1] == []
