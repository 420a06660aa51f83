"""How often each card is seen and used, who wins with it, and which cards look wrong."""

from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ...engine.chance import Seeded
from ...engine.game import Game
from ...engine.objective import Objective
from ...engine.pieces import Row
from ...support.statistics import Estimate, rate
from ..simulation.played import Played
from ..simulation.tracing import Trace, Use, card_rows

DEAD = 0.05  # used by fewer than this share of those who could
ABSENT = 0.005  # used in fewer than this share of games
SUSPICIOUS = 0.03  # on the win rate
WANTED = 0.4  # its rate of use, times the share of games in which it is chosen
MOST_STRONG, MOST_WEAK, MOST_WANTED, MOST_DEAD = 14, 4, 3, 40
FEWEST = 10


class CardUse:
    """One card over a run's finished games."""

    def __init__(self, name: str, kind: str, games: int, held: bool) -> None:
        self.name = name
        self.kind = kind
        self.games = games
        self.held = held  # whether it is drawn into a hand, and so is judged by who draws it
        self.seen: list[tuple[Played, Use]] = []
        self.lifts: list[float] = []  # its holder's payoff, less that seat's usual one
        self.finds: list[float] = []  # the same for the side that saw it first

    @property
    def used(self) -> list[tuple[Played, Use]]:
        return [(played, use) for played, use in self.seen if use.used]

    @property
    def signs(self) -> list[float]:
        """The lifts that best show its worth."""
        return self.finds if self.held else self.lifts

    @property
    def rerunnable(self) -> float:
        """The share of games that can be played again without it."""
        return max(1, len(self.signs)) / self.games

    @property
    def befalls(self) -> bool:
        """Whether it happens to everyone, as an event does, and is judged by the first seat."""
        return bool(self.lifts) and all(use.first < 0 for _, use in self.used)

    @property
    def on_offer(self) -> bool:
        """Whether sides choose it from among others, as in a market or a draft."""
        return not self.held and any(use.chosen and use.first >= 0 for _, use in self.seen)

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


def card_use(
    game: Game, watched: Sequence[Trace], held: Collection[str] = ()
) -> dict[str, CardUse]:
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
    cards = {
        name: CardUse(name, kinds.get(name, ""), len(finished), name in held) for name in names
    }
    usual = usual_payoffs(game, [one.played for one in finished])
    for one in finished:
        played = one.played
        for name, use in one.cards.items():
            cards[name].seen.append((played, use))
            if use.finder >= 0:
                share = game.played_for.payoff(played, use.finder)
                cards[name].finds.append(share - usual[played.rotation][use.finder])
            if use.used:
                share = game.played_for.payoff(played, use.holder)
                cards[name].lifts.append(share - usual[played.rotation][use.holder])
    return cards


def usual_payoffs(game: Game, played: list[Played]) -> dict[int, list[float]]:
    """By rotation and side, so that a card is not credited with its seat's or its bot's wins."""
    groups: dict[int, list[list[float]]] = {}
    for one in played:
        payoffs = [game.played_for.payoff(one, side) for side in range(len(game.sides))]
        groups.setdefault(one.rotation, []).append(payoffs)
    return {
        rotation: [sum(side) / len(shares) for side in zip(*shares, strict=True)]
        for rotation, shares in groups.items()
    }


class Suspects(NamedTuple):
    """Picking them proves nothing. Each is judged afterwards, on fresh seeds alone."""

    swinging: list[CardUse]  # look too strong or too weak
    dead: list[CardUse]


def looks_dead(card: CardUse) -> bool:
    """With room to spare, so that a dead card is not missed for a lucky run."""
    if len(card.seen) >= FEWEST and card.taken().value < 2 * DEAD:
        return True
    return len(card.seen) < max(FEWEST, 4 * ABSENT * card.games) and card.appears().low < ABSENT


def suspects(cards: dict[str, CardUse], stakes: Objective) -> Suspects:
    dead = sorted(filter(looks_dead, cards.values()), key=lambda card: len(card.lifts))
    lifts = {c: stakes.mean_change(c.signs) for c in cards.values() if len(c.signs) >= FEWEST}
    least, strong, weak = SUSPICIOUS * stakes.whole, dict[CardUse, float](), {}
    for card, lift in lifts.items():
        # A rescue is used only when behind, but finding it still helps.
        for size in (lift, stakes.mean_change(card.finds)):
            error = (size.high - size.low) / 4
            # One standard error less than it looks. An event may favour either side.
            helps = (abs(size.value) if card.befalls else size.value) - error
            if helps > least and (card.held or card not in dead):
                strong[card] = max(strong.get(card, 0.0), helps)
        harms = -lift.value - (lift.high - lift.low) / 4
        if harms > least and not card.befalls and card not in dead:
            weak[card] = harms
    # A card that every side snaps up from a market shows no lift, however strong it is.
    wanted = {c: c.taken().value * sum(use.chosen for _, use in c.seen) / c.games for c in lifts}
    picked = _spread(strong)[:MOST_STRONG] + _spread(weak)[:MOST_WEAK]
    rest = [card for card in wanted if wanted[card] > WANTED and card not in picked]
    rest = [card for card in rest if not card.held and _stands_out(card, cards)]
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
