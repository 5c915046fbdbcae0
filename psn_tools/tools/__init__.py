"""What users do with a library: lint, refactor, run and graph it."""
