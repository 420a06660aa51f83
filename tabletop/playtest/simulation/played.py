"""The row of one game. Never compiled, as a journal reads its annotations and mypyc cuts them."""

from typing import NamedTuple


class Played(NamedTuple):
    """One game of a simulation."""

    seed: int
    rotation: int  # side s was played by bot (s + rotation) % sides
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    unfinished: bool
    decisions: int
    shares: tuple[float, ...]  # of the win, by side
    stats: dict[str, int]
    starter: int  # the side that had the first turn
