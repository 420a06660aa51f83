"""A playtest report, drawn. Pure Python, as each game's Quick playtest tab uses it too."""
