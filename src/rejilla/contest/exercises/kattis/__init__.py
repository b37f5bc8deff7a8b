"""A Kattis problem package, in version `legacy`, `2023-07-draft` or `2025-09`."""
