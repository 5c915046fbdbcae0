import pytest

from psn_tools.gate.gate import Gate
from sandbox.sandbox import Sandbox
from tests.libraries import library_of


@pytest.fixture(scope="session")
def warm_sandbox():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def gate_of(warm_sandbox):
    """Opens a gate on these snippets. All share one worker, which is slow to start."""

    def gate_of(*snippets, host="voyager", refuse_unchecked=True, **named):
        gate = Gate(library_of(*snippets, host=host, **named), refuse_unchecked=refuse_unchecked)
        gate.sandbox = warm_sandbox
        return gate

    return gate_of
