"""Print and play: any game's or list's cards, on pages to cut up."""
