"""The table that every game is played at. A game adds only its board and its charts."""
