"""`segments check` on whole programs with one slip, held to what real tools make of them.

A *slip* is a change of one token, or a dropped statement. A *trace* is what a program's output
*lines* hold over time, when it runs on a mock *board*. A *wiring* says which seven lines are the
segments. A slip's *truth* is how its trace differs from the original's. A *trial* sets that
beside what the checker said.

    programs/ → tokens, statements → slips → jobs, benches, boards/ → traces → wiring → truth
              → trials → tables → command, with timing

Only `trials.py` and `timing.py` call the checker.
"""
