"""The front end of the linter: choosing, fixing and showing what the rules find."""
