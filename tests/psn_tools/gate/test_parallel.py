"""A gate that compares several skills at once says what a plain one says."""

import pytest

from psn_tools.gate.gate import Gate, ParallelGate
from tests.libraries import library_of

DIG = "async function dig(bot, name, count) { await mineBlock(bot, name, count); }"
CALLERS = [
    f'async function dig{block.title()}(bot) {{ await dig(bot, "{block}", {count}); }}'
    for count, block in enumerate(["clay", "dirt", "gravel", "sand"], 1)
]


@pytest.mark.parametrize(
    ("count", "accepted"),
    [("(count)", True), ("count + 1", False), ("count > 2 ? 2 : count", False)],
)
def test_the_verdict_is_that_of_a_plain_gate(monkeypatch, count, accepted):
    monkeypatch.setattr("os.cpu_count", lambda: 3)
    library = library_of(DIG, *CALLERS)
    edit = DIG.replace("count);", f"{count});")

    with Gate(library) as plain, ParallelGate(library) as parallel:
        expected, verdict = (gate.check(edit, preserve=True) for gate in (plain, parallel))

    assert verdict.accepted == accepted
    assert verdict.comparisons
    assert (verdict.comparisons, verdict.feedback) == (expected.comparisons, expected.feedback)
