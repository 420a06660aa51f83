"""The body of a TT3 code: any list of whole numbers, in as few characters as small ones allow."""

from collections.abc import Sequence

FIXED = (15, 12, 20)  # the bits of the lesson, the scene and the identifier


def pack(fields: Sequence[int]) -> int:
    """After the fixed ones, each is folded onto 1, 2, 3... and written in Elias's gamma code."""
    bits = "1" + "".join(f"{field:0{size}b}" for field, size in zip(fields, FIXED, strict=False))
    for field in fields[len(FIXED) :]:
        folded = f"{2 * field if field > 0 else 1 - 2 * field:b}"
        bits += "0" * (len(folded) - 1) + folded
    return int(bits, 2)


def unpack(number: int) -> list[int]:
    """Empty if it is not what `pack` gives."""
    bits, fields = f"{number:b}"[1:], []
    if len(bits) < sum(FIXED):
        return []
    for size in FIXED:
        fields.append(int(bits[:size], 2))
        bits = bits[size:]
    while bits:
        size = 2 * bits.find("1") + 1
        if not 0 < size <= len(bits):
            return []
        folded, bits = int(bits[:size], 2), bits[size:]
        fields.append(-(folded // 2) if folded % 2 else folded // 2)
    return fields
