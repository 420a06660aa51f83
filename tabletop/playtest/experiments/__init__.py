"""Comparing, sweeping and tuning versions of a game."""
