"""Writes the terrains that rehearsals in Crafter are set on: python scripts/extract_crafter.py"""

from __future__ import annotations

from bridge.crafter import backdrops

if __name__ == "__main__":
    backdrops.FILE.write_text("".join(f"{backdrops.generate(n)}\n" for n in range(8)))
