"""The rewriter without the gate, and Node as a judge of what it writes."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from analyzer.program import Program
from rewriter.proposals import KINDS
from rewriter.search import best_proposal
from rewriter.survey import Survey


def rewrite(library, kinds=KINDS):
    """Takes every proposal unchecked, so that no fault of the rewriter hides behind the gate."""
    survey, proposals = Survey(Program(library)), []
    while proposal := best_proposal(survey, kinds):
        proposals.append(proposal)
        survey.update(survey.program.updated(proposal.changes))
        assert len(proposals) < 100
    return survey.program.library, proposals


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
