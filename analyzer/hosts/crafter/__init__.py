"""Crafter, and the names of its world. A test holds them to the `crafter` package's own."""

VERSION = "1.8.3"
TERRAIN = ("water", "grass", "stone", "path", "sand", "tree", "lava", "coal", "iron", "diamond")
BLOCKS = (*TERRAIN, "table", "furnace", "plant", "ripe_plant")
CREATURES = ("cow", "zombie", "skeleton", "arrow")
VITALS = ("health", "food", "drink", "energy")
RESOURCES = ("sapling", "wood", "stone", "coal", "iron", "diamond")
TOOLS = tuple(f"{m}_{tool}" for tool in ("pickaxe", "sword") for m in ("wood", "stone", "iron"))
PLACEABLE = ("stone", "table", "furnace", "plant")
ACHIEVEMENTS = (
    *(f"collect_{name}" for name in (*RESOURCES, "drink")),
    *(f"make_{name}" for name in TOOLS),
    *(f"place_{name}" for name in PLACEABLE),
    *("defeat_skeleton", "defeat_zombie", "eat_cow", "eat_plant", "wake_up"),
)
