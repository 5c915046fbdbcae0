"""What kind of thing an expression is: the one inference that all rules share."""
