"""Sheets on a page: the editor of a game's sheets, and the odds of any deck."""
