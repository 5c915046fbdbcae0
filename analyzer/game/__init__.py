"""Facts about Minecraft: names, recipes, drops and fuels, by game version."""
