"""Code that JavaScript itself refuses."""
