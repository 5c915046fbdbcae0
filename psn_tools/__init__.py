"""Lint, test, refactor and learn libraries of Mineflayer skills."""
