"""The cards, with their effects worked out once."""

from typing import Final

from ...engine.pieces import Card, Effect, Move, Row
from .terms import (
    ACTIONS,
    ADJUSTABLE,
    BANNED,
    BIKE,
    CHEESE,
    CHEESE_ANYWHERE,
    HITCHHIKE,
    TALLIES,
    TIME,
    TRANSPORT,
)

TRAVEL: Final = (BIKE, TRANSPORT, HITCHHIKE)
TALLY_AT: Final = {name: at for at, name in enumerate(TALLIES)}

# Named, because mypyc takes a bare () to be empty for good.
NO_ACTIONS: tuple[int, ...] = tuple(range(0))


def is_time(rule: int) -> bool:
    return TIME <= rule <= TIME + CHEESE


class RaceCard(Card):
    """A Confrontation card, an event, a character or an objective."""

    def __init__(self, number: int, row: Row, effects: tuple[Effect, ...]) -> None:
        super().__init__(number, row, effects)
        self.points: int = row["points"]
        self.helpful = self.kind == "helpful"
        self.changes: list[tuple[int, int]] = []  # a rule, and what is added to it
        self.moment = ""  # when it can be played,
        self.moments = NO_ACTIONS  # and the actions that this stands for
        self.actions = 1  # how many of them it lasts,
        self.tu = 0  # unless it lasts some time
        self.level = 0
        self.loses = 0
        self.majorities: list[int] = []  # tallies
        self.needs: list[tuple[int, int]] = []  # a tally, and the least that it must be
        self.places = 0  # those to visit, a bit each; the box fills it in
        self.parts: dict[str, list[str]] = {}  # its sentences, by where they are printed
        for effect in effects:
            self.parts.setdefault(self._read(effect), []).append(effect.text)
        self.helps = self.moments if self.helpful else NO_ACTIONS
        self.harms = NO_ACTIONS if self.helpful else self.moments
        self.delays = [(rule - TIME, n) for rule, n in self.changes if is_time(rule) and n > 0]
        self.play = Move("play", f"Play {self.name}", card=self)
        self.keep = Move("draft", f"Keep {self.name}", card=self)
        self.pick = Move("character", f"Race as {self.name}", card=self)

    def _read(self, effect: Effect) -> str:
        """Take in one phrase, and say in which part of the card it is printed."""
        name, n, word = effect.name, effect.n, effect.word
        if name == "on":
            self.moment = word
            self.moments = TRAVEL if word == "travel" else (ACTIONS.index(word),)
            return "when"
        if name in ("actions", "tu"):
            self.actions, self.tu = (n, 0) if name == "actions" else (0, n)
            return "lasts"
        if name == "majority":
            self.majorities.append(TALLY_AT[word])
            return "majority"
        if name == "need":
            self.needs.append((TALLY_AT[word], n))
        if name in ("need", "visit"):
            return "goal"
        gain = -n
        if name == "level":
            self.level += n
        elif name == "lose":
            self.loses += n
        elif name == "travel time":
            self.changes += [(TIME + way, n) for way in TRAVEL]
        elif name == "ban":
            self.changes.append((BANNED + ACTIONS.index(word), 1))
            gain = -1
        elif name == "anywhere":
            self.changes.append((CHEESE_ANYWHERE, 1))
            gain = 1
        else:
            rule, better = ADJUSTABLE[name]
            self.changes.append((rule, n))
            gain = n * better
        return "strength" if gain > 0 else "weakness"
