"""Any card list, and its draw odds."""
