"""Makes an episode into a GIF, by playing its actions again."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator

from bridge.crafter.episodes import Episode, action_numbers
from bridge.crafter.package import Image
from bridge.crafter.steady import SteadyCrafter

# Crafter's tiles are drawn at 16 pixels, nine to a side.
_PIXELS = 9 * 16 * 2
_FRAME_MILLISECONDS = 100
# Pillow holds every frame in memory, and an episode may have 10,000 steps.
MOST_FRAMES = 1000


def steps_per_frame(episode: Episode) -> int:
    return max(1, math.ceil(len(episode.actions) / MOST_FRAMES))


def as_gif(seed: int, episode: Episode) -> bytes:
    frames, gif = _frames(seed, episode), io.BytesIO()
    next(frames).save(
        gif, "GIF", save_all=True, append_images=frames, duration=_FRAME_MILLISECONDS, loop=0
    )
    return gif.getvalue()


def _frames(seed: int, episode: Episode) -> Iterator[Image.Image]:
    game = SteadyCrafter()
    game.generate(seed, episode.number)
    yield _frame(game)
    actions, stride = action_numbers(episode.actions), steps_per_frame(episode)
    for start in range(0, len(actions), stride):
        for action in actions[start : start + stride]:
            game.step(action)
        yield _frame(game)


def _frame(game: SteadyCrafter) -> Image.Image:
    picture = Image.fromarray(game.picture(_PIXELS // 2))
    picture = picture.quantize(method=Image.Quantize.FASTOCTREE)
    return picture.resize((_PIXELS, _PIXELS), Image.Resampling.NEAREST)
