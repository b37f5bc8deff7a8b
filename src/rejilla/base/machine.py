"""What this computer offers."""

import os


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def output_of(*command: str) -> str:
    """What one of the system's own programs prints; nothing, if it cannot be run."""
    import subprocess

    try:
        return subprocess.run(command, capture_output=True, errors="replace").stdout
    except OSError:
        return ""
