"""A small host, to copy into `analyzer/hosts/` as the start of your own."""
