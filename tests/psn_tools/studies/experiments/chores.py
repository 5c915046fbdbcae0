"""Jobs for executors, in a module that their workers can import."""

import os
import signal
import time

from analyzer.errors import PsnError


def square(number):
    if number < 0:
        raise PsnError("no negative numbers")
    return number**3 // number


def die_at_first(job):
    """Leaves a mark for each try, and is killed in the first `deaths` of them."""
    marks, deaths = job
    with marks.open("a") as file:
        file.write("x")
    if len(marks.read_text()) <= deaths:
        os.kill(os.getpid(), signal.SIGKILL)
    return marks.read_text()


def linger(marks):
    if marks.name == "quick":
        wait_for(lambda: (marks.parent / "slow").exists())
        return
    marks.with_suffix(".new").write_text(str(os.getpid()))
    marks.with_suffix(".new").rename(marks)
    time.sleep(120)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found
