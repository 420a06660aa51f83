"""Who sits where, and whose move is accepted. Nothing here draws."""
