"""The real Crafter benchmark, played by JavaScript skills."""
