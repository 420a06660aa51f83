"""Many games between bots, on any number of cores."""
