"""The page on a phone and a laptop, by touch and by keyboard, and on a slide."""

import io
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from psn_tools.agent.concepts.operators import Usage
from psn_tools.agent.store.records import ModelCall
from tests.psn_tools.studies.reporting.pages import LABELS, SHOWN, boxes, circle, overlap
from tests.psn_tools.studies.reporting.recorded import recorded_run

PHONE = {"width": 390, "height": 844, "touch": True}
LAPTOP = {"width": 1280, "height": 720}
SCREENS = pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["390", "1280"])
LONG = "Craft a stone pickaxe, which fails since no crafting table is within reach " * 2 + "END"
SVG = "{http://www.w3.org/2000/svg}"
# Each line of the text must be what the reader sees at both of its ends.
IS_WHOLE = """(element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    const lines = [...range.getClientRects()].filter((line) => line.width > 4);
    const seen = (x, y) => element.contains(document.elementFromPoint(x, y));
    return lines.length > 0 && lines.every(({ left, right, top, height }) =>
        seen(left + 2, top + height / 2) && seen(right - 2, top + height / 2));
}"""


def is_whole(page, selector):
    return page.locator(selector).first.evaluate(IS_WHOLE)


def focused(page):
    return page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")


def library(sound=0, flawed=0):
    padding = "  await bot.waitForTicks(1);\n" * 60
    bodies = dict.fromkeys(("holdAxeOrCraftOne", "holdAxe"), "")
    bodies |= {f"sound{n}": "" for n in range(sound)}
    bodies |= {f"flawedWithALongName{n}": f"{padding}  nowhere(bot);\n" for n in range(flawed)}
    code = "async function {}(bot) {{\n{}}}"
    return {"nodes": {name: {"code": code.format(name, body)} for name, body in bodies.items()}}


def touch(page, *steps):
    """Each step holds the places of the fingers."""
    devtools = page.context.new_cdp_session(page)
    kinds = ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"]
    for kind, fingers in zip(kinds, [*steps, []], strict=True):
        points = [{"x": x, "y": y} for x, y in fingers]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def spread(page):
    first, *_, last = boxes(page, f"{SHOWN} circle")
    return abs(complex(first["x"] - last["x"], first["y"] - last["y"]))


@SCREENS
def test_a_run_leads_with_each_failed_task_and_its_whole_error(run_page, screen):
    call = ModelCall("patch", None, Usage(1, 9, 1), transcript=("the prompt", "the reply"))
    page = run_page(recorded_run(LONG), [(2, call)], **screen)
    for part in ("#iterations .outcome-failure .task", "#iterations .outcome-failure .why"):
        assert page.inner_text(part) == LONG
        assert is_whole(page, part)
    assert not page.locator("#iterations .outcome-success").first.is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]

    page.get_by_text("Prompts and replies").click()
    page.locator(".exchange summary").click()
    assert page.locator(".exchange pre").all_inner_texts() == ["the prompt", "the reply"]
    page.get_by_role("button", name="Iteration 2").click()
    assert is_whole(page, "#frame .task")
    assert is_whole(page, "#frame .why")
    page.locator("#refusals summary").scroll_into_view_if_needed()
    assert is_whole(page, "#refusals summary")


@SCREENS
def test_a_finding_is_seen_together_with_the_name_of_its_skill(library_page, screen):
    page = library_page(library(flawed=2), "--no-refactors", **screen)
    page.locator("#findings article").first.scroll_into_view_if_needed()
    assert is_whole(page, "#findings button")
    assert is_whole(page, "#findings .prose")
    page.locator("#findings button").first.click()
    assert "nowhere" in page.inner_text("#panel .remark")
    assert is_whole(page, "#panel .remark")
    assert is_whole(page, "#panel h2")


@SCREENS
def test_a_skill_that_does_not_do_its_job_is_listed_with_its_witness(library_page, screen):
    bodies = {
        "craftLadder": 'await craftItem(bot, "stick", 1); bot.chat("Crafted a ladder.");',
        "craftStick": 'await craftItem(bot, "stick", 1);',
    }
    nodes = {name: {"code": f"async function {name}(bot) {{ {b} }}"} for name, b in bodies.items()}
    page = library_page({"nodes": nodes}, "--no-refactors", tested=True, **screen)
    assert page.inner_text("#flaws h2") == "1 of 2 skills is flawed, and 1 of them does not work"
    page.click("#list-flawed")
    assert page.inner_text("#panel .flawed h3") == "craftLadder"
    assert "Does not do its job" in page.inner_text("#panel .flawed")
    page.click("#panel .flawed summary")
    assert page.inner_text("#panel .flawed pre").startswith("psn run ")
    page.uncheck("#only-flawed")
    page.click("#panel [data-skill=craftStick]")
    assert re.search(r"Needs\s+2 \w+_planks\s+Gives.*stick", page.inner_text("#panel"), re.S)


def test_every_flawed_skill_is_named_at_first_sight_and_can_be_listed(library_page):
    page = library_page(library(sound=163, flawed=35), "--no-refactors", **LAPTOP)
    assert page.inner_text("#flaws h2") == "35 of 200 skills are flawed"
    assert page.locator("#flaws dd button").count() == 35
    assert is_whole(page, "#flaws dd button >> nth=-1")
    for _ in range(3):
        page.keyboard.press("Tab")
    assert focused(page) == "Search skills"
    page.click("#list-flawed")
    assert page.locator("#panel .flawed .finding").count() == 35
    assert page.locator(f'{SHOWN}[opacity="1"]').count() == 35


