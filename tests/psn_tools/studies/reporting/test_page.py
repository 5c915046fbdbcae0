"""The page in headless Chromium. `visit` fails a test on any console message or request."""

from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest

from tests.psn_tools.studies.reporting.networks import write_network
from tests.psn_tools.studies.reporting.pages import EXAMPLES, LABELS, SHOWN, boxes, circle, overlap
from tests.psn_tools.studies.reporting.recorded import recorded_run

MARKUP = "</script><!--<script>alert(1)</script>\"'><img src=x onerror=alert(2)>{{ 7 * 7 }}&amp;"
HOLDS_ITS_TEXT = """(drawing) => [...drawing.querySelectorAll("text")].every((text) => {
    const [inner, outer] = [text, drawing].map((each) => each.getBoundingClientRect());
    return !text.textContent || (inner.left >= outer.left - 1 && inner.right <= outer.right + 1
        && inner.bottom <= outer.bottom + 1);
})"""


def test_a_library_shows_findings_in_their_code_and_refactors_with_evidence(library_page):
    page = library_page(EXAMPLES / "library")
    page.locator("#findings button", has_text="lightTheCamp:7").click()
    assert "placed += 1" in page.locator('#panel .error[data-number="7"]').inner_text()
    page.locator("#panel dd button", has_text="prepareForNight").click()
    assert page.locator("#panel h2").inner_text() == "prepareForNight"
    assert page.locator("#panel .keyword").first.inner_text() == "async"
    refactor = page.locator("#refactors details", has=page.locator(".verified")).first
    refactor.locator("summary").click()
    refactor.locator(".added").first.wait_for()
    assert "proved for 1 skill" in refactor.locator("ul").inner_text()


def test_two_hundred_skills_can_be_read_moved_and_searched(library_page, tmp_path):
    page = library_page(write_network(tmp_path / "big.json", 200), "--no-refactors")
    circles, labels = boxes(page, f"{SHOWN} circle"), boxes(page, LABELS)
    assert len(circles) == 200
    assert len(labels) >= 70
    hubs = page.locator("#panel td button").all_inner_texts()[:5]
    assert set(hubs) <= set(page.locator(LABELS).all_text_contents())
    assert not any(overlap(a, b) for kind in (circles, labels) for a, b in combinations(kind, 2))
    assert all(overlap(each, boxes(page, "#network")[0]) for each in circles)

    page.mouse.move(60, 400)
    page.mouse.down()
    page.mouse.move(160, 430, steps=2)
    page.mouse.up()
    assert boxes(page, f"{SHOWN} circle")[0]["x"] == pytest.approx(circles[0]["x"] + 100, abs=1)
    for _ in range(4):
        page.mouse.wheel(0, -150)
    page.wait_for_function(
        "selector => document.querySelectorAll(selector).length > 199", arg=LABELS
    )

    page.fill("#search", "199")
    assert page.locator(f'{SHOWN}[opacity="1"]').count() == 1
    page.press("#search", "Enter")
    assert page.locator("#panel h2").inner_text().endswith("199")


def test_the_slider_shows_the_network_and_the_code_as_they_were(run_page):
    page = run_page(recorded_run())
    assert page.locator(SHOWN).all_text_contents() == ["chop", "saw", "build"]
    assert (
        circle(page, "chop").bounding_box()["width"] > circle(page, "saw").bounding_box()["width"]
    )
    assert circle(page, "build").bounding_box()["y"] < circle(page, "chop").bounding_box()["y"]
    mature = circle(page, "chop").get_attribute("fill")
    circle(page, "chop").click()
    assert '"oak_log", 3' in page.inner_text("#panel pre")
    assert "3 log" in page.inner_text("#panel dl")

    page.fill("#slider", "1")
    assert page.locator(SHOWN).all_text_contents() == ["chop"]
    assert '"oak_log", 1' in page.inner_text("#panel pre")
    assert circle(page, "chop").get_attribute("fill") != mature

    page.fill("#slider", "2")
    assert page.locator('.edge[display="inline"]').count() == 1
    page.get_by_role("tab", name="History").click()
    patch = page.locator(".version").first
    assert "miscounted resources, magnitude 0.80" in patch.inner_text()
    assert '"oak_log", 1' in patch.locator(".removed").inner_text()


