"""psn steer"""

from __future__ import annotations

from pathlib import Path

import click

from analyzer.errors import PsnError
from psn_tools.agent.session.steering import add_task, overrule, retry_task
from psn_tools.agent.store.reading import read_run
from psn_tools.cli.options import PATH
from psn_tools.text.terminal import printable

_NUMBER = click.IntRange(1)


@click.command("steer")
@click.argument("run", type=PATH)
@click.option("--add", metavar="TEXT", help="A new task in words, which comes before the others.")
@click.option("--retry", type=_NUMBER, metavar="N", help="Try the task of iteration N again.")
@click.option("--done", type=_NUMBER, metavar="N", help="Overrule the judge: N did its task.")
@click.option("--failed", type=_NUMBER, metavar="N", help="Overrule the judge: N did not.")
@click.option("--reason", default="", help="With --done or --failed. The model is told of it.")
def command(
    run: Path, add: str | None, retry: int | None, done: int | None, failed: int | None, reason: str
) -> None:
    """Add or retry a task of a run, or overrule its judge. psn learn then goes on.

    \b
    Example:
      psn steer runs/first --add "Build a bridge over the river"
      psn steer runs/first --failed 7 --reason "The shelter has no roof"
    """
    if [add, retry, done, failed].count(None) != 3:
        raise PsnError("give one of --add, --retry, --done and --failed")
    if reason and not (done or failed):
        raise PsnError("--reason goes with --done or --failed")
    if add is not None:
        add_task(run, add)
        said = f"Added {add!r}."
    elif retry:
        said = f"{retry_task(run, retry)!r} is tried next."
    elif done:
        said = f"{overrule(run, done, True, reason)!r} now counts as done."
    else:
        said = f"{overrule(run, failed or 0, False, reason)!r} now counts as failed, and is next."
    held = len(read_run(run).iterations)
    click.echo(printable(f"{said} To go on, run psn learn with --iterations above {held}."))
