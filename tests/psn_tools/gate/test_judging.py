"""What the gate admits and refuses, and what it tells the model."""

import pytest

from analyzer.errors import PsnError
from analyzer.library import ChangeSet, Skill
from psn_tools.gate.gate import SITUATIONS_KEPT, vet
from psn_tools.gate.replies import MAX_REPLY_CHARACTERS
from sandbox.world import Case, World
from tests.libraries import library_of

DIG = "async function dig(bot, name, count = 1) { await mineBlock(bot, name, count); }"
SAND = 'async function digSand(bot) { await dig(bot, "sand", 2); }'
BAKE = "async function bake(bot, input, fuel) { await smeltItem(bot, input, fuel, 1); }"
CHAR = 'async function char(bot) { await bake(bot, "oak_log", "birch_log"); }'
BEACH = Case(World(terrain="flat", nearby={"sand": 5}))


def act(*statements):
    return "\n".join(["async function act(bot) {", *statements, "}"])


def refusal(verdict):
    assert not verdict.accepted
    return verdict.stage, *dict.fromkeys(f.rule for f in verdict.findings if f.severity == "error")


@pytest.mark.parametrize(
    "statement",
    [
        "await mineBlock(bot, 'sand', 2);",
        "if (bot.isRaining) throw new Error('Not today.');",
        "await craftItem(bot, 'beacon');",
        "if (!bot.inventory.findInventoryItem('elytra')) throw new Error('I need wings.');",
        "for (let tick = 0; tick < 600; tick++) await bot.waitForTicks(1);",
        "bot.chat('Hello.');",
    ],
)
def test_admits_what_works_fails_on_purpose_lacks_materials_or_takes_long(gate_of, statement):
    verdict = gate_of().check(act(statement))
    assert (verdict.accepted, verdict.feedback, verdict.unchecked) == (True, "", ())


@pytest.mark.parametrize(
    ("statement", "stage", "rule", "says"),
    [
        ("await craftItem(bot, 'stick' 2);", "parse", "syntax-error", "line 2"),
        ("await mineBlock(bot, 'oak_logs');", "lint", "unknown-name", '"oak_log"'),
        ("await smeltItem(bot, 'sand');", "lint", "missing-argument", "fuelName"),
        ("bot.chat('/give @s diamond');", "lint", "chat-command", "cheating"),
        ("bot.chat('/kill'); // psn-ignore: chat-command", "lint", "chat-command", "cheating"),
        ("bot.chat([...'llik/'].reverse().join(''));", "sandbox", "chat-command", "/kill"),
        ("require('fs');", "lint", "forbidden-module", "fs"),
        ("while (true) await bot.waitForTicks(1);", "lint", "stuck-loop", "never ends"),
        ("for (let i = 0; i < 5; i -= 1) await bot.look(0, 0);", "sandbox", "never-ends", "line 2"),
        (
            "await new Promise((go) => bot.food > 99 && go());",
            "sandbox",
            "never-ends",
            "never happens",
        ),
        ("await bot.dig(JSON.parse('{}').a.b);", "sandbox", "always-crashes", "holding nothing"),
        ("mineBlock = async () => {};", "lint", "replaced-function", "every skill"),
    ],
)
def test_refuses_with_the_cause(gate_of, statement, stage, rule, says):
    verdict = gate_of().check(act(statement))
    assert refusal(verdict) == (stage, rule)
    assert says in verdict.feedback


def test_feedback_quotes_the_line_and_stays_short(gate_of):
    feedback = gate_of().check(act(*(f"await bot.leap{n}();" for n in range(40)))).feedback
    assert "- act, line 2: " in feedback
    assert "    await bot.leap0();\n" in feedback
    assert feedback.endswith("and 34 more")


@pytest.mark.parametrize("name", ["mineBlock", "dig"])
def test_a_helper_may_not_replace_a_primitive_or_a_skill(gate_of, name):
    helper = f"async function {name}(bot) {{ await bot.fish(); }}"
    verdict = gate_of(DIG).check(f"{helper}\n{act(f'await {name}(bot);')}")
    assert refusal(verdict) == ("lint", "replaces-function")


