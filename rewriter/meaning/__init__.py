"""What code needs and gives, as the effects and roles in the host's profile tell it."""
