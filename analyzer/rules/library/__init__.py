"""How entries stand to one another and to their keys."""