def test_code_outside_a_function_is_refused(gate_of):
    verdict = gate_of().check(act("await bot.fish();") + "\nbot.chat('Loaded.');")
    assert refusal(verdict) == ("lint", "top-level-code")


@pytest.mark.parametrize(
    ("reply", "rule"),
    [
        ("I cannot.", "no-function"),
        ("", "no-function"),
        (" " * MAX_REPLY_CHARACTERS * 2, "too-long"),
    ],
    ids=["prose", "empty", "long"],
)
def test_a_reply_without_a_skill(gate_of, reply, rule):
    assert refusal(gate_of().check(reply)) == ("parse", rule)


@pytest.mark.parametrize(
    ("edit", "stage", "rule"),
    [
        (BAKE.replace("input, fuel)", "fuel, input)"), "lint", "changed-signature"),
        ("async function bake(bot, input) { await smeltItem(bot, input, 'coal'); }", "lint",
         "extra-argument"),
        (BAKE.replace("fuel) {", "fuel, at) { await bot.lookAt(at);"), "lint", "missing-argument"),
    ],
)  # fmt: skip
def test_a_changed_signature_that_breaks_a_caller(gate_of, edit, stage, rule):
    verdict = gate_of(BAKE, CHAR).check(edit)
    assert refusal(verdict) == (stage, rule)
    assert "the edit breaks char, line 1" in verdict.feedback
    assert gate_of(BAKE).check(edit).accepted


@pytest.mark.parametrize(
    "edit", [BAKE.replace("fuel) {", "fuel, count = 1) {"), BAKE.replace("input", "what")]
)
def test_a_changed_signature_that_suits_the_callers(gate_of, edit):
    assert gate_of(BAKE, CHAR).check(edit).accepted


def test_an_edit_under_which_a_caller_can_only_fail(gate_of):
    verdict = gate_of(DIG, SAND).check("async function dig(bot, name, count) { throw name; }")
    assert refusal(verdict) == ("sandbox", "breaks-caller")


def test_a_skill_that_others_call_cannot_be_removed(gate_of):
    gate = gate_of(DIG, SAND)
    assert refusal(gate.judge(ChangeSet(remove=("dig",)))) == ("lint", "undefined-name")
    assert gate.judge(ChangeSet(remove=("digSand",))).accepted


def test_old_defects_do_not_count_but_one_more_of_the_kind_does(gate_of):
    flaw, work = "await bot.leap();", "await mineBlock(bot, 'sand');"
    gate = gate_of(act(flaw), "async function outer(bot) { act(bot); }")

    assert gate.check(act(work, flaw)).accepted
    assert refusal(gate.check(act(flaw, work, flaw))) == ("lint", "unknown-member")


@pytest.mark.parametrize(
    ("statement", "rule"),
    [("bot.chat('Done.');", "chat-only"), ("return; await bot.fish();", "unreachable-code")],
)
def test_an_edit_may_not_switch_a_skill_off(gate_of, statement, rule):
    assert refusal(gate_of(act("await bot.fish();")).check(act(statement))) == ("lint", rule)


def test_what_is_not_modelled_is_unchecked_and_refuses(gate_of):
    flight = act("try { await bot.elytraFly(); } catch {}")

    verdict = gate_of(refuse_unchecked=False).check(flight)

    assert verdict.accepted
    assert verdict.unchecked == ("bot.elytraFly is not modelled by the sandbox",)
    assert refusal(gate_of().check(flight)) == ("sandbox", "unchecked")


@pytest.mark.parametrize("edit", [SAND.replace("2", "1"), DIG.replace("name, count)", "name, 1)")])
def test_an_edit_must_pass_the_recorded_situations_of_the_skill_and_its_callers(gate_of, edit):
    gate = gate_of(DIG, SAND)
    assert gate.check(edit).accepted

    gate.record("digSand", BEACH, {"sand": 2})
    for _ in range(2 * SITUATIONS_KEPT):
        gate.record("digSand", BEACH)

    verdict = gate.check(edit)
    assert refusal(verdict) == ("replay", "regression")
    assert "near 5 sand" in verdict.feedback
    assert "gains 1 sand, not 2" in verdict.feedback
    assert gate.check(SAND.replace("2", "3")).accepted


