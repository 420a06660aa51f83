"""How a game that writes no `rate` is judged. It is pure Python, and never compiled."""
