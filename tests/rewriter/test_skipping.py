"""What is repeated but stays, and the reason that is given."""

import pytest

from analyzer.program import Program
from rewriter.skipping import skipped
from rewriter.survey import Survey
from tests.libraries import library_of
from tests.rewriter.oracle import rewrite

STEP = 'await mineBlock(bot, "sand", bot.inventory.count(mcData.itemsByName.sand.id) + 1);'


def block(hazard):
    """One statement, so that no smaller part of it is worth a function."""
    return f"if (bot.food > 3) {{ {STEP} {hazard} }}"


@pytest.mark.parametrize(
    ("setting", "hazard", "reason"),
    [
        ("while (bot.food) { @ # }", "break;", "a `break` leaves it"),
        ("@ #", "bot.look(arguments[1]);", "it uses `arguments`"),
        ("@ #", "this.done = true;", "it uses `this`"),
        ("@ #", "return bot.health;", "it returns a value early"),
        ("let n = 0; try { @ # } catch {} return n;", "n++;", "assigned to `n` would be lost"),
        ("let n = 0; bot.on('move', () => n++); # @", "bot.look(n);", "shared with a closure"),
        ("let n = 0; # return async () => { @ # };", "n++;", "a variable of an outer function"),
        ("@ # return spot;", "var spot = 1;", "hoisted out of it"),
        ("@ # const late = 1;", "bot.look(late);", "`late` may not be set yet"),
        ("const tell = () => { # }; # @", "tell();", "a function that only this skill has"),
    ],
)
def test_code_that_cannot_move_safely_is_skipped_with_the_reason(setting, hazard, reason):
    bodies = (
        setting.replace("@", block(hazard)).replace("#", f"bot.{name}();")
        for name in ("one", "two")
    )
    library = library_of(*(f"async function dig{n}(bot) {{ {b} }}" for n, b in enumerate(bodies)))
    assert rewrite(library)[1] == []
    (told,) = skipped(Survey(Program(library)))
    assert reason in told.reason
    assert told.places == (("dig0", 1), ("dig1", 1))


def test_no_refactor_makes_a_cycle():
    run = block("await digDeep(bot);")
    library = library_of(
        f"async function digDeep(bot) {{ {run} bot.one(); }}",
        f"async function digWide(bot) {{ {run} bot.two(); }}",
    )
    assert rewrite(library)[1] == []
    assert "cycle" in skipped(Survey(Program(library)))[0].reason


def test_a_helper_that_writes_an_outer_variable_stays_nested():
    helper = (
        "function note(item) { total += bot.inventory.count(mcData.itemsByName[item].id) * 2 + 1; }"
    )
    library = library_of(
        f"async function one(bot) {{ let total = 0; bot.a(); {helper} note('coal'); return 1; }}",
        f"async function two(bot) {{ let total = 1; bot.b(); {helper} await note('stick'); }}",
    )
    assert rewrite(library)[1] == []
    assert skipped(Survey(Program(library)))[0].reason == "it closes over `total`, which changes"


@pytest.mark.parametrize("pin", ['"use strict";', "eval('1');", "with (bot) {}", "let let let"])
def test_code_that_is_strict_dynamic_or_broken_is_left_alone(pin):
    codes = {name: f"async function {name}(bot) {{ {pin} {block(STEP)} }}" for name in "ab"}
    assert rewrite(library_of(**codes))[1] == []
