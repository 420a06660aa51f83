"""A match that is played from several devices. Each has its own process, and they share a file."""
