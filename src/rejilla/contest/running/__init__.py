"""Building a program, and running it under limits."""
