"""Lint, test, refactor and learn libraries of Mineflayer skills.

The names here and in `psn_tools.testing` are the public API. Each is imported on first use, so
that a command starts without loading the parts that it does not need.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from analyzer.errors import PsnError as PsnError
    from analyzer.findings import Finding as Finding
    from analyzer.library import ChangeSet as ChangeSet
    from analyzer.library import Library as Library
    from analyzer.library import Skill as Skill
    from psn_tools.agent.concepts.options import LearnOptions as LearnOptions
    from psn_tools.agent.mending.repairing import repair as repair
    from psn_tools.agent.mending.results import Repair as Repair
    from psn_tools.agent.mending.results import RepairPlan as RepairPlan
    from psn_tools.agent.models.chat import Sampling as Sampling
    from psn_tools.agent.models.chat import Service as Service
    from psn_tools.agent.session.running import Ending as Ending
    from psn_tools.agent.session.running import learn as learn
    from psn_tools.games import Connection as Connection
    from psn_tools.gate.gate import Gate as Gate
    from psn_tools.gate.verdict import Verdict as Verdict
    from psn_tools.libraries.loading import load as load
    from psn_tools.libraries.observations import observed_world as observed_world
    from psn_tools.tools.execution.comparing import compare as compare
    from psn_tools.tools.execution.running import run as run
    from psn_tools.tools.execution.testing import TestedSkill as TestedSkill
    from psn_tools.tools.execution.testing import test as test
    from psn_tools.tools.graphs import Graph as Graph
    from psn_tools.tools.graphs import graph as graph
    from psn_tools.tools.linting.checking import lint as lint
    from psn_tools.tools.refactoring.on_demand import extract as extract
    from psn_tools.tools.refactoring.on_demand import inline as inline
    from psn_tools.tools.refactoring.on_demand import merge as merge
    from psn_tools.tools.refactoring.on_demand import rename as rename
    from psn_tools.tools.refactoring.planning import refactor as refactor
    from psn_tools.tools.refactoring.results import Refactor as Refactor
    from psn_tools.tools.refactoring.results import RefactorPlan as RefactorPlan
    from psn_tools.tools.retrieval import code_with_callees as code_with_callees
    from psn_tools.tools.workspace import Workspace as Workspace
    from sandbox.differential.compare import Comparison as Comparison
    from sandbox.jobs.goals import Goal as Goal
    from sandbox.jobs.judging import Job as Job
    from sandbox.runs import Call as Call
    from sandbox.runs import Run as Run
    from sandbox.world import Case as Case
    from sandbox.world import Fault as Fault
    from sandbox.world import PlacedBlock as PlacedBlock
    from sandbox.world import World as World

_EXPORTS = {
    "psn_tools.tools.execution.comparing": ("compare",),
    "psn_tools.tools.execution.running": ("run",),
    "psn_tools.tools.execution.testing": ("TestedSkill", "test"),
    "psn_tools.gate.gate": ("Gate",),
    "psn_tools.tools.workspace": ("Workspace",),
    "psn_tools.tools.retrieval": ("code_with_callees",),
    "psn_tools.gate.verdict": ("Verdict",),
    "sandbox.differential.compare": ("Comparison",),
    "sandbox.jobs.goals": ("Goal",),
    "sandbox.jobs.judging": ("Job",),
    "sandbox.runs": ("Call", "Run"),
    "sandbox.world": ("Case", "Fault", "PlacedBlock", "World"),
    "analyzer.errors": ("PsnError",),
    "analyzer.findings": ("Finding",),
    "analyzer.library": ("ChangeSet", "Library", "Skill"),
    "psn_tools.tools.graphs": ("Graph", "graph"),
    "psn_tools.agent.concepts.options": ("LearnOptions",),
    "psn_tools.agent.session.running": ("Ending", "learn"),
    "psn_tools.games": ("Connection",),
    "psn_tools.agent.models.chat": ("Sampling", "Service"),
    "psn_tools.agent.mending.repairing": ("repair",),
    "psn_tools.agent.mending.results": ("Repair", "RepairPlan"),
    "psn_tools.tools.linting.checking": ("lint",),
    "psn_tools.libraries.observations": ("observed_world",),
    "psn_tools.libraries.loading": ("load",),
    "psn_tools.tools.refactoring.planning": ("refactor",),
    "psn_tools.tools.refactoring.on_demand": ("extract", "inline", "merge", "rename"),
    "psn_tools.tools.refactoring.results": ("Refactor", "RefactorPlan"),
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name]), name)

    def __dir__() -> list[str]:
        return __all__