def test_a_run_has_its_charts_and_a_saved_one_keeps_the_caveat(run_page):
    crafter = {"rewards": [3.1, -0.9], "score": 4.5, "success_rates": {"eat_cow": 50.0}}
    page = run_page(recorded_run(figures={"crafter": crafter}))
    assert page.locator("figure h2").all_inner_texts() == [
        *("Reward", "Achievements", "Milestones", "Objective J", "Reuse and refactors"),
        *("Cumulative success", "Retention", "Library size", "Fan-in against executions"),
        *("Skills per repair", "Tokens"),
    ]
    assert "Nothing to show" not in page.inner_text("#charts")
    assert "too few" in page.inner_text("#refusals")
    assert "Not from an LLM" in page.inner_text(".caveat")
    with page.expect_download() as download:
        page.locator("figure", has_text="Objective J").get_by_role("button").click()
    saved = " ".join(ElementTree.parse(download.value.path()).getroot().itertext())
    assert "R_reliab" in saved
    assert "Not from an LLM" in saved


def test_no_text_of_a_chart_is_cut_off_or_covered_on_the_page_or_when_saved(run_page):
    names = tuple(f"make_stone_pickaxe_{number}" for number in range(22))
    crafter = {"rewards": [3.1], "score": 4.5, "success_rates": dict.fromkeys(names, 50.0)}
    page = run_page(replace(recorded_run(figures={"crafter": crafter}), milestones=("log", *names)))
    for chart in page.locator("figure > svg").all():
        assert chart.evaluate(HOLDS_ITS_TEXT), chart.get_attribute("aria-label")
    rows = boxes(page, 'svg[aria-label="Milestones"] text')
    assert not any(overlap(a, b) for a, b in combinations(rows, 2))
    with page.expect_download() as download:
        page.locator("figure", has_text="Objective J").get_by_role("button").click()
    page.goto("about:blank")
    page.set_content(download.value.path().read_text("utf-8"))
    assert page.locator("svg").first.evaluate(HOLDS_ITS_TEXT)


def test_what_a_model_said_stays_text(run_page):
    page = run_page(recorded_run(MARKUP))
    circle(page, "chop").click()
    page.get_by_role("tab", name="History").click()
    page.fill("#slider", "2")
    page.locator("#refactors summary").first.click()
    for place in ("#frame", ".version >> nth=0", "#refusals", "#refactors .added >> nth=0"):
        assert MARKUP in page.text_content(place)
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_a_stored_skill_stays_text_whatever_its_record_holds(library_page):
    code = f"async function a(bot) {{\n  bot.chat(`{MARKUP}`);\n  nowhere('\ud800');\n}}"
    versions = [{"code": "old", "version": 3}, None, {"code": code, "change_log": MARKUP}]
    need = {"state_representation": {"type": "inventory", "item": MARKUP, "count": 2}}
    record = {"code": code, "description": MARKUP, "versions": versions, "preconditions": [need]}
    nodes = {MARKUP: record, "__proto__": {"code": "function (", "versions": 7}, "": {"code": "1"}}
    page = library_page({"nodes": nodes, "edges": {}}, "--title", MARKUP)
    page.locator(".node circle").first.click()
    for place in ("h1", "#panel h2", "#panel > .muted", "#panel dl", "#panel pre", "#findings"):
        assert MARKUP in page.text_content(place)
    page.get_by_role("tab", name="History").click()
    assert page.inner_text("#panel .removed") == "-old"
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_a_run_that_has_not_begun_still_has_a_page(run_page):
    page = run_page(replace(recorded_run(), iterations=(), versions=()))
    assert page.inner_text("#panel h2") == "0 skills"


def test_the_page_of_each_real_library_opens(corpus, library_page):
    libraries = [file for file in corpus.glob("*.json") if file.name != "defects.json"]
    assert libraries
    for file in libraries:
        page = library_page(file, "--no-refactors")
        assert page.locator(SHOWN).count() == int(page.inner_text(".tiles dd >> nth=0"))
