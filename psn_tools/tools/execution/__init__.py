"""Running skills for users: one run, a test of a library, a comparison of two."""
