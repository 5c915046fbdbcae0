"""What does this code mean? Parsing, scopes, calls, values, hosts and lint rules."""
