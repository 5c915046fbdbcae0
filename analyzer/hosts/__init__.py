"""What the programs that load a library offer to its skills."""
