"""The playtest report: its games, its checks and its findings."""
