"""What the agent asks of a model, and the models that answer."""
