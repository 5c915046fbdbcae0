"""Refuses a fault that could never strike, since the run would seem to have withstood it."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches

from analyzer.errors import PsnError
from analyzer.program import Program
from sandbox.world import Fault


def require_known_faults(program: Program, faults: Iterable[Fault]) -> None:
    for fault in faults:
        if fault.nth is not None and fault.nth < 1:
            raise PsnError(
                f"the fault for {fault.call!r} has nth = {fault.nth}; calls count from 1"
            )
        if _is_declared(program, fault):
            continue
        written = _written_names(program, fault)
        if fault.call not in written:
            known = sorted({*program.entries, *program.host.primitives, *written})
            close = get_close_matches(fault.call, known, n=1)
            raise PsnError(
                f"a fault names {fault.call!r}, which is no skill, primitive or method of the bot"
                + (f"; did you mean {close[0]}?" if close else "")
            )


def _is_declared(program: Program, fault: Fault) -> bool:
    host, (owner, _, member) = program.host, fault.call.partition(".")
    if fault.call in program.entries or fault.call in host.primitives:
        return True
    if owner == "window":  # A trace's name for whichever chest or furnace is open.
        return any(host.member(shape, member) for shape in host.types)
    if fault.kind == "missing":
        return owner == "mcData" or host.declaration(fault.call) is not None
    return owner == "bot" and host.declaration(fault.call) is not None


def _written_names(program: Program, fault: Fault) -> set[str]:
    """The names in the code that a fault could strike, such as members that a skill adds to the
    bot."""
    entries = (*program.entries.values(), *program.helpers)
    nodes = (node for e in entries for node in e.source.of_type("identifier", "member_expression"))
    names = {"".join(node.text.replace("?.", ".").split()) for node in nodes}
    return {name for name in names if fault.kind == "missing" or name.startswith("bot.")}
