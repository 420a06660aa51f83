"""What the pages of one server share: who is visiting, SQLite files, and news of changes.

Each page is a process of its own, so they meet only in those files.
"""
