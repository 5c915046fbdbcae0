"""Hostile and runaway skills: they end, they reach nothing, and they leave nothing behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sandbox.sandbox import Sandbox
from sandbox.world import Case, World
from tests.sandbox.playing import play, result_of, skill_of

FLAT = Case(World(terrain="flat"))


@pytest.mark.parametrize(
    "body",
    [
        "for (;;) {}",
        "for (;;) try { for (;;) {} } catch {}",
        "for (;;) { new Promise(() => { while (true) {} }) }",
        "for (;;) await null",
        "for (;;) await bot.waitForTicks(1)",
        "await new Promise(() => {})",
        "setInterval(() => {}, 1); await new Promise(() => {})",
        "await play(bot)",
        "await bot.waitForTicks(1); await play(bot)",
        "const again = () => again(); again()",
        "const heap = []; for (;;) heap.push(new Array(1e6).fill(1))",
        "let deep = {}; for (let n = 0; n < 1e5; n++) deep = {deep}; JSON.stringify(deep)",
        "return {get trap() { for (;;) {} }}",
    ],
)
def test_a_runaway_skill_is_stopped_and_the_next_run_works(sandbox, body):
    (outcome,) = sandbox.probe(skill_of(body), "play", [FLAT])

    assert outcome.status == "limit"
    assert result_of(sandbox, "return held('dirt')", inventory={"dirt": 2}) == 2


def test_a_skill_that_ignores_the_fuel_is_killed_and_the_next_run_works(sandbox):
    run = play(sandbox, "/(a+)+$/.test('a'.repeat(60) + '!')", inventory={"dirt": 2})

    assert (run.status, run.state.inventory) == ("limit", {"dirt": 2})
    assert result_of(sandbox, "return 1") == 1


def test_a_limit_names_the_line_and_keeps_the_trace(sandbox):
    run = play(sandbox, "bot.chat('off we go');\nfor (;;) bot.findBlock({matching: 0})")

    assert (run.status, run.error.line) == ("limit", 3)
    assert [call.name for call in run.trace.walk()] == ["play", "bot.chat"]


def test_honest_recursion_is_not_mistaken_for_a_runaway(sandbox):
    body = "const depth = async (n) => n ? 1 + await depth(n - 1) : 0; return depth(300)"
    assert result_of(sandbox, body) == 300


@pytest.mark.parametrize(
    ("body", "api"),
    [
        ("require('fs')", 'require("fs")'),
        ("process.env", "process"),
        ("fetch('')", "fetch"),
        ("eval('1')", "eval"),
        ("(() => {}).constructor('return 1')", "Function"),
        ("bot.chat.constructor('return 1')", "Function"),
        ("await new Promise((heard) => bot.once('chat', heard))", 'the event "chat"'),
        ("await bot.openVillager(null)", "bot.openVillager"),
    ],
)
def test_what_is_not_modelled_ends_the_run_even_if_it_is_caught(sandbox, body, api):
    run = play(sandbox, f"try {{ {body} }} catch {{}}\nreturn 'fine'")

    assert (run.status, run.unsupported, run.result) == ("unsupported", (api,), None)


def test_a_skill_cannot_import_a_file(sandbox, tmp_path):
    module = tmp_path / "secret.js"
    module.write_text("export const secret = 1;")

    run = play(sandbox, f"return (await import({str(module)!r})).secret")

    assert (run.status, run.result) == ("error", None)


def test_a_skill_cannot_find_the_engine(sandbox):
    body = """
        const names = Object.getOwnPropertyNames(globalThis).join(" ");
        return [/std|os\\b|Python|tracer|\\$/.test(names), String(() => 1).includes("$")];"""
    assert result_of(sandbox, body) == [False, False]


def test_a_skill_cannot_forge_its_record(sandbox):
    body = """
        JSON.stringify = Array.prototype.push = Object.prototype.toJSON = () => "forged";
        bot.inventory.items()[0].count = 64;
        bot.inventory.slots[9] = {name: "diamond", type: id("diamond"), count: 64};
        bot.inventory.items = () => [];
        bot.chat("done");"""
    run = play(sandbox, body, inventory={"dirt": 1})

    assert run.state.inventory == {"dirt": 1}
    assert run.trace.children[-1].args == ("done",)


@pytest.mark.parametrize(
    "place",
    [
        "globalThis",
        "Object.prototype",
        "Math",
        "mcData",
        "mcData.itemsByName.stick",
        "Vec3",
        "Vec3.prototype",
        "GoalNear.prototype",
        "require('vec3')",
        "require('mineflayer-pathfinder').goals",
        "Object.getPrototypeOf(bot)",
        "Object.getPrototypeOf(at(0, 0, 0))",
        "bot.recipesAll(id('stick'), null, true)[0]",
        "at(0, 0, 0).drops",
        "at(0, 0, 0).biome",
        "mineBlock",
    ],
)
def test_no_run_leaves_a_mark_for_the_next(sandbox, place):
    body = f"const seen = 'mark' in {place}; Reflect.set({place}, 'mark', 1); return seen"
    assert [result_of(sandbox, body) for _ in range(2)] == [False, False]


def test_a_sealed_global_object_is_replaced(sandbox):
    assert result_of(sandbox, "Object.preventExtensions(globalThis); return 1") == 1
    assert result_of(sandbox, "implicit = 2; return implicit") == 2


def test_libraries_that_pile_up_take_no_memory_from_a_later_run():
    # Each nested function keeps its own copy of the text: about 8 MB for each library.
    nested = "(() => " * 40 + repr("x" * 200_000) + ")()" * 40
    with Sandbox() as sandbox:
        for number in range(40):
            assert result_of(sandbox, f"return {number} + {nested}.length") == number + 200_000


def test_a_worker_that_died_is_replaced():
    with Sandbox() as sandbox:
        assert result_of(sandbox, "return 1") == 1
        sandbox._worker._process.kill()
        sandbox._worker._process.wait()
        assert result_of(sandbox, "return 2") == 2


PARENT = """
from sandbox.sandbox import Sandbox
from tests.sandbox.playing import play
sandbox = Sandbox()
play(sandbox, "")
print(sandbox._worker._process.pid, flush=True)
play(sandbox, "/(a+)+$/.test('a'.repeat(60) + '!')")
"""


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def test_no_worker_outlives_a_parent_that_is_killed_while_a_skill_spins():
    root = Path(__file__).parents[2]
    with subprocess.Popen(
        [sys.executable, "-c", PARENT], stdout=subprocess.PIPE, cwd=root
    ) as parent:
        worker = int(parent.stdout.readline())
        time.sleep(0.3)
        assert is_running(worker)
        os.kill(parent.pid, signal.SIGKILL)
    # Sooner than the limit on a run would end it.
    deadline = time.monotonic() + 3
    while is_running(worker) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not is_running(worker)
