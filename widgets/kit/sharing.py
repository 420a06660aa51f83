"""The Python side of sharing.js."""

from functools import lru_cache


@lru_cache(maxsize=16)
def qr_squares(link: str) -> list[str]:
    """A QR code, as rows of 1 for a dark square and 0 for a light one."""
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]
