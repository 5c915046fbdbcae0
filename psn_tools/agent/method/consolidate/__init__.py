"""Learns from a run: contracts, tests and refactors."""
