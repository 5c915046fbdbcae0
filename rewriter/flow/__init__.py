"""Whether code can move to another function, and what must travel with it."""
