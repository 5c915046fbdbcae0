"""Libraries on disk: reading each form, and writing it back as it was found."""
