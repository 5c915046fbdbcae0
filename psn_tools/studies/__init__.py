"""Reports and experiments on libraries and runs."""
