"""What users are told when the bot cannot start, and the install on first use."""

import json
import socket
from pathlib import Path

import pytest

from analyzer.errors import PsnError
from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from bridge.minecraft import packages
from bridge.minecraft.environment import MinecraftEnvironment
from tests.bridge.minecraft.servers import MODULES, VERSION


def join(address, version=VERSION, modules=MODULES, **options):
    host = profile(HostSettings(game_version=version))
    with MinecraftEnvironment(host, address, modules=modules, **options) as environment:
        environment.observe()


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """An empty PATH and cache, and a function that puts a shell script on that PATH."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(packages, "user_cache_path", lambda name: tmp_path / "my cache" / name)

    def add(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return add


def test_a_refused_connection():
    with socket.socket() as closed_port:
        closed_port.bind(("127.0.0.1", 0))
        with pytest.raises(
            PsnError, match=r"no Minecraft server answers \(ECONNREFUSED\).*--server"
        ):
            join(f"127.0.0.1:{closed_port.getsockname()[1]}")


def test_a_wrong_game_version(server):
    with pytest.raises(PsnError, match=r"set to 1\.19\. Pass --game-version 1\.19\.4"):
        join(server.address, "1.19")


@pytest.mark.parametrize("address", ["", ":25565", "host:port", "host:99999", "http://host", "a/b"])
def test_a_bad_address(address):
    with pytest.raises(PsnError, match="no server address"):
        MinecraftEnvironment(profile(HostSettings()), address)


@pytest.mark.parametrize("options", [{"username": "two words"}, {"auth": "mojang"}])
def test_a_bad_login(options):
    with pytest.raises(PsnError, match=next(iter(options.values()))):
        MinecraftEnvironment(profile(HostSettings()), **options)


def test_node_is_missing_or_old(programs):
    with pytest.raises(PsnError, match=r"needs `node`.*nodejs\.org"):
        packages.find_node()
    programs("node", "echo v16.20.0")
    with pytest.raises(PsnError, match=r"v16\.20\.0.*Node\.js 20\.7 or newer"):
        packages.find_node()


def test_a_folder_without_the_packages(tmp_path):
    with pytest.raises(PsnError, match="not a node_modules folder"):
        packages.find_modules(tmp_path)


def test_a_failed_install_is_tried_again_and_a_finished_one_is_not(programs, capsys):
    programs("npm", "echo 'npm error network is down' >&2; exit 1")
    with pytest.raises(PsnError, match=r"(?s)`npm ci` failed.*network is down"):
        packages.find_modules(None)

    programs("npm", 'test -f package-lock.json && echo "$@" >> calls')
    modules = packages.find_modules(None)
    assert packages.find_modules(None) == modules
    (call,) = (modules.parent / "calls").read_text().splitlines()
    assert call.startswith("ci --ignore-scripts")
    assert "Installing Mineflayer" in capsys.readouterr().err


def test_users_get_the_versions_that_the_tests_run_on():
    lock = Path(packages.__file__).parent / "npm" / "package-lock.json"
    pinned = json.loads(lock.read_bytes())["packages"]
    for name in pinned[""]["dependencies"]:
        tested = json.loads((MODULES / name / "package.json").read_bytes())["version"]
        assert pinned[f"node_modules/{name}"]["version"] == tested
    assert not any("resolved" in package for package in pinned.values())
