"""A program on a made-up board: its values, its steps, and what its outputs hold."""
