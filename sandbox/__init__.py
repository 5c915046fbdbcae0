"""What does this code do? Runs skills in a simulated world and compares versions."""
