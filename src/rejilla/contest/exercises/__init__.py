"""What a program is judged on: one of our problems, a folder of tests, or a Kattis package."""
