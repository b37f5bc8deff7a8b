"""From faults to their causes: edits are tried, and a fresh run is the proof."""
