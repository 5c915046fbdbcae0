"""The validator against Node. PSN_PROOF_PAIRS sets how many pairs are tried."""

import os
from collections import Counter

from tests.analyzer.equivalence.judges import node, proof
from tests.analyzer.equivalence.refactors import pair

PAIRS = int(os.environ.get("PSN_PROOF_PAIRS", "300"))


def test_no_pair_that_node_tells_apart_is_proved():
    counts = Counter()
    with node() as verdict:
        for seed in range(PAIRS):
            old, new, planted = pair(seed)
            seen, proved = verdict(old, new), proof(old, new).proved
            assert seen == "same" or not proved, f"seed {seed}\n{old}\n\n{new}"
            counts["slip" if planted else "no slip", seen, "proved" if proved else "unknown"] += 1
    print(*sorted(counts.items()), sep="\n")
    # The test says little unless both judges often come to an answer.
    assert counts["no slip", "same", "proved"] > PAIRS / 10
    assert counts["no slip", "different", "unknown"] > PAIRS / 20
    assert counts["slip", "different", "unknown"] > PAIRS / 10
