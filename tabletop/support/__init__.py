"""Wording, statistics, long work, markup, chart data and files. Nothing here knows a game."""
