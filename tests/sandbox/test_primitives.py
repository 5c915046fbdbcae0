import pytest

from analyzer.hosts.registry import profile
from analyzer.library import HostSettings
from sandbox.sandbox import Sandbox
from tests.sandbox.primitive_scenes import SCENES


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox() as started:
        yield started


@pytest.mark.parametrize("scene", SCENES, ids=str)
def test_outcome(sandbox, scene):
    run = sandbox.run(scene.program(), "play", scene.case())

    if scene.throws is None:
        assert (run.status, run.error, run.result) == ("ok", None, scene.gives)
    else:
        assert run.status == "error"
        assert scene.throws in run.error.message
        assert not run.error.crash
    expected = scene.has if scene.ends_with is None else scene.ends_with
    assert scene.certain(run.trace.after.inventory) == scene.certain(expected)
    assert run.state.inventory.items() >= scene.handed_back.items()
    assert scene.says in run.chat[-1] if scene.says else not run.chat


@pytest.mark.parametrize("host", ["voyager", "psn"])
def test_every_primitive_has_a_scene(host):
    code = " ".join(scene.code for scene in SCENES)
    assert [name for name in profile(HostSettings(host)).primitives if f"{name}(" not in code] == []
