"""Result codes, such as TT1-4K7QZ-90BXM-2D5HW: a pupil's prediction and results, and no more.

`TT1` is the format. Twelve characters hold the fields of `Result`, and three check them: the whole,
read as a number, divides by a prime. So one wrong character, or two swapped, never passes.
`TT2` is ten characters longer, and also says how each question went. `TT3` is for any other lesson:
its first two characters count its groups of five, and long_codes.py packs the rest.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..engine.chance import derive
from ..lessons.lesson import RELEASED
from ..lessons.marks import QUESTIONS, STATES
from ..lessons.variant import Variant
from . import long_codes

FORMAT = 3  # the newest
NO_PREDICTION = 3  # the choice, in a lesson that asks for none
DIGITS = "0123456789BCDFGHJKMNPQRSTVWXYZ"  # no vowels, so that no code spells a word
LOOKALIKES = str.maketrans("OIL", "011")
LENGTH, LONG = 15, 25
CHECK = len(DIGITS) ** 3
PRIME = 26_993
SCENES = 4096
IDENTIFIERS = 2**20
SIZES = (8, SCENES, IDENTIFIERS, 4, 128, 128, 128)

DASH = r"\-_\u2010-\u2015\u2212"
GAP = rf"[{DASH}.\s\u200b]{{0,3}}"
WHOLE = rf"TT{GAP}(?:[1IL](?:{GAP}[0-9A-Z]){{{LENGTH}}}|2(?:{GAP}[0-9A-Z]){{{LONG}}})"
THIRD = rf"TT{GAP}3{GAP}([0-9A-Z]){GAP}([0-9A-Z])"
GROUP = rf"[{DIGITS}OIL]{{5}}"
# What was probably meant as a code: the start of one, or one whose start is missing or wrong.
BROKEN = (
    rf"(?<![0-9A-Z])(?:TT[0-9]|TT[IL](?=[{DASH}]))"
    rf"(?:[{DASH}0-9A-Z]| (?!TT)(?=[A-Z]{{0,4}}[0-9])){{4,80}}"
    rf"|(?<![{DASH}0-9A-Z])(?:[0-9A-Z]{{1,4}}[{DASH}]?)?"
    rf"(?P<groups>(?:{GROUP}[{DASH}]){{2}}(?:(?:{GROUP}[{DASH}]){{2}})?{GROUP})(?![{DASH}0-9A-Z])"
    rf"|(?<![0-9A-Z])[A-Z]{{0,2}}[0-9]?(?P<run>[{DIGITS}]{{{LENGTH}}}(?:[{DIGITS}]{{10}})?)"
    rf"(?![0-9A-Z])"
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


def numbers_of(lesson: Variant) -> int:
    return derive(0, repr((lesson.rounds, lesson.numbers))) % SCENES


def scene_of(lesson: Variant) -> int:
    """Marks are by place, so a teacher's lesson differs once its questions have been moved."""
    if lesson.released:
        return numbers_of(lesson)
    keys = [list(keyed) for keyed in lesson.written.keyed()]
    return derive(lesson.seed, repr((numbers_of(lesson), keys))) % SCENES


def encode(result: Result, marks: Sequence[int] = ()) -> str:
    """`marks` has the bits of marks.py for every question, or is empty."""
    if result.lesson >= RELEASED:
        number = long_codes.pack([*result, *marks])
        groups = -(-(len(_written(number)) + 5) // 5)
        return _checked("TT3", groups * len(DIGITS) ** (5 * groups - 5) + number, 5 * groups)
    number = 0
    for field, size in zip((*result, *marks), _sizes(bool(marks)), strict=True):
        if not 0 <= field < size:
            raise ValueError(f"{result} does not fit a code.")
        number = number * size + field
    return _checked("TT2", number, LONG) if marks else _checked("TT1", number, LENGTH)


def _written(number: int) -> str:
    body = ""
    while number:
        number, digit = divmod(number, len(DIGITS))
        body = DIGITS[digit] + body
    return body


def _checked(start: str, number: int, length: int) -> str:
    number *= CHECK
    body = _written(number + -number % PRIME).rjust(length, "0")
    return "-".join([start, *re.findall(".{5}", body)])


def _pattern_at(text: str, at: int) -> re.Pattern[str]:
    """Of the whole code that may start there."""
    if third := re.compile(THIRD).match(text, at):
        tens, units = (max(0, DIGITS.find(one.translate(LOOKALIKES))) for one in third.groups())
        length = 5 * (len(DIGITS) * tens + units)
        return re.compile(rf"TT{GAP}3(?:{GAP}[0-9A-Z]){{{max(length, LENGTH)}}}")
    return re.compile(WHOLE)


def decode(code: str) -> Result | None:
    """None unless it is one whole code, whose check holds."""
    fields = _fields(code)
    return Result(*fields[: len(SIZES)]) if fields else None


def marks_in(code: str) -> list[int]:
    return _fields(code)[len(SIZES) :]


def _sizes(long: bool) -> tuple[int, ...]:
    return SIZES + (STATES,) * QUESTIONS * long


def _fields(code: str) -> list[int]:
    if not _pattern_at(code.upper(), 0).fullmatch(code.upper()):
        return []
    body, number = re.sub("[^0-9A-Z]", "", code.upper())[3:].translate(LOOKALIKES), 0
    for char in body:
        if char not in DIGITS:
            return []
        number = number * len(DIGITS) + DIGITS.index(char)
    if number % PRIME:
        return []
    number //= CHECK
    if re.match(THIRD, code.upper()):
        fields = long_codes.unpack(number % len(DIGITS) ** (len(body) - 5))
        return fields if len(fields) >= len(SIZES) and fields[0] >= RELEASED else []
    fields = []
    for size in reversed(_sizes(len(body) == LONG)):
        number, field = divmod(number, size)
        fields.append(field)
    return [] if number else fields[::-1]


def find_codes(text: str) -> list[str]:
    """Every code in some text, tidied, and then whatever looks like a failed one, as typed.

    Nothing else is kept, so the names in a chat log go no further.
    """
    good: list[str] = []
    rest = " | ".join(_without_codes(text.upper(), good))
    return good + [found[0].strip() for found in re.finditer(BROKEN, rest) if _is_meant(found)]


def _is_meant(found: re.Match[str]) -> bool:
    """A chat name can have a code's shape, so one without its start needs more to go on."""
    body = found["groups"] or found["run"]
    if not body or any(decode(start + body) for start in ("TT1", "TT2")):
        return True
    return "T" in found[0].removesuffix(body) and not re.search("[OIL]", body)


def _without_codes(text: str, good: list[str]) -> Iterator[str]:
    start = 0
    for begins in re.finditer("(?=TT)", text):
        found = _pattern_at(text, begins.start()).match(text, begins.start())
        if found and found.start() >= start and (result := decode(found[0])):
            good.append(encode(result, marks_in(found[0])))
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]
