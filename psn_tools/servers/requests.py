"""What a client may ask of the gate, over any protocol."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from psn_tools.libraries.world_files import as_world
from sandbox.world import World

Code = Annotated[str, Field(description="The whole function, with any helpers that it declares.")]
Arguments = Annotated[
    Sequence[Any], Field(description="The arguments after `bot`, as JSON values.")
]
Goal = Annotated[
    dict[str, int] | None,
    Field(description='What the bot must gain and hold in the end, such as {"chest": 1}.'),
]
Start = Annotated[
    dict[str, Any] | list[Any] | None,
    Field(
        description='Where the bot starts, such as {"inventory": {"stick": 2}, "nearby": '
        '{"crafting_table": 1, "cow": 2}}. The land around is natural, with its own '
        'trees and ores, unless "terrain" is "flat". A world from another reply does too.'
    ),
]


def world_of(start: Start, seed: int) -> World | None:
    """A start is a world's JSON, an observation of Voyager's, or its list of events."""
    return None if start is None else as_world(start, seed)
