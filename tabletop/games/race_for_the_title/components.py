"""What is in the box: the cards, the starting decks and every move, built once and shared."""

from typing import Any, Final

from ...engine.pieces import Card, Effect, Fixed, Move, Row, Rows, copies
from ...support.errors import TabletopError
from .sheets import CARDS, CLUBS

UNITED: Final = 0
DYNAMO: Final = 2
NO_CLUB: Final = -1
LINE_UP: Final = 5  # also the fewest cards that a deck may have
FACE_UP: Final = 5
PILES: Final = ("players", "actions", "club cards")
PILE_OF: Final = {"player": 0, "action": 1, "income": 2, "stadium": 2, "formation": 2}

NO_MATCH: Final = Move("no-match", "Go to the Marketplace without a match")
END: Final = Move("end", "End the turn")
PASS: Final = Move("pass", "No, thank you")
CHOOSE_CLUB: Final = [
    Move("club", f"Manage {name}", target=club, key=f"club:{name}")
    for club, name in enumerate(CLUBS)
]
# By the opponent's seat, then their club.
PLAY_MATCH: Final = [
    [Move("match", f"Play {name}", target=seat, key=f"match:{name}") for name in CLUBS]
    for seat in range(len(CLUBS))
]


class SeasonCard(Card):
    """A player, an action, an income card, a stadium, a formation or an incident."""

    def __init__(self, number: int, row: Row, effects: tuple[Effect, ...]) -> None:
        super().__init__(number, row, effects)
        self.cost: int = row["cost"]
        self.attack: int = row["attack"]
        self.defence: int = row["defence"]
        self.income: int = row["income"]
        self.is_player = self.kind == "player"
        self.is_action = self.kind == "action"
        self.is_fixture = self.kind in ("stadium", "formation")
        # With the matching club bonus, by the manager's club. The last is for `NO_CLUB`.
        bonus = [int(row["club"] == club) for club in CLUBS] + [0]
        outfield = row["position"] != "goalkeeper"
        self.attack_for: list[int] = [self.attack + plus * outfield for plus in bonus]
        self.defence_for: list[int] = [self.defence + plus for plus in bonus]
        # Its effects as single steps: "scrap 2" is two decisions.
        self.steps: list[tuple[str, int]] = []
        for effect in effects:
            times = effect.n if effect.name in ("scrap", "release") else 1
            self.steps += [(effect.name, effect.n)] * times
        # The same for each seat, ready to go on a stack.
        self.to_do: list[list[tuple[int, str, int]]] = [
            [(seat, phrase, n) for phrase, n in self.steps[::-1]] for seat in range(len(CLUBS))
        ]

        name = self.name
        self.use = Move("action", f"Use {name}", card=self)
        self.buy = Move("buy", f"Buy {name} for {self.cost}", card=self)
        self.sign = Move("sign", f"Sign {name} free", card=self)
        self.keep = Move("keep", f"Keep {name}", card=self)
        self.scrap = Move("scrap", f"Scrap {name}", card=self)
        self.rest = Move("no-match", f"Scrap {name} and play no match", card=self)


class Components(Fixed):
    def __init__(self, players: int, options: dict[str, Any], sheets: dict[str, Rows]) -> None:
        self.players = players
        self.solo = players == 1
        self.seats = max(players, 2)
        self.target: int = options["target"]
        self.choose_clubs: bool = options["choose_clubs"] and not self.solo
        self.marks = [] if self.solo else [m for m in range(10, 70, 10) if m < self.target]

        self.cards = CARDS.cards(sheets["cards"], sheets, SeasonCard)
        self.incidents = [] if self.solo else copies(self.cards, "incident")
        market = [c for c in self._pile("market") if c.kind != "incident"]
        start = self._pile("start")
        share = start[:: len(CLUBS)]  # every count is a multiple of the clubs
        self.decks = [share] * players
        if self.solo:
            theirs = [card for card in market if card.row["club"] == CLUBS[DYNAMO]]
            market = [card for card in market if card.row["club"] != CLUBS[DYNAMO]]
            self.decks = [
                self._pile("solo") + [card for card in share if not card.is_player],
                [card for card in start if card.is_player] + theirs,
            ]
        self.piles = [[c for c in market if PILE_OF[c.kind] == at] for at in range(len(PILES))]
        self.lowest_price: int = min([card.cost for card in market], default=0)
        self._weaken: dict[tuple[int, int, int], Move] = {}
        self._check()

    def weaken(self, seat: int, club: int, card: SeasonCard) -> Move:
        """The move that picks on one player of the club in `seat`."""
        key = (seat, club, card.number)
        if key not in self._weaken:
            label = f"Pick on {card.name} of {CLUBS[club]}"
            self._weaken[key] = Move("weaken", label, card=card, target=seat)
        return self._weaken[key]

    def _pile(self, name: str) -> list[SeasonCard]:
        return copies([card for card in self.cards if card.row["pile"] == name])

    def _check(self) -> None:
        for deck in self.decks:
            size = len([card for card in deck if not card.is_fixture])
            if size < LINE_UP:
                raise TabletopError(
                    f"The deck is too small: a club would start with {size} cards, and a Line-Up "
                    f"needs {LINE_UP}. Add cards whose pile is start{' or solo' * self.solo}."
                )
        if len(self.incidents) < len(self.marks):
            raise TabletopError(
                f"The deck is too small: it has {len(self.incidents)} incidents, and the league "
                f"table needs {len(self.marks)}. Add some, or lower "
                "“League points that win the title”."
            )
