"""That what a new function and its callers say is true, and that no explanation is lost."""

from dataclasses import replace

from analyzer.library import ChangeSet
from tests.libraries import library_of
from tests.rewriter.oracle import rewrite
from tests.rewriter.snippets import dig, function, shared

SEARCH = """await exploreUntil(bot, new Vec3(1, 0, 1), 60, () => {{
  const found = bot.findBlock({{ matching: mcData.blocksByName.{}.id, maxDistance: 32 }});
  return found;
}});"""


def supply(item, count, note=""):
    return f"""
        const wanted = {count};{note}
        const owned = bot.inventory.count(mcData.itemsByName.{item}.id);
        if (owned < wanted) {{
          await mineBlock(bot, "{item}", wanted - owned);
          bot.chat("Stocked up.");
        }}
    """


def test_a_search_gives_back_its_find_and_serves_every_caller():
    bodies = [SEARCH.format(block) for block in ("sand", "clay", "dirt")]
    new, code = shared(*bodies, f"let spot;\nspot = {SEARCH.format('gravel')}\nbot.look(spot);")
    assert "  return await exploreUntil(" in code
    assert '  spot = await exploreForBlock(bot, "gravel");\n' in new["fixRoof"].code


def test_a_comment_goes_if_it_names_a_function_that_is_no_longer_called_there():
    comments = ("// Find sand using the exploreUntil function", "// Find clay", "// Find dirt")
    blocks = ("sand", "clay", "dirt")
    new, _ = shared(*(f"{c}\n{SEARCH.format(b)}" for c, b in zip(comments, blocks, strict=True)))
    assert "//" not in new["makeAxe"].code
    assert "  // Find clay\n" in new["cookStew"].code


def test_a_comment_beside_a_number_stays_with_that_number():
    new, _ = shared(supply("sand", 7, " // 4 and 3"), supply("sand", 2), supply("sand", 3))
    assert "  // 4 and 3\n  await ensureSand(bot, 7);" in new["makeAxe"].code


def test_a_numbered_step_stays_in_its_skill():
    new, code = shared(*(f"        // Step 2: Mine sand{supply('sand', n)}" for n in (2, 3, 4)))
    assert "  // Step 2: Mine sand\n  await ensureSand(bot, 2);" in new["makeAxe"].code
    assert "Step" not in code


def test_a_description_says_when_the_function_gives_up():
    body = """
        const oven = bot.inventory.findInventoryItem(mcData.itemsByName.furnace.id);
        if (!oven) {
          bot.chat("No furnace.");
          return;
        }
        const spot = bot.entity.position.offset(1, 0, 0);
        await placeItem(bot, "furnace", spot);
    """
    _, code = shared(body, body, body, body)
    assert "Returns false if there is no furnace in the inventory." in code


def test_a_later_refactor_makes_no_twin_of_an_earlier_function():
    def skills(first, *bodies):
        return [function(f"s{n}", body, f"bot.a{n}();") for n, body in enumerate(bodies, first)]

    earlier, _ = rewrite(library_of(*skills(0, *(supply(i, 2) for i in ("sand", "dirt") * 2))))
    variants = [supply("sand", n).replace("Stocked up.", "Done.") for n in (3, 4, 5, 6)]
    assert rewrite(library_of(*skills(4, *variants)))[1]
    later = library_of(*(each.code for each in earlier), *skills(4, *variants))
    assert not {each.id for each in rewrite(later)[1]} - {"extract-countItem"}


def test_a_description_follows_the_form_of_voyagers():
    library = library_of(*(function(f"dig{n}", dig("sand", n), "bot.quit();") for n in (2, 3, 4)))
    wrapped = (replace(s, description=f"async function {s.name}(bot) {{\n}}") for s in library)
    added = rewrite(library.apply(ChangeSet(tuple(wrapped))))[1][0].added
    assert added.description.startswith(f"async function {added.name}(bot, count) {{\n    // Mine")
