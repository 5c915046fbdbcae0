"""A rename as an edit of the editor's files. It passes the gate, as `psn rename` does."""

from __future__ import annotations

from dataclasses import replace

from lsprotocol import types as lsp

from analyzer.errors import PsnError
from psn_tools.libraries.inputs import decode
from psn_tools.servers.lsp.places import Places
from psn_tools.tools.refactoring.on_demand import rename


def renaming(places: Places, function: str, name: str, *, moves_files: bool) -> lsp.WorkspaceEdit:
    """The edit that renames `SKILL.FUNCTION`, and the skill's file too if the editor can do
    that."""
    project = places.project
    stored, old = project.stored, project.stored.library
    keeps_keys = old.fixed_keys or not moves_files
    plan = rename(replace(old, fixed_keys=keeps_keys), function, name, seed=project.settings.seed)
    if (result := plan.refactors[0]).status != "verified":
        raise PsnError(f"the rename is {result.status}: {result.reason}")
    stored.former_names = dict(zip([name], result.changes.remove, strict=False))
    files = {project.root / file: data for file, data in stored.render(plan.library).items()}
    gone = next((path for path, data in files.items() if data is None), None)
    edits, moves = {}, []
    for path, data in files.items():
        source = gone if gone and path not in project.skills else path
        if data is not None:
            edits[source.as_uri()] = [lsp.TextEdit(places.of_file(source), decode(data, path))]
            moves += [lsp.RenameFile(source.as_uri(), path.as_uri())] * (source != path)
    if not moves:
        return lsp.WorkspaceEdit(edits)
    documents = (
        lsp.TextDocumentEdit(lsp.OptionalVersionedTextDocumentIdentifier(uri), changes)
        for uri, changes in edits.items()
    )
    return lsp.WorkspaceEdit(document_changes=[*documents, *moves])
