"""Figures and pages for a library, a run or an experiment."""
