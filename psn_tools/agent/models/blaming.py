"""How a symbolic model reflects: by which call in the trace first broke its contract."""

from __future__ import annotations

from psn_tools.agent.concepts.conditions import listed
from psn_tools.agent.concepts.contracts import Contract
from psn_tools.agent.concepts.operators import Blame, Issue, Reflect, Reflection
from sandbox.runs import Call


def reflect_on_trace(request: Reflect) -> Reflection:
    contracts = {child.name: child.contract for child in request.children}
    calls = (call for call in request.call.children if call.name in contracts)
    guilty = next((call for call in calls if _is_to_blame(call, contracts[call.name])), None)
    if guilty is None:
        unexplained = Issue("other", 0.5, "follow the recipe", request.feedback, "")
        return Reflection(request.diagnoses or (unexplained,), ())
    broken = listed(contracts[guilty.name].broken_promises(guilty))
    feedback = guilty.error.message if guilty.error else f"it returned without getting {broken}"
    return Reflection((), (Blame(guilty.name, 0.9, feedback),))


def _is_to_blame(call: Call, contract: Contract) -> bool:
    """Whether a call broke its contract. A helper that promises nothing only hands blame on."""
    if contract.kept_by(call) or contract.unmet_needs(call):
        return False
    return bool(contract.effects) or any(c.kind == "skill" and c.error for c in call.children)
