"""`rejilla grille crack`, told nothing, on real prose: what it solves, and how honest it is."""
