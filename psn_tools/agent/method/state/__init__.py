"""What an iteration works with: the network, the model and the facts."""
