"""`psn repair`: a model mends what lint and test find in a library, with no game."""
