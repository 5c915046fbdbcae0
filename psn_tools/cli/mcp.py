"""`psn mcp`."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path

import click

from analyzer.errors import PsnError
from psn_tools.cli.options import PATH, settings_options
from psn_tools.cli.unchecked import unchecked_option
from psn_tools.libraries.settings import Settings


@click.command("mcp")
@click.argument("lib", type=PATH)
@settings_options("lib")
@click.option("--apply", is_flag=True, help="Let the gate tool save what it accepts.")
@unchecked_option
def command(lib: Path, settings: Settings, apply: bool, refuse_unchecked: bool | None) -> None:
    """Serve a library's checks to a coding agent, by MCP on standard streams.

    \b
    Example:
      psn mcp ckpt/skill --apply
    """
    if not find_spec("mcp"):
        raise PsnError('`psn mcp` needs its extra: run `pip install ".[mcp]"` in a clone of psn')
    from psn_tools.servers.mcp_server import mcp_server
    from psn_tools.tools.workspace import Workspace

    with Workspace(lib, settings=settings, refuse_unchecked=refuse_unchecked) as workspace:
        mcp_server(workspace, may_write=apply).run()