@SCREENS
def test_the_keyboard_finds_opens_and_closes_a_skill(library_page, screen):
    page = library_page(library(sound=3), "--no-refactors", **screen)
    press = page.keyboard.press
    page.keyboard.type("/holdAxe")
    press("Enter")
    assert focused(page) == "holdAxe"
    assert is_whole(page, "#panel h2")
    for key in ("Tab", "Tab", "ArrowRight"):
        press(key)
    assert page.inner_text("[role=tab][aria-selected=true]").startswith("History")
    press("Escape")
    assert focused(page) == "Search skills"

    page.keyboard.type("sound")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        press(key)
    assert page.inner_text("#panel h2") == "sound1"
    press("Escape")
    assert focused(page) == "sound1"


def test_enter_opens_a_node_after_a_drag(library_page):
    page = library_page(library(sound=3), "--no-refactors", **LAPTOP)
    frame = page.locator("#network").bounding_box()
    page.mouse.move(frame["x"] + 5, frame["y"] + 5)
    page.mouse.down()
    page.mouse.move(frame["x"] + 45, frame["y"] + 25, steps=2)
    page.mouse.up()
    page.focus("#save-network")
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert page.inner_text("#panel h2") == "holdAxe"


def test_one_finger_scrolls_two_zoom_and_a_tap_shows_a_value(run_page):
    page = run_page(recorded_run(), **PHONE)
    page.locator("#network").scroll_into_view_if_needed()
    y = page.locator("#network").bounding_box()["y"] + 150
    before, scrolled = spread(page), page.evaluate("scrollY")
    touch(page, *([(195 - gap, y), (195 + gap, y)] for gap in (40, 50, 60)))
    assert spread(page) == pytest.approx(1.5 * before, rel=0.1)
    assert page.evaluate("[scrollY, visualViewport.scale]") == [scrolled, 1]

    page.locator("#fit").tap()
    circle(page, "chop").tap()
    assert is_whole(page, "#panel h2")
    page.locator('svg[aria-label="Library size"]').tap()
    assert is_whole(page, "h2:text('Library size')")
    assert "Iteration" in page.inner_text("#tooltip")
    assert page.locator("#tooltip").is_visible()

    page.locator("#network").scroll_into_view_if_needed()
    y, scrolled = page.locator("#network").bounding_box()["y"] + 250, page.evaluate("scrollY")
    touch(page, *([(40, y - way)] for way in range(0, 200, 40)))
    page.wait_for_function("before => scrollY > before + 50", arg=scrolled)


def test_the_address_keeps_the_view_and_a_resize_keeps_the_zoom(run_page):
    page = run_page(recorded_run(), **LAPTOP)
    page.fill("#slider", "2")
    circle(page, "saw").click()
    assert page.url.endswith("#skill=saw&iteration=2")
    page.reload()
    assert (page.inner_text("#panel h2"), page.input_value("#slider")) == ("saw", "2")

    page.click("#zoom-in")
    before, left = spread(page), boxes(page, f"{SHOWN} circle")[0]["x"]
    page.set_viewport_size({"width": 1000, "height": 700})
    moved = "([s, x]) => document.querySelector(s).getBoundingClientRect().x < x - 20"
    page.wait_for_function(moved, arg=[f"{SHOWN} circle", left])
    assert spread(page) == pytest.approx(before)

    page.click("#play")
    page.locator("#outcomes i").first.click()
    assert page.inner_text("#play") == "Play"


@SCREENS
def test_the_names_of_all_achievements_stand_apart(run_page, screen):
    rates = {f"make_stone_pickaxe_{number}": 4.0 * number for number in range(22)}
    crafter = {"rewards": [3.1], "score": 4.5, "success_rates": rates}
    page = run_page(recorded_run(figures={"crafter": crafter}), **screen)
    texts = boxes(page, 'svg[aria-label="Achievements"] text')
    assert len(texts) > 22
    assert not any(overlap(a, b) for a, b in combinations(texts, 2))


def test_a_plain_renderer_shows_the_names_in_a_saved_network(run_page):
    from cairosvg import svg2png
    from PIL import Image, ImageChops

    def painted(root):
        return Image.open(io.BytesIO(svg2png(ElementTree.tostring(root)))).convert("L")

    page = run_page(recorded_run(), **PHONE)
    page.fill("#slider", "4")
    names = page.locator(LABELS).all_text_contents()
    with page.expect_download() as download:
        page.click("#save-network")
    root = ElementTree.parse(download.value.path()).getroot()
    assert root.get("viewBox").startswith("0 0 1280 ")
    words = " ".join(root.itertext())
    for part in ("A run.", "iteration 4 of 5", "times run", "changed in it", "Not from an LLM"):
        assert part in words

    whole = painted(root)
    labels = [text for text in root.iter(f"{SVG}text") if text.text in names]
    assert len(labels) == 3
    for label in labels:
        name, label.text = label.text, ""
        darkened = ImageChops.subtract(painted(root), whole).histogram()[120:]
        assert sum(darkened) > 8 * len(name)
        label.text = name
