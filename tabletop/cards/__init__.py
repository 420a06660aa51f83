"""Card sheets: reading them, checking them, and the phrases of their effects."""
