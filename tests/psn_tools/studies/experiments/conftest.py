import pytest

from tests.psn_tools.browser import browser, visit

__all__ = ["browser", "visit"]


@pytest.fixture(scope="module")
def cluster():
    """A real scheduler and two worker processes, on the loopback interface."""
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as running:
        yield running
