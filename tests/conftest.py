import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.warm_workers import WarmWorker, close_idle

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_lint_cache(tmp_path_factory):
    """No test, and no process that one starts, touches the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PSN_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def corpus():
    """The folder of public libraries, which are not part of this project."""
    folder = os.environ.get("PSN_CORPUS")
    if not folder:
        pytest.skip("PSN_CORPUS names no folder of real libraries")
    return Path(folder)


@pytest.fixture(autouse=True)
def warm_workers(request):
    """The sandbox's own tests start their workers as the product does."""
    with pytest.MonkeyPatch.context() as patch:
        if request.path.is_relative_to(Path(__file__).parent / "psn_tools"):
            patch.setattr("sandbox.sandbox.Worker", WarmWorker)
        yield


def pytest_sessionfinish():
    close_idle()
