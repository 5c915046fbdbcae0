"""Where a new function goes, and whether the host would still load the library then."""

from __future__ import annotations

from dataclasses import replace

from analyzer.library import Library
from analyzer.program import Program
from analyzer.scopes import Binding
from rewriter.matching.outline import Outline
from rewriter.proposals import Proposal, Wishes

_NO_NEW_ENTRY = (
    "it needs a new function, and the entries must match the vectordb folder;"
    " name a file that your host loads with `--shared-file`"
)
_NO_TYPES = "it needs a new function, and psn writes no TypeScript types"


def placed(program: Program, proposal: Proposal, wishes: Wishes) -> Proposal:
    """The proposal, with the entry that its function goes into or the reason why it cannot
    apply."""
    library, why_apart = program.library, program.host.linker.why_apart
    users = {*proposal.callers, *proposal.uses}
    home = program.entries.get(proposal.callers[0]) if proposal.callers else None
    if proposal.added and home and home.skill.form == "typescript":
        return replace(proposal, home=home.name, obstacle=_NO_TYPES)
    if len(users) == 1 and (why_apart or is_one_script(library)):
        return replace(proposal, home=proposal.callers[0]) if proposal.added else proposal
    if proposal.added and library.fixed_keys and not why_apart and not wishes.has_shared_file:
        return replace(proposal, obstacle=_NO_NEW_ENTRY)
    return replace(proposal, obstacle=why_apart if proposal.added or proposal.uses else "")


def may_be_called(program: Program, home: Outline, function: Binding) -> bool:
    """Whether other entries may rely on a function.

    Voyager replaces an entry whole when it learns that skill again, and its helpers are gone.
    """
    is_kept = home.entry.is_module or not program.library.fixed_keys
    return is_kept or function is home.entry.main_binding


def is_one_script(library: Library) -> bool:
    return library.fixed_keys and len(library) == 1
