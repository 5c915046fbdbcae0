"""The bot's process has none of the user's files, and the sign-in is another process's job."""

import json
import shutil
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

from analyzer.errors import PsnError
from bridge.minecraft import joining
from bridge.minecraft.confinement import confining_flags
from bridge.minecraft.node_process import NodeProcess
from bridge.minecraft.packages import find_node
from tests.bridge.minecraft.stage import Stage

MOCKS = Path(__file__).parent / "mocks"


@pytest.fixture
def modules(tmp_path):
    return shutil.copytree(MOCKS, tmp_path / "my café" / "node_modules")


@pytest.fixture
def tokens(modules, tmp_path, monkeypatch):
    """The folder of a sign-in that goes to the mock, whatever packages the bot has."""

    def with_the_mock(node, script, _, *rest, **options):
        return NodeProcess(node, script, modules, *rest, **options)

    monkeypatch.setattr(joining, "NodeProcess", with_the_mock)
    monkeypatch.setattr(joining, "user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache" / "microsoft"


def test_the_process_only_reads_and_only_its_packages(modules):
    notes = modules.with_name("node_modules notes.txt")
    notes.write_text("mine")

    with closing(NodeProcess(find_node(), str(modules / "reach.js"), modules, 30)) as process:
        codes = process.request("try", {"file": str(notes)})

    assert codes.pop("read a package") == "allowed"
    assert list(codes.values()) == ["ERR_ACCESS_DENIED"] * 5
    assert notes.read_text() == "mine"


@pytest.mark.parametrize(
    ("usage", "flags"),
    [
        ("--experimental-permission", ["--experimental-permission"]),
        ("--experimental-permission, --permission", ["--permission"]),
        ("--allow-net --permission", ["--permission", "--allow-net"]),
    ],
)
def test_each_node_gets_the_flags_that_it_knows(tmp_path, usage, flags):
    node = tmp_path / "node"
    node.write_text(f"#!/bin/sh\necho '{usage}'\n")
    node.chmod(0o755)
    assert confining_flags(str(node), []) == flags


def test_a_folder_that_node_would_take_for_a_pattern(tmp_path):
    with pytest.raises(PsnError, match="wildcard"):
        confining_flags(find_node(), [tmp_path / "*" / "node_modules"])


def test_another_process_signs_in_and_the_bot_gets_only_a_session(server, tokens, capsys):
    with Stage(server, auth="microsoft") as stage:
        run = stage.play("""const { session, authflow, profileKeys: keys } = bot._client;
            return [bot.username, Object.keys(session), typeof authflow,
                    keys.private.type, String(keys.signatureV2), keys.expiresOn.getTime()];""")
        pid = stage.environment.pid
        if sys.platform == "linux":
            assert "permission\0" in Path(f"/proc/{pid}/cmdline").read_text()

    assert run.result == ["signed_in", ["selectedProfile"], "undefined", "private", "two", 5]
    assert json.loads((tokens / "cache.json").read_text())["pid"] != pid
    assert stat.S_IMODE(tokens.stat().st_mode) == 0o700
    assert "open the page and enter the code ABCD" in capsys.readouterr().err


def test_an_account_without_the_game(server, tokens):
    with (
        Stage(server, player="stranger", auth="microsoft") as stage,
        pytest.raises(PsnError, match=r"no Minecraft profile.*owns Minecraft"),
    ):
        stage.environment.observe()
