import os

import pytest

from tests.bridge.minecraft.servers import Server, Squid
from tests.bridge.minecraft.stage import Stage


@pytest.fixture(scope="session")
def server():
    """The test server, or the user's own one if PSN_TEST_SERVER names it."""
    if address := os.environ.get("PSN_TEST_SERVER"):
        host, port = address.rsplit(":", 1)
        rcon_port = int(os.environ.get("PSN_TEST_RCON_PORT", "25575"))
        yield Server(host, int(port), rcon_port, os.environ["PSN_TEST_RCON_PASSWORD"])
    else:
        with Squid() as squid:
            yield squid


@pytest.fixture(scope="module")
def shared_stage(server):
    with Stage(server) as stage:
        yield stage


@pytest.fixture
def stage(shared_stage):
    shared_stage.set()
    return shared_stage
