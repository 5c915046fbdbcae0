"""Takes code through the gate, and runs it."""
