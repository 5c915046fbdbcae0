"""Opens and resumes a run, with its game and its model."""
