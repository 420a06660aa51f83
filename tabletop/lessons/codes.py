"""Result codes, such as TT1-4K7QZ-90BXM-2D5HW: a pupil's prediction and results, and no more.

`TT1` is the format. Twelve characters hold the fields of `Result`, and three check them: the whole,
read as a number, divides by a prime. So one wrong character, or two swapped, never passes.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..engine.chance import derive
from .lesson import Lesson

FORMAT = 1
DIGITS = "0123456789BCDFGHJKMNPQRSTVWXYZ"  # no vowels, so that no code spells a word
LOOKALIKES = str.maketrans("OIL", "011")
LENGTH = 15
CHECK = len(DIGITS) ** 3
PRIME = 26_993
SCENES = 4096
IDENTIFIERS = 2**20
SIZES = (8, SCENES, IDENTIFIERS, 4, 128, 128, 128)

DASH = r"\-_\u2010-\u2015\u2212"
GAP = rf"[{DASH}.\s\u200b]{{0,3}}"
WHOLE = rf"TT{GAP}(?P<format>[0-9IL])(?P<body>(?:{GAP}[0-9A-Z]){{{LENGTH}}})"
# What was probably meant as a code: the start of one, or the shape of one without its start.
BROKEN = (
    rf"(?<![0-9A-Z])(?:TT[0-9]|TT[IL](?=[{DASH}]))"
    rf"(?:[{DASH}0-9A-Z]| (?!TT)(?=[A-Z]{{0,4}}[0-9])){{4,30}}"
    rf"|(?<![{DASH}0-9A-Z])(?:[0-9A-Z]{{1,4}}[{DASH}]?)?(?:[0-9A-Z]{{5}}[{DASH}]){{2}}[0-9A-Z]{{5}}"
    rf"(?![{DASH}0-9A-Z])"
    rf"|(?<![0-9A-Z])[A-Z]{{0,2}}[0-9]?[0-9{DIGITS[10:]}]{{{LENGTH}}}(?![0-9A-Z])"
)


class Result(NamedTuple):
    lesson: int
    scene: int  # tells one seed's numbers from another's
    identifier: int  # random
    choice: int
    guess: int
    first: int  # the total of the first plan's rounds
    second: int

    def total(self, plan: int) -> int:
        return self.second if plan else self.first


def scene_of(lesson: Lesson) -> int:
    return derive(0, repr((lesson.rounds, lesson.numbers))) % SCENES


def encode(result: Result) -> str:
    number = 0
    for field, size in zip(result, SIZES, strict=True):
        if not 0 <= field < size:
            raise ValueError(f"{result} does not fit a code.")
        number = number * size + field
    number *= CHECK
    number += -number % PRIME
    body = ""
    for _ in range(LENGTH):
        number, digit = divmod(number, len(DIGITS))
        body = DIGITS[digit] + body
    return f"TT{FORMAT}-{body[:5]}-{body[5:10]}-{body[10:]}"


def decode(code: str) -> Result | None:
    """None unless it is one whole code of this format, whose check holds."""
    found = re.fullmatch(WHOLE, code.upper())
    if not found or found["format"].translate(LOOKALIKES) != str(FORMAT):
        return None
    number = 0
    for char in re.sub("[^0-9A-Z]", "", found["body"]).translate(LOOKALIKES):
        if char not in DIGITS:
            return None
        number = number * len(DIGITS) + DIGITS.index(char)
    if number % PRIME:
        return None
    number //= CHECK
    fields = []
    for size in reversed(SIZES):
        number, field = divmod(number, size)
        fields.append(field)
    return None if number else Result(*reversed(fields))


def find_codes(text: str) -> list[str]:
    """Every code in some text, tidied, and then whatever looks like a failed one, as typed.

    Nothing else is kept, so the names in a chat log go no further.
    """
    good: list[str] = []
    rest = " | ".join(_without_codes(text.upper(), good))
    broken = [found[0].strip() for found in re.finditer(BROKEN, rest)]
    return good + [code for code in broken if re.search("[0-9]", code) and re.search("[A-Z]", code)]


def _without_codes(text: str, good: list[str]) -> Iterator[str]:
    start = 0
    for found in re.finditer(f"(?=({WHOLE}))", text):
        if found.start() >= start and (result := decode(found[1])):
            good.append(encode(result))
            yield text[start : found.start()]
            start = found.end(1)
    yield text[start:]
