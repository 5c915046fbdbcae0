"""Seeds and variants of the learning loop, run side by side."""
