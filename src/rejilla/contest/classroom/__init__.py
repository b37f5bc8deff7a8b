"""A whole class: who handed in what, their grades, and the gradebook."""
