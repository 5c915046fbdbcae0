"""What could this code become? Finds refactors and returns each as a change set."""
