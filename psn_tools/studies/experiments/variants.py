"""The named variants. Each is nothing but settings of the one learning loop."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

_NO_NETWORK = {
    "planner": False,
    "optimizer": False,
    "refactor": False,
    "rehearsals": 0,
    "replay": False,
}

VARIANTS: Mapping[str, Mapping[str, Any]] = {
    "psn": {},
    # The paper's baselines.
    "flat": {**_NO_NETWORK, "keep": "successes", "catalogue": False, "overwrite": True},
    "static": {**_NO_NETWORK, "keep": "nothing", "planner": True},
    "react": {**_NO_NETWORK, "keep": "nothing", "memory": 0},
    "reflexion": {**_NO_NETWORK, "keep": "nothing", "memory": 5},
    # Its ablations.
    "no-optimizer": {"optimizer": False},
    "no-gating": {"gating": False},
    "no-refactor": {"refactor": False},
    "always-new": {"planner": False},
    "no-knowledge": {"knowledge": False},
    # What this project adds, taken away.
    "no-gate": {"checks": False},
    "no-rehearsal": {"rehearsals": 0},
    "no-replay": {"replay": False},
}
