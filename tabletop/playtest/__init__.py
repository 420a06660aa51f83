"""Playtesting: simulation, statistics, and the checks that every game must pass."""
