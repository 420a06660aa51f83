"""One game, split into decisions and luck."""
