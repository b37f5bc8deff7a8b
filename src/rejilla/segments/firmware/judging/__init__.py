"""From findings to displays, each with its faults and what is left open."""
