"""The host of the PSN authors: Voyager's, with a scope for each skill and more primitives."""
