"""The exact chance that a hand holds what is wanted, however the wanted groups overlap."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import NamedTuple

from ...support.errors import TabletopError

MAX_WANTS = 6
MAX_DRAW = 300
MAX_WORK = 1_500_000  # sums of small numbers; larger ones count for more


class Want(NamedTuple):
    rows: frozenset[int]  # the cards that count, by their places in the deck
    least: int
    most: int | None = None


def chances(
    counts: Sequence[int], wants: Sequence[Want], drawn: int, separate: bool = False
) -> list[Fraction]:
    """The chance that every want is met, in a hand of each size from 0 to `drawn`.

    Cards that count for the same wants are one class. The hands are counted class by class, kept
    apart only by how far each want is met. The counts for all sizes of hand are the digits of one
    integer, in base 2**bits, so that one multiplication convolves them.
    """
    if not 1 <= len(wants) <= MAX_WANTS:
        raise TabletopError(f"Give from 1 to {MAX_WANTS} wants, such as '2 type=land'.")
    wants = _separately(wants) if separate else wants
    total = sum(counts)
    classes: Counter[tuple[bool, ...]] = Counter()
    for row, count in enumerate(counts):
        classes[tuple(row in want.rows for want in wants)] += count
    caps = [want.least if want.most is None else want.most + 1 for want in wants]
    bits = comb(total, min(drawn, total // 2)).bit_length() + 1
    kept = (1 << bits * (drawn + 1)) - 1
    hands = {(0,) * len(wants): 1}
    work = 0.0
    left = [sum(counts[row] for row in want.rows) for want in wants]
    # In this order the first wants are soon settled, and the hands that fail them are dropped.
    for member, size in sorted(classes.items(), reverse=True):
        left = [copies - size * counted for copies, counted in zip(left, member, strict=True)]
        enough = max((cap for cap, counted in zip(caps, member, strict=True) if counted), default=0)
        ways = [0] * (min(enough, size, drawn) + 1)  # the last is for that many or more
        for taken in range(min(size, drawn) + 1):
            ways[min(taken, enough)] += comb(size, taken) << bits * taken
        work += len(hands) * len(ways) * (1 + len(wants) / 4 + (bits * drawn / 3000) ** 1.5)
        if work > MAX_WORK:
            raise TabletopError(
                "That is too much to count exactly. Draw fewer cards, or want fewer things."
            )
        after: dict[tuple[int, ...], int] = {}
        for met, before in hands.items():
            for taken, way in enumerate(ways):
                steps = zip(met, member, caps, strict=True)
                now = tuple([min(had + taken * counted, cap) for had, counted, cap in steps])
                if product := before * way & kept:
                    after[now] = after.get(now, 0) + product
        hands = {met: way for met, way in after.items() if all(map(_may_hold, wants, met, left))}
    good = sum(hands.values())
    digit = (1 << bits) - 1
    return [Fraction(good >> bits * size & digit, comb(total, size)) for size in range(drawn + 1)]


def _separately(wants: Sequence[Want]) -> list[Want]:
    """Wants that hold just when the given ones can be met with no card used twice.

    By Hall's theorem, that is when each set of wants has enough cards between them.
    """
    if any(want.most for want in wants):
        raise TabletopError(
            "Separate cards go with 'at least' and 'no', not with 'exactly' or 'at most'."
        )
    needs = [want for want in wants if want.least]
    unions = [
        Want(frozenset().union(*[want.rows for want in some]), sum(want.least for want in some))
        for size in range(2, len(needs) + 1)
        for some in combinations(needs, size)
        if any(one.rows & other.rows for one, other in combinations(some, 2))
    ]
    return [*wants, *unions]


def _may_hold(want: Want, held: int, left: int) -> bool:
    return held + left >= want.least and (want.most is None or held <= want.most)
