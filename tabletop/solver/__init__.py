"""Whole games, exactly: best play, fixed players, and equilibria."""
