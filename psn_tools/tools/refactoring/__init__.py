"""Takes the rewriter's proposals through the gate."""
