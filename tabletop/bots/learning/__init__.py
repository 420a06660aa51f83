"""Players that learn a game by playing themselves, and the fit of a chance of winning. NumPy."""
