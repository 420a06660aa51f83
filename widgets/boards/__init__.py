"""One folder a game: its `BOARD`, the script that draws it, and its charts."""
