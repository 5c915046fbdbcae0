"""A skill's code as a model should see it."""

from __future__ import annotations

from analyzer.library import Library
from analyzer.program import Program
from psn_tools.tools.execution.running import require_skills


def code_with_callees(library: Library, *skills: str) -> str:
    """The code of these skills and of each entry that they need, in the library's order."""
    require_skills(library, skills)
    program = Program(library)
    needed = program.dependencies([program.skills[name].name for name in skills])
    return "\n\n".join(library[name].code.strip() for name in needed)
