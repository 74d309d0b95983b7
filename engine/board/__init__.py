"""The map (section M): cells and edges, sight, paths and cover."""
