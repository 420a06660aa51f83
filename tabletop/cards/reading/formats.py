"""A number as its cell's format shows it: `25%`, `+2`, `$450`, `007`, `1 1/2`.

The libraries for this either get signs and currencies wrong, or do not run in a browser's Python.
"""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from .cells import Figure, cell_of

DIGITS = r"[#0?,]*\.?[#0?][#0?,]*"
FRACTION = r"(?:[#0?]+\\? +)?[#0?]+/(?:[1-9]\d*|[#0?]+)"
NUMBER = re.compile(rf"{FRACTION}|{DIGITS}(?:E[+-]0+)?", re.I)
TOKEN = re.compile(rf'"[^"]*"|[\\_*].|\[[^\]]*\]|General|{NUMBER.pattern}|.', re.I | re.S)
UNFOLLOWED = re.compile(r"[Ee/@]|\[[<>=].*")  # text, conditions and odd numbers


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
    if any(map(UNFOLLOWED.fullmatch, tokens)) or len([*filter(NUMBER.fullmatch, tokens)]) > 1:
        return Figure(plain)
    size = abs(Decimal(plain)) * (100 if "%" in tokens else 1)
    sign = "-" if value < 0 and len(sections) == 1 else ""
    cell = Figure(plain)
    cell.shown = sign + "".join(_shown(token, size) for token in tokens).strip()
    return cell


def _shown(token: str, size: Decimal) -> str:
    if token.lower() == "general":
        return f"{size.normalize():f}"
    if NUMBER.fullmatch(token):
        show = _fraction if "/" in token else _exponent if "E" in token.upper() else _digits
        return show(token, size)
    if token[0] == "[":  # a colour, or a currency such as [$€-407]
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if len(token) == 1:
        return token
    return "" if token[0] in "_*" else token[1:-1] if token[0] == '"' else token[1]


def _fraction(pattern: str, size: Decimal) -> str:
    below = pattern.partition("/")[2]
    fixed = below[0] in "123456789"  # as in quarters, which are not reduced
    parts = (
        int(below) if fixed else Fraction(size).limit_denominator(10 ** len(below) - 1).denominator
    )
    count = int(size * parts + Decimal("0.5"))
    whole, count = divmod(count, parts) if " " in pattern else (0, count)
    if not count:
        return str(whole)
    return f"{whole} {count}/{parts}" if whole else f"{count}/{parts}"


def _exponent(pattern: str, size: Decimal) -> str:
    digits, _, after = pattern.upper().partition("E")
    step = max(1, len(digits.partition(".")[0]))  # `##0.0E+0` goes in thousands
    power = size.adjusted() // step * step if size else 0
    if Decimal(_digits(digits, size.scaleb(-power)).replace(",", "") or 0) >= 10**step:
        power += step  # it was rounded up
    sign = "-" if power < 0 else "+" if after[0] == "+" else ""
    return f"{_digits(digits, size.scaleb(-power))}E{sign}{abs(power):0{len(after) - 1}}"


def _digits(pattern: str, size: Decimal) -> str:
    kept = pattern.rstrip(",")
    size /= 1000 ** (len(pattern) - len(kept))
    before, _, after = kept.partition(".")
    rounded = size.quantize(Decimal(10) ** -len(after), ROUND_HALF_UP, Context(prec=300))
    whole, _, part = f"{rounded:{',' if ',' in before else ''}f}".partition(".")
    whole = whole.lstrip("0").zfill(before.count("0"))
    part = part.rstrip("0").ljust(after.count("0"), "0")
    return f"{whole}.{part}" if part else whole
