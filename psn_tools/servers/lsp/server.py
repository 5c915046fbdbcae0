"""Serves a session over the Language Server Protocol."""

from __future__ import annotations

from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from analyzer.errors import PsnError
from psn_tools.servers.lsp.session import Session


def language_server() -> LanguageServer:
    # pygls applies partial changes by Python's idea of a line, which is not the protocol's.
    server = LanguageServer("psn", version("psn-tools"), lsp.TextDocumentSyncKind.Full)
    session, told = Session(server), set[str]()

    def on_notification(method: str, handler: Callable[[Any], None]) -> None:
        @server.feature(method)
        def handle(params: Any) -> None:
            try:
                handler(params)
            except (PsnError, OSError) as error:
                # The same fault comes again with each keystroke.
                if (message := f"psn: {error}") not in told:
                    told.add(message)
                    server.window_show_message(
                        lsp.ShowMessageParams(lsp.MessageType.Warning, message)
                    )

    def on_request(method: str, handler: Callable[[Any], object], options: object = None) -> None:
        @server.feature(method, options)
        def handle(params: Any) -> object:
            try:
                return handler(params)
            except (PsnError, OSError) as error:
                raise JsonRpcException(str(error), lsp.LSPErrorCodes.RequestFailed) from None

    on_notification(lsp.TEXT_DOCUMENT_DID_OPEN, session.changed)
    on_notification(lsp.TEXT_DOCUMENT_DID_CHANGE, session.changed)
    on_notification(lsp.TEXT_DOCUMENT_DID_CLOSE, session.closed)
    on_notification(lsp.TEXT_DOCUMENT_DID_SAVE, session.changed_on_disk)
    on_notification(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, session.changed_on_disk)
    quick_fixes = lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix])
    on_request(lsp.TEXT_DOCUMENT_CODE_ACTION, session.actions, quick_fixes)
    on_request(lsp.TEXT_DOCUMENT_HOVER, session.hover)
    on_request(lsp.TEXT_DOCUMENT_DEFINITION, session.definition)
    on_request(lsp.TEXT_DOCUMENT_REFERENCES, session.references)
    on_request(lsp.TEXT_DOCUMENT_RENAME, session.rename)
    on_request(lsp.TEXT_DOCUMENT_COMPLETION, session.completion, lsp.CompletionOptions([*"\"'."]))
    return server
