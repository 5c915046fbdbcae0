"""The entry point. A subcommand's module is imported only when it is used."""

from __future__ import annotations

import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from analyzer.errors import PsnError
from psn_tools.text.terminal import printable

# Each is the `command` of the module with its name.
COMMANDS = (
    "lint",
    "rule",
    "graph",
    "run",
    "test",
    "compare",
    "refactor",
    "rename",
    "extract",
    "inline",
    "merge",
    "repair",
    "undo",
    "gate",
    "edit",
    "textconv",
    "mcp",
    "lsp",
    "serve",
    "learn",
    "steer",
    "transcript",
    "export",
    "report",
    "gif",
    "experiment",
)


class _CannotDoJob(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        gc.disable()  # What an import makes is no garbage, and searching it slows the start.
        try:
            command: click.Command = import_module(f"psn_tools.cli.{cmd_name}").command
        finally:
            gc.enable()
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PsnError as error:
            raise _CannotDoJob(printable(str(error))) from None
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` has had enough.
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise _CannotDoJob(printable(cause)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="psn-tools", prog_name="psn")
def main() -> None:
    """Lint, test, refactor and learn libraries of Mineflayer skills.

    The exit status is 0 if all is fine, 1 if the answer is no, and 2 if the command could not do
    its job.

    \b
    Example:
      psn lint ckpt/skill/skills.json
      psn refactor ckpt/skill/skills.json
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
