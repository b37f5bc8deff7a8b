"""Asking a program for each digit, and finding the lines on which the answers are digits."""
