"""`psn gif`."""

from __future__ import annotations

from pathlib import Path

import click

from analyzer.errors import PsnError
from psn_tools.agent.store.reading import read_checkpoint, read_stored_options
from psn_tools.cli.saving import force_option
from psn_tools.games import plays_crafter
from psn_tools.libraries.transaction import require_free, write_files
from psn_tools.text.terminal import counted


@click.command("gif")
@click.argument("run", type=click.Path(path_type=Path))
@click.option(
    "--episode",
    "number",
    metavar="N",
    type=click.IntRange(1),
    help="Counted from 1.  [default: the one with the highest reward]",
)
@click.option("--out", metavar="FILE.gif", type=click.Path(path_type=Path), required=True)
@force_option
def command(run: Path, number: int | None, out: Path, force: bool) -> None:
    """Save an episode of a Crafter run as a GIF, by playing its actions again.

    \b
    Example:
      psn gif runs/crafter --episode 20 --out last.gif
    """
    checkpoint, options = read_checkpoint(run), read_stored_options(run)
    if options is None or not plays_crafter(checkpoint.host):
        raise PsnError(f"{run}: only a run in Crafter has pictures")
    from bridge.crafter.gif import as_gif, steps_per_frame
    from psn_tools.agent.domains.crafter.domain import saved_episodes

    episodes = saved_episodes(checkpoint.game)
    if number and number > len(episodes):
        raise PsnError(f"{run}: there is no episode {number}; the last is {len(episodes)}")
    episode = episodes[number - 1] if number else max(episodes, key=lambda each: each.reward)
    require_free(out, force)
    write_files({out: as_gif(options.seed, episode)})
    stride = steps_per_frame(episode)
    steps = counted(len(episode.actions), "step") + (f" at {stride} a frame" if stride > 1 else "")
    click.echo(f"Wrote {out}: episode {episode.number}, {steps}, reward {episode.reward:g}.")
