"""A number as its cell's format shows it: `25%`, `+2`, `$450`, `007`.

The libraries for this either get signs and currencies wrong, or do not run in a browser's Python.
"""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

from .cells import Figure, cell_of

TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|General|[#0?,]*\.?[#0?][#0?,]*|.', re.I | re.S)
UNFOLLOWED = re.compile(r"[Ee/@]|\[[<>=].*")  # exponents, fractions, text and conditions


def formatted(value: float, code: str) -> Figure:
    """A format that is not followed shows the plain number."""
    plain = cell_of(value)
    if code == "General" or len(code) > 255 or not abs(value) < 1e15:
        return Figure(plain)
    sections: list[list[str]] = [[]]
    for token in TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    at = 1 if value < 0 else 2 if value == 0 else 0
    tokens = sections[at] if at < len(sections) else sections[0]
    if any(map(UNFOLLOWED.fullmatch, tokens)) or sum(map(_is_digits, tokens)) > 1:
        return Figure(plain)
    size = abs(Decimal(plain)) * (100 if "%" in tokens else 1)
    sign = "-" if value < 0 and len(sections) == 1 else ""
    cell = Figure(plain)
    cell.shown = sign + "".join(_shown(token, size) for token in tokens).strip()
    return cell


def _is_digits(token: str) -> bool:
    return bool(re.fullmatch(r"[#0?,.]*[#0?][#0?,]*", token))


def _shown(token: str, size: Decimal) -> str:
    if token.lower() == "general":
        return f"{size.normalize():f}"
    if _is_digits(token):
        return _digits(token, size)
    if token[0] == "[":  # a colour, or a currency such as [$€-407]
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if len(token) == 1:
        return token
    return "" if token[0] in "_*" else token[1:-1] if token[0] == '"' else token[1]


def _digits(pattern: str, size: Decimal) -> str:
    kept = pattern.rstrip(",")
    size /= 1000 ** (len(pattern) - len(kept))
    before, _, after = kept.partition(".")
    rounded = size.quantize(Decimal(10) ** -len(after), ROUND_HALF_UP, Context(prec=300))
    whole, _, part = f"{rounded:{',' if ',' in before else ''}f}".partition(".")
    whole = whole.lstrip("0").zfill(before.count("0"))
    part = part.rstrip("0").ljust(after.count("0"), "0")
    return f"{whole}.{part}" if part else whole
