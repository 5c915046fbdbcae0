"""What the learning loop needs to know of Crafter."""
