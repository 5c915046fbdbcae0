"""The real games, behind the protocol that the sandbox meets."""
