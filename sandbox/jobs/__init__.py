"""Whether a skill does its job: what it promises, what it needs and gives, and a verdict."""
