"""The rewriter without the gate, and Node as a judge of what it writes."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from analyzer.program import Program
from rewriter.planning import plan
from rewriter.proposals import KINDS, Wishes
from rewriter.writing.changes import Composition


def rewrite(library, kinds=KINDS, **wishes):
    """Takes every proposal unchecked, so that no fault of the rewriter hides behind the gate."""
    proposals = plan(Program(library), Wishes(kinds, **wishes))
    return taken(library, proposals), proposals


def taken(library, proposals):
    composition = Composition(Program(library))
    for proposal in proposals:
        library = library.apply(composition.changes(proposal))
        composition.take(proposal)
    return library


def numbering():
    """A namer for all that the rules cannot name, so that any safe code is extracted."""
    numbers = count(1)
    return lambda draft: None if draft.name else (f"part{next(numbers)}", "")


@contextmanager
def node():
    """Gives a function from a library and some of its skills to what those do."""
    if not shutil.which("node"):
        pytest.skip("Node is not installed")
    command = ["node", str(Path(__file__).with_name("on_node.js"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def traces(library, skills):
            request = {
                "entries": {skill.name: skill.code for skill in library},
                "sharedScope": library.host.name != "psn",
                "skills": list(skills),
                "seeds": 18,
            }
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        yield traces
