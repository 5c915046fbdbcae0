"""What the curriculum and the templates go by: the game's roles, and the tuned thresholds."""

from __future__ import annotations

from bridge.crafter.rules import COLLECT, PLACE, WALKABLE

SOURCES = {item: block for block, rule in COLLECT.items() for item in rule["receive"]}
"""The block that each item is collected from."""
ROCK = next(name for name, rule in PLACE.items() if name in rule["uses"])
"""The block that can be dug out and put back."""
TUNNEL = COLLECT[ROCK]["leaves"]
MINERALS = tuple(block for block, rule in COLLECT.items() if rule["leaves"] == TUNNEL)
ORES = tuple(block for block in MINERALS if block != ROCK)
TIMBER = next(iter(PLACE["table"]["uses"]))
CROP = next(name for name, rule in PLACE.items() if rule["type"] == "object")
RIPE_CROP = f"ripe_{CROP}"
MEADOW = PLACE[CROP]["where"][0]
GROUNDS = tuple(WALKABLE)

PREY = "cow"
ENEMIES = ("zombie", "skeleton")
HABITATS = {PREY: MEADOW, "zombie": MEADOW, "skeleton": TUNNEL}

BLOW = 2
"""The health that an enemy takes at once."""

NEEDS = ("drink", "food", "energy")
LOW = {"drink": 3, "food": 3, "energy": 2, "health": 4}
"""The level at which a vital sign comes before all else."""
PECKISH = 5
"""The level of food or drink at which it pays to take what is close by."""
FIT = 7
"""The health that it takes to pick a fight."""
RESERVE = 7
"""The sum of health and provisions at or below which it is worth going out in the dark."""
PATIENCE = 80
"""The steps that a search may take."""
DAWN = 0.5
"""The daylight at which to leave a shelter."""
DUSK = 0.45
"""Below this daylight, the meadows fill with zombies."""


def habitat(thing: str) -> str:
    """The tile along which to look for a block or a creature."""
    return HABITATS.get(thing, ROCK if thing in MINERALS else MEADOW)
