import pytest

from bridge.crafter.game import CRAFTER
from sandbox.sandbox import Sandbox
from sandbox.world import Case
from tests.libraries import program_of


@pytest.fixture(scope="session")
def crafter_sandbox():
    with Sandbox(CRAFTER) as sandbox:
        yield sandbox


@pytest.fixture
def play(crafter_sandbox):
    """Runs the body of a skill in a world."""

    def run(body, world):
        program = program_of(f"async function skill(bot) {{ {body} }}", host="crafter")
        return crafter_sandbox.run(program, "skill", Case(world))

    return run
