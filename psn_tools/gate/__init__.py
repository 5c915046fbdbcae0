"""The gate: every change to a library is parsed, linted and run before it counts."""
