"""What the agent is given of Minecraft: recipes, a curriculum, facts and the symbolic model."""
