"""`psn serve` and its Node client."""

import io
import json
import subprocess
from pathlib import Path

import psn_tools as psn
from psn_tools.servers.gate_stream import serve
from tests.psn_tools.servers.conftest import CHOP, MISSPELT, PSN, SAW, WITH_PSN


def test_each_request_gets_one_reply_and_a_bad_one_is_a_refusal(library):
    requests = [{"code": MISSPELT}, {"cod": CHOP}, [], {"retrieve": ["saw"]}, {"code": CHOP}]
    lines = [b"\xff", b"{", b"x" * 25_000_000, b"", *(json.dumps(r).encode() for r in requests)]
    output = io.BytesIO()
    with psn.Workspace(library) as workspace:
        serve(workspace, io.BytesIO(b"\r\n".join(lines)), output)
    *bad, refused, misspelt, no_object, code, accepted = map(
        json.loads, output.getvalue().splitlines()
    )
    causes = ("UTF-8", "not valid JSON", "larger than 10 MB", "unknown key", "a JSON object")
    for reply, cause in zip([*bad, misspelt, no_object], causes, strict=True):
        assert reply["accepted"] is False
        assert cause in reply["error"]
    assert 'Did you mean "oak_log"' in refused["feedback"]
    assert code == {"code": f"{CHOP}\n\n{SAW}"}
    assert accepted["accepted"]


def test_a_node_program_checks_from_its_bots_state_and_ends_by_itself(library, tmp_path):
    client = subprocess.run([*PSN, "serve", "--node-client"], capture_output=True, check=True)
    (tmp_path / "psn_gate.mjs").write_bytes(client.stdout)
    program = [str(Path(__file__).with_name("use_client.mjs")), tmp_path / "psn_gate.mjs", library]
    ran = subprocess.run(["node", *program], env=WITH_PSN, capture_output=True, timeout=120)
    assert ran.returncode == 0, ran.stderr.decode()
    with_logs, without, no_psn = json.loads(ran.stdout)
    assert with_logs["accepted"]
    assert without["stage"] == "rehearsal"
    assert not without["accepted"]
    assert "ENOENT" in no_psn
