"""`psn edit`."""

from __future__ import annotations

import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import click

from analyzer.errors import PsnError
from analyzer.library import ChangeSet, Skill
from psn_tools.cli.options import PATH, settings_options, tell
from psn_tools.cli.unchecked import HOW_TO_ADMIT, unchecked_option
from psn_tools.libraries.formats.stored import with_line_feeds
from psn_tools.libraries.inputs import MAX_TEXT_BYTES, decode, read_file
from psn_tools.libraries.settings import Settings
from psn_tools.text.terminal import hint
from psn_tools.tools.execution.running import require_skills
from psn_tools.tools.gating import verdict_as_text
from psn_tools.tools.workspace import Workspace


@click.command("edit")
@click.argument("lib", type=PATH)
@click.argument("skill")
@settings_options("lib")
@click.option("--preserve", is_flag=True, help="The edit must behave as the old version did.")
@unchecked_option
def command(
    lib: Path, skill: str, settings: Settings, preserve: bool, refuse_unchecked: bool | None
) -> None:
    """Open a skill in $EDITOR, and save the result if the gate accepts it.

    An edit that is not saved is kept in a file, which the command names.

    \b
    Example:
      psn edit ckpt/skill craftChest
      EDITOR='code --wait' psn edit skills.json craftChest --preserve
    """
    with Workspace(lib, settings=settings, refuse_unchecked=refuse_unchecked) as workspace:
        workspace.gate.program.host.require("edit")
        require_skills(workspace.library, [skill], str(lib))
        original = workspace.gate.program.skills[skill].skill
        draft, status = _draft_of(original), 1
        untouched = draft.read_bytes()
        try:
            status = _edit(workspace, original, draft, preserve)
        finally:
            if status == 0 or not draft.exists() or draft.read_bytes() == untouched:
                draft.unlink(missing_ok=True)
            else:
                tell(f"Your edit is kept in {draft}.")
    sys.exit(status)


def _draft_of(skill: Skill) -> Path:
    """A file that only its owner can read. Its suffix tells the editor the language."""
    handle, name = tempfile.mkstemp(".ts" if skill.form == "typescript" else ".js", "psn-edit-")
    with os.fdopen(handle, "w", encoding="utf-8", errors="backslashreplace") as file:
        file.write(skill.code.removesuffix("\n") + "\n")
    return Path(name)


def _edit(workspace: Workspace, original: Skill, draft: Path, preserve: bool) -> int:
    """Opens the editor, gates the edit, and gives the exit status.

    On a terminal, a refused edit can be opened again.
    """
    while True:
        code = _edited(draft, original)
        if code == with_line_feeds(original.code):
            tell("Nothing was changed.")
            return 0
        current = workspace.reload().skills.get(original.name)
        if current is None or current.code != original.code:
            raise PsnError(f"{original.name} was changed in {workspace.path} while you edited it")
        changes = ChangeSet(put=(replace(current, code=code),))
        verdict = workspace.gate.judge(changes, preserve=preserve)
        click.echo(verdict_as_text(verdict, workspace.library))
        if verdict.accepted:
            workspace.save(verdict)
            tell(f"Written. {hint('undo', workspace.path)} takes it back.")
            return 0
        if verdict.unchecked:
            tell(HOW_TO_ADMIT)
        if not (sys.stdin.isatty() and click.confirm("Edit it again?", default=True, err=True)):
            return 1


def _edited(draft: Path, original: Skill) -> str:
    try:
        click.edit(filename=str(draft))
    except click.ClickException as error:
        raise PsnError(error.message) from None
    code = with_line_feeds(decode(read_file(draft, MAX_TEXT_BYTES), draft))
    return code if original.code.endswith("\n") else code.removesuffix("\n")
