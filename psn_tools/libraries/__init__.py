"""Libraries on disk, and the settings that go with them."""
