"""`psn mcp`, driven by the SDK's client over standard streams."""

from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from tests.psn_tools.servers.conftest import CHOP, MISSPELT, PSN, SAW, codes_in, write_library


@contextmanager
def served(library, *flags):
    """Gives a function that calls a tool. An error's text starts with `error:`."""
    server = StdioServerParameters(command=PSN[0], args=[*PSN[1:], "mcp", str(library), *flags])
    client = Client(server)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):

        def call(tool, **arguments):
            result = portal.call(client.call_tool, tool, arguments)
            return "error: " * result.is_error + result.content[0].text

        yield call


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    file = write_library(tmp_path_factory.mktemp("my skills é") / "skills.json", chop=CHOP)
    with served(file, "--apply") as call:
        yield file, call


@pytest.fixture
def library(server):
    return write_library(server[0], chop=CHOP, saw=SAW)


@pytest.fixture
def call(server, library):
    return server[1]


def test_a_defect_made_on_disk_is_found_mended_and_saved(call, library):
    assert call("lint").startswith("No findings")
    write_library(library, chop=MISSPELT, saw=SAW)
    assert 'chop, line 2: There is no block "oak_logs"' in call("lint")
    shown = call("show", skill="chop")
    assert f"2| {MISSPELT.splitlines()[1]}" in shown
    assert shown.endswith("Called by: saw(bot)")
    assert "Refused" in call("gate", code=CHOP.replace("mineBlock", "mineBlocks"))
    assert "Nothing was saved" in call("gate", code=CHOP, dry_run=True)
    assert "no argument 'dryrun'" in call("gate", code=CHOP, dryrun=True)
    assert codes_in(library)["chop"] == MISSPELT
    assert "Saved" in call("gate", code=f"Mended:\n```js\n{CHOP}\n```")
    assert codes_in(library) == {"chop": CHOP, "saw": SAW}


def test_a_small_edit_passes_the_gate(call, library):
    assert "stands 0 times" in call("edit", skill="chop", old="birch_log", new="oak_log")
    assert call("edit", skill="chop", old="mineBlock", new="mineBlocks").startswith("Refused")
    assert codes_in(library)["chop"] == CHOP
    assert "Saved" in call("edit", skill="chop", old="2", new="3")
    assert codes_in(library) == {"chop": CHOP.replace("2", "3"), "saw": SAW}


def test_nothing_is_written_without_apply(library):
    before = library.read_bytes()
    with served(library) as call:
        reply = call("gate", code=CHOP.replace("2", "3"))
    assert reply.startswith("Accepted")
    assert "without --apply" in reply
    assert library.read_bytes() == before


def test_skills_are_run_tested_and_compared(call):
    assert "8 oak_planks" in call("run", skill="saw", world={"nearby": {"oak_log": 4}})
    assert call("test", skill="chop").startswith("1 skill: ")
    assert "behaves as before" in call("compare", code=CHOP.replace("2", "1 + 1"))
    assert call("compare", code=CHOP.replace("2", "3")).startswith("Refused")
    assert call("refactor").startswith("Nothing to refactor")


def test_names_are_looked_up(call):
    assert call("show") == "chop(bot)\nsaw(bot)"
    assert "Promise" in call("api", name="bot.dig")
    assert "the nearest are bot.findBlock" in call("api", name="findBlock")
    assert "with stone_pickaxe or better drops raw_iron" in call("game", name="iron_ore")
    assert "at a crafting table makes 1 from 8 " in call("game", name="chest")


def test_bad_requests_a_runaway_and_a_lost_library_leave_it_serving(call, library):
    assert call("gate").startswith("error:")
    assert call("nothing").startswith("error:")
    assert "did you mean chop" in call("run", skill="chops")
    assert "has no 'inventry'" in call("run", skill="chop", world={"inventry": {}})
    assert "Refused" in call("gate", code="async function spin(bot) { for (;;) {} }")
    library.unlink()
    assert "no such file" in call("lint")
    write_library(library, chop=CHOP)
    assert call("show") == "chop(bot)"
