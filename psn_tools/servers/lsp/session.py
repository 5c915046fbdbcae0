"""The open files of one editor, and the answer to each of its requests."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from analyzer.errors import PsnError
from analyzer.findings import Finding
from analyzer.hosts.projects import is_code
from analyzer.program import Entry
from analyzer.tree import Node
from psn_tools.servers.lsp import names
from psn_tools.servers.lsp.places import Places
from psn_tools.servers.lsp.projects import Project, as_buffer, project_of

_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Information,
}
_AtPosition = lsp.HoverParams | lsp.DefinitionParams | lsp.ReferenceParams | lsp.RenameParams


class Session:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._buffers: dict[Path, str] = {}
        self._uris: dict[Path, str] = {}
        self._projects: dict[Path, Project] = {}
        self._by_root: dict[Path, Project] = {}

    def changed(
        self, params: lsp.DidOpenTextDocumentParams | lsp.DidChangeTextDocumentParams
    ) -> None:
        uri = params.text_document.uri
        if (path := _path(uri)) is None or not is_code(path):
            return
        self._uris[path] = uri
        self._buffers[path] = as_buffer(self._server.workspace.get_text_document(uri).source)
        if path not in self._projects:
            self._adopt(path)
        self._projects[path].follow(path)
        self._publish(self._projects[path], first=path)

    def closed(self, params: lsp.DidCloseTextDocumentParams) -> None:
        path = _path(params.text_document.uri)
        if path is None or self._buffers.pop(path, None) is None:
            return
        self._send(self._uris.pop(path), [])
        if project := self._projects.pop(path, None):
            project.refresh()  # The edits may have been thrown away.
            self._publish(project)

    def changed_on_disk(self, _: object) -> None:
        for project in dict.fromkeys(self._projects.values()):
            project.refresh()
            self._publish(project)

    def actions(self, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        if (opened := self._opened(params.text_document.uri)) is None:
            return []
        places, entry = opened
        return [
            action
            for finding in _findings(places.project, entry.name)
            if _share_a_line(places.of_finding(finding), params.range)
            for action in _actions(places, entry, finding, params.text_document.uri)
        ]

    def hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        if (found := self._leaf(params)) is None:
            return None
        places, entry, leaf = found
        if (text := names.explanation_of(places.project.program, entry, leaf)) is None:
            return None
        content = lsp.MarkupContent(lsp.MarkupKind.PlainText, text)
        return lsp.Hover(content, places.of_bytes(entry, leaf.start, leaf.end))

    def definition(self, params: lsp.DefinitionParams) -> lsp.Location | None:
        if (found := self._leaf(params)) is None:
            return None
        places, entry, leaf = found
        spot = names.declaration_of(places.project.program, entry, leaf)
        return spot and self._location(places, *spot)

    def references(self, params: lsp.ReferenceParams) -> list[lsp.Location]:
        if opened := self._opened(params.text_document.uri):
            opened[0].project.refresh()
        if (found := self._leaf(params)) is None:
            return []
        places, entry, leaf = found
        program = places.project.program
        left_out = not params.context.include_declaration and names.declaration_of(
            program, entry, leaf
        )
        spots = (spot for spot in names.mentions_of(program, entry, leaf) if spot != left_out)
        return [location for spot in spots if (location := self._location(places, *spot))]

    def rename(self, params: lsp.RenameParams) -> lsp.WorkspaceEdit:
        from psn_tools.servers.lsp.renaming import renaming  # It loads the sandbox.

        if opened := self._opened(params.text_document.uri):
            opened[0].project.read()
        found = self._leaf(params)
        spot = found and names.declaration_of(found[0].project.program, *found[1:])
        if not (found and spot):
            raise PsnError("psn renames only the library's own functions")
        abilities = self._server.client_capabilities.workspace
        operations = (
            abilities and abilities.workspace_edit and abilities.workspace_edit.resource_operations
        )
        moves_files = lsp.ResourceOperationKind.Rename in (operations or ())
        function = f"{spot[0].name}.{spot[1].text}"
        return renaming(found[0], function, params.new_name, moves_files=moves_files)

    def completion(self, params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
        if (opened := self._opened(params.text_document.uri)) is None:
            return []
        places, entry = opened
        place = places.in_file(places.project.path_of(entry.name), params.position)
        for program in places.project.finished(entry.name, place):
            if leaf := places.leaf_at(program.entries[entry.name], place):
                fitting = names.names_for(program, program.entries[entry.name], leaf)
                return [
                    lsp.CompletionItem(n, kind=lsp.CompletionItemKind.Constant) for n in fitting
                ]
        return []

    def _adopt(self, path: Path) -> None:
        workspace = self._server.workspace
        uris = [*workspace.folders, *filter(None, [workspace.root_uri])]
        folders = [folder for uri in uris if (folder := _path(uri))]
        self._projects[path] = project_of(path, folders, self._buffers, self._by_root)

    def _publish(self, project: Project, first: Path | None = None) -> None:
        """Publishes the findings of all open files of a library, as an edit can affect any of
        them."""
        places = Places(project, self._server.workspace.position_codec)
        paths = [path for path, its in self._projects.items() if its is project]
        for path in sorted(paths, key=lambda path: path != first):
            findings = _findings(project, project.skills[path]) if path in project.skills else []
            self._send(self._uris[path], [_diagnostic(places, each) for each in findings])

    def _send(self, uri: str, diagnostics: list[lsp.Diagnostic]) -> None:
        self._server.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(uri, diagnostics)
        )

    def _opened(self, uri: str) -> tuple[Places, Entry] | None:
        path = _path(uri)
        if path is None or path not in self._projects or path not in self._projects[path].skills:
            return None
        project = self._projects[path]
        places = Places(project, self._server.workspace.position_codec)
        return places, project.program.entries[project.skills[path]]

    def _leaf(self, params: _AtPosition) -> tuple[Places, Entry, Node] | None:
        if (opened := self._opened(params.text_document.uri)) is None:
            return None
        places, entry = opened
        leaf = places.leaf_at(
            entry, places.in_file(places.project.path_of(entry.name), params.position)
        )
        return (places, entry, leaf) if leaf else None

    def _location(self, places: Places, entry: Entry, node: Node) -> lsp.Location | None:
        """Where a node is. None in a file of the host, which is no part of the library."""
        if entry in places.project.program.helpers:
            return None
        path = places.project.path_of(entry.name)
        uri = self._uris.get(path, path.as_uri())
        return lsp.Location(uri, places.of_bytes(entry, node.start, node.end))


def _path(uri: str) -> Path | None:
    """A URI's path, with its folder resolved as a library's is. The file itself may be a link."""
    if (text := to_fs_path(uri)) is None:
        return None
    path = Path(text)
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _findings(project: Project, skill: str) -> list[Finding]:
    return project.linter.findings(project.program, [skill])


def _diagnostic(places: Places, finding: Finding) -> lsp.Diagnostic:
    severity = _SEVERITIES[finding.severity]
    return lsp.Diagnostic(
        places.of_finding(finding), finding.message, severity, code=finding.rule, source="psn"
    )


def _share_a_line(one: lsp.Range, other: lsp.Range) -> bool:
    return one.start.line <= other.end.line and other.start.line <= one.end.line


def _actions(places: Places, entry: Entry, finding: Finding, uri: str) -> Iterator[lsp.CodeAction]:
    start = entry.source.own.start
    for repair in filter(None, (finding.fix, finding.suggestion)):
        edits = [
            lsp.TextEdit(places.of_bytes(entry, start + edit.start, start + edit.end), edit.text)
            for edit in repair.edits
        ]
        yield lsp.CodeAction(
            repair.title,
            kind=lsp.CodeActionKind.QuickFix,
            diagnostics=[_diagnostic(places, finding)],
            is_preferred=repair is finding.fix,
            edit=lsp.WorkspaceEdit({uri: edits}),
        )
