"""Our problems on paper, in folders, and in packages for other judges."""
