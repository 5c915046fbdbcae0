"""The five refactors of the paper, a module each."""