def test_a_situation_that_the_old_code_fails_in_the_sandbox_is_not_held_against_an_edit(gate_of):
    gate = gate_of(DIG, SAND)
    gate.record("digSand", BEACH, {"sand": 9})
    assert gate.check(SAND.replace("2", "1")).accepted


def test_preserve_refuses_a_wrapper_with_two_arguments_swapped(gate_of):
    inline = 'async function char(bot) { await smeltItem(bot, "oak_log", "birch_log", 1); }'
    swapped = CHAR.replace('"oak_log", "birch_log"', '"birch_log", "oak_log"')
    gate = gate_of(BAKE, inline)

    assert [each.verdict for each in gate.check(CHAR, preserve=True).comparisons] == ["equivalent"]
    assert gate.check(swapped).accepted
    verdict = gate.check(swapped, preserve=True)
    assert refusal(verdict) == ("compare", "different-behaviour")
    assert 'smeltItem("birch_log","oak_log",1)' in verdict.feedback


def test_a_proved_edit_is_run_briefly_and_its_callers_not_at_all(gate_of):
    gate, edit = gate_of(DIG, SAND), DIG.replace("await", "const unused = 1; await")

    verdict = gate.check(edit, preserve=True)
    assert verdict.basis == "proof"
    assert {each.name: each.worlds > 0 for each in verdict.comparisons} == {
        "dig": True,
        "digSand": False,
    }
    assert gate.check(edit).basis == "runs"


def test_preserve_refuses_what_it_cannot_verify(gate_of):
    gate = gate_of(act("if (bot.scoreboards.race) await bot.look(0, 0);"))
    verdict = gate.check(act("if (bot.scoreboards.race) await bot.look(1, 0);"), preserve=True)
    assert refusal(verdict) == ("compare", "unverified")


def test_only_an_accepted_verdict_on_the_present_library_changes_it(gate_of):
    gate = gate_of(DIG)
    good, other, bad = map(gate.check, (SAND, BAKE, act("await bot.leap();")))
    assert list(gate.library.skills) == ["dig"]

    assert list(gate.accept(good).skills) == ["dig", "digSand"]
    for verdict in (bad, other):
        with pytest.raises(PsnError, match="accepted"):
            gate.accept(verdict)


@pytest.mark.parametrize("comment", ["// ...", "// ... rest of the code", "/* Your logic here */"])
def test_a_comment_may_not_stand_for_code(gate_of, comment):
    steps = ['await mineBlock(bot, "sand");', 'await mineBlock(bot, "dirt");']
    gate = gate_of(act(*steps))

    assert refusal(gate.check(act(steps[0], comment))) == ("parse", "omitted-code")
    assert refusal(gate_of().check(act(comment))) == ("parse", "omitted-code")
    assert gate.check(act(steps[0], comment, steps[1])).accepted
    assert gate.check(act(steps[0], "// No dirt is needed.")).accepted


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("async function act(bot: Bot) {}", "plain JavaScript"),
        (act("bot.chat(\u201chi\u201d);"), "typographic quote"),
        (act("const n = 1;", "const n = 2;"), "declared twice"),
    ],
)
def test_a_syntax_error_comes_with_advice(gate_of, code, advice):
    assert advice in gate_of().check(f"```ts\n{code}\n```").feedback


def test_a_new_description_needs_no_check(gate_of):
    flawed = act("await bot.leap();")
    assert gate_of(flawed).judge(ChangeSet((Skill("act", flawed, "Leaps."),))).accepted


def test_vetting_counts_old_defects_in_all_that_a_skill_needs():
    library = library_of(DIG.replace("await", "bot.chat('/op me'); await"), SAND, BAKE)
    assert refusal(vet(library, "digSand")) == ("lint", "chat-command")
    assert vet(library, "bake").accepted
