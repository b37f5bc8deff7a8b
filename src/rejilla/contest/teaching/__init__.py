"""What helps a student to solve a problem: hints, an editorial, solutions and advice."""
