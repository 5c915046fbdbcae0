"""The validator: proves that two versions of a skill behave alike, or says why it cannot."""
