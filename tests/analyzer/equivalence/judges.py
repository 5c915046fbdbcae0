"""The two judges of a pair of versions: the validator, and Node."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from analyzer.equivalence.proof import Prover
from analyzer.library import HostSettings, Library, Skill
from analyzer.program import Program


def program(entries, host="voyager"):
    """`entries` is the code of `main`, or a table of all entries."""
    table = {"main": entries} if isinstance(entries, str) else entries
    return Program(Library.of((Skill(*each) for each in table.items()), HostSettings(host)))


def proof(old, new, host="voyager"):
    return Prover(program(old, host), program(new, host)).prove("main")


@contextmanager
def node():
    """Gives a function from two versions to `same`, `different` or `invalid`."""
    if not shutil.which("node"):
        pytest.skip("Node is not installed")
    command = ["node", str(Path(__file__).with_name("on_node.js"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def verdict(*versions):
            codes = [v if isinstance(v, str) else "\n".join(v.values()) for v in versions]
            process.stdin.write(json.dumps(codes).encode() + b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        yield verdict
