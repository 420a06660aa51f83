"""Our lessons, a folder each."""
