"""Codes that people read off a screen and type."""

import secrets

LETTERS = "BCDFGHJKMNPQRSTVWXYZ23456789"  # none that is easily taken for another, and no vowels


def new_code(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def plain(code: object) -> str:
    """Case, spaces and hyphens do not matter."""
    return "".join(filter(str.isalnum, code.upper() if isinstance(code, str) else ""))
