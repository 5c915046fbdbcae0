"""Thin fronts through which coding agents, editors and other programs reach the tools."""
