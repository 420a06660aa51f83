"""The dashboards' server: Voila, for one person or for a whole class."""
