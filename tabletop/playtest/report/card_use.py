"""How often each card is seen and used, who wins with it, and which cards look wrong."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from ...engine.chance import Seeded
from ...engine.game import Game
from ...engine.pieces import Row
from ..intervals import Estimate, rate, swing
from ..simulation.playing import Played
from ..simulation.tracing import Trace, Use, card_rows

DEAD = 0.05  # used by fewer than this share of those who could
ABSENT = 0.005  # used in fewer than this share of games
SUSPICIOUS = 0.03  # on the win rate
WANTED = 0.4  # its rate of use, times the share of games in which it is chosen
MOST_STRONG, MOST_WEAK, MOST_WANTED, MOST_DEAD = 8, 3, 3, 40
FEWEST = 10


class CardUse:
    """One card over a run's finished games."""

    def __init__(self, name: str, kind: str, games: int) -> None:
        self.name = name
        self.kind = kind
        self.games = games
        self.seen: list[tuple[Played, Use]] = []
        self.lifts: list[float] = []  # its holder's share of the win, less that seat's usual one
        self.finds: list[float] = []  # the same for the side that saw it first

    @property
    def used(self) -> list[tuple[Played, Use]]:
        return [(played, use) for played, use in self.seen if use.used]

    @property
    def befalls(self) -> bool:
        """Whether it happens to everyone, as an event does, and is judged by the first seat."""
        return bool(self.lifts) and all(use.first < 0 for _, use in self.used)

    def taken(self, tests: int = 1) -> Estimate:
        """The share that used it, of the sides that could."""
        return rate([use.used / use.seen for _, use in self.seen], tests)

    def appears(self, tests: int = 1) -> Estimate:
        """The share of games in which it is used."""
        used = len(self.lifts)
        return rate([1.0] * used + [0.0] * (self.games - used), tests)

    def row(self) -> Row:
        return {
            "card": self.name,
            "kind": self.kind,
            "seen": len(self.seen) / self.games,
            "used": len(self.lifts) / self.games,
            "taken": self.taken().value if self.seen else None,
        }


def card_use(game: Game, watched: Sequence[Trace]) -> dict[str, CardUse]:
    """Every card that is in this set-up of the game."""
    finished = [one for one in watched if not one.played.unfinished]
    if not finished:
        return {}
    rows = card_rows(game)
    kinds = {name: row["kind"] for name, (_, row) in rows.items()}
    # What an automatic seat holds is never seen by a player, and is not dead for that.
    dealt = {card.name for seed in range(8) for card in game.deal(Seeded(seed)).all_cards()}
    expected = [name for name in kinds if name in dealt or not dealt] * (game.seats == game.players)
    met = dict.fromkeys(name for one in finished for name in one.cards)
    if not met:
        return {}
    names = dict.fromkeys([*[name for name in kinds if name in met or name in expected], *met])
    cards = {name: CardUse(name, kinds.get(name, ""), len(finished)) for name in names}
    usual = _usual_shares([one.played for one in finished])
    for one in finished:
        played = one.played
        for name, use in one.cards.items():
            cards[name].seen.append((played, use))
            if use.finder >= 0:
                share = played.shares[use.finder]
                cards[name].finds.append(share - usual[played.rotation][use.finder])
            if use.used:
                share = played.shares[use.holder]
                cards[name].lifts.append(share - usual[played.rotation][use.holder])
    return cards


def _usual_shares(played: list[Played]) -> dict[int, list[float]]:
    """By rotation and side, so that a card is not credited with its seat's or its bot's wins."""
    groups: dict[int, list[tuple[float, ...]]] = {}
    for one in played:
        groups.setdefault(one.rotation, []).append(one.shares)
    return {
        rotation: [sum(side) / len(shares) for side in zip(*shares, strict=True)]
        for rotation, shares in groups.items()
    }


class Suspects(NamedTuple):
    """Picking them proves nothing. Each is judged afterwards, on fresh seeds alone."""

    swinging: list[CardUse]  # look too strong or too weak
    dead: list[CardUse]


def looks_dead(card: CardUse) -> bool:
    return card.taken().value < DEAD if len(card.seen) >= FEWEST else card.appears().value < ABSENT


def suspects(cards: dict[str, CardUse]) -> Suspects:
    dead = sorted(filter(looks_dead, cards.values()), key=lambda card: len(card.lifts))
    lifts = {c: swing(c.lifts) for c in cards.values() if len(c.lifts) >= FEWEST and c not in dead}
    # How sure it is that the card helps; an event may favour either side.
    helps = {c: max(lift.low, -lift.high) if c.befalls else lift.low for c, lift in lifts.items()}
    strong = {c: sure for c, sure in helps.items() if sure > 0 and abs(lifts[c].value) > SUSPICIOUS}
    for card in lifts:  # a rescue is used only when behind, but finding it still helps
        if (found := swing(card.finds)).low > 0 and found.value > SUSPICIOUS:
            strong[card] = max(strong.get(card, 0.0), found.low)
    weak = {
        card: -lift.high
        for card, lift in lifts.items()
        if lift.high < 0 and lift.value < -SUSPICIOUS and not card.befalls
    }
    # A card that every side snaps up shows no lift, however strong it is.
    wanted = {c: c.taken().value * sum(use.chosen for _, use in c.seen) / c.games for c in lifts}
    picked = _spread(strong)[:MOST_STRONG] + _spread(weak)[:MOST_WEAK]
    rest = [card for card in wanted if wanted[card] > WANTED and card not in picked]
    rest = [card for card in rest if _stands_out(card, cards)]
    picked += sorted(rest, key=lambda card: -wanted[card])[:MOST_WANTED]
    return Suspects(list(dict.fromkeys(picked)), dead[:MOST_DEAD])


def _stands_out(card: CardUse, cards: dict[str, CardUse]) -> bool:
    """Where any card beats playing none, being used often is no sign of strength."""
    kin = sorted(other.taken().value for other in cards.values() if other.kind == card.kind)
    return card.taken().value > min(0.97, kin[len(kin) // 2] + 0.15)


def _spread(scores: dict[CardUse, float]) -> list[CardUse]:
    """Best first, but each kind in turn: a whole kind can look strong as winners buy it."""
    kinds: dict[str, list[CardUse]] = {}
    for card in sorted(scores, key=lambda card: -scores[card]):
        kinds.setdefault(card.kind, []).append(card)
    return [card for rank in zip_longest(*kinds.values()) for card in rank if card]
