"""The refactors that a maintainer asks for: rename, extract, inline and merge."""
