"""`psn lsp`."""

from __future__ import annotations

import gc
from importlib.util import find_spec

import click

from analyzer.errors import PsnError

_COLLECTION_THRESHOLDS = (10_000, 3, 50)


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # VS Code's clients add it.
def command() -> None:
    """Serve findings, fixes and navigation to an editor, on standard streams.

    \b
    Example:
      psn lsp
    """
    if not find_spec("pygls"):
        raise PsnError('`psn lsp` needs its extra: run `pip install ".[lsp]"` in a clone of psn')
    from psn_tools.servers.lsp.server import language_server

    # Young objects are searched in batches too small to hold up a keystroke, and old ones seldom.
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    language_server().start_io()
