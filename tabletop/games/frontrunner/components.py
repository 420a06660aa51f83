"""What is in the box: the board, the cards and every move, built once and shared."""

from typing import Any, Final

from ...engine.pieces import Card, Effect, Fixed, Move, Row, Rows, copies
from ...support.errors import TabletopError
from .sheets import CARDS, PARTIES

DEMOCRAT: Final = 0
REPUBLICAN: Final = 1
# A marker is a number from -10 (Republican 10) to 9 (Democrat 10). The Democrat holds 0 and up.
EDGE: Final = 10
TOWARDS: Final = (1, -1)  # the way that each party pushes
NEUTRAL_NAMES: Final = ("Blue Party", "Red Party")
MAX_STATES: Final = 100

Shifts = tuple[tuple[int, int], ...]  # a state, and the squares that it moves towards the Democrat


class ElectionCard(Card):
    """A strategy card, an event or a running mate."""

    def __init__(self, number: int, row: Row, effects: tuple[Effect, ...]) -> None:
        super().__init__(number, row, effects)
        self.rolls = any(e.name in ("yours", "theirs") or "the die" in e.words for e in effects)
        self.follows_the_lead = any({"the leader", "the trailer"} & {*e.words} for e in effects)
        self.campaigns = self.total("campaign")
        self.next_campaigns = self.total("next")
        self.opponent_campaigns = self.total("opponent")
        self.last_campaigns = self.total("last turn")
        self.play = Move("play", f"Play {self.name}", card=self)
        self.discard = Move("discard", f"Discard {self.name}", card=self)
        self.pick = Move("running-mate", f"Pick {self.name}", card=self)
        self.shifts: list[list[Shifts]] = []  # by the party that plays it, then the die's colour
        self.lasting: dict[str, Shifts] = {}  # a running mate's later effects, by phrase
        self.bonus: dict[int, int] = {}  # two of those again, by state
        self.shield: dict[int, int] = {}

    def total(self, phrase: str) -> int:
        return sum([effect.n for effect in self.effects if effect.name == phrase])


class Components(Fixed):
    def __init__(self, players: int, options: dict[str, Any], sheets: dict[str, Rows]) -> None:
        self.players = players
        self.strategy_cards: int = options["strategy_cards"]
        self.event_cards: int = options["events"]
        self.hand_size: int = options["hand_size"]
        self.discards: int = options["discards"]
        self.literal_ending: bool = options["literal_ending"]
        self.parties: tuple[str, ...] = NEUTRAL_NAMES if options["neutral_names"] else PARTIES

        self.board = sheets["board"]
        self.codes: list[str] = [row["code"] for row in self.board]
        self.votes: list[int] = [row["votes"] for row in self.board]
        self.start: list[int] = [
            row["square"] - 1 if row["side"] == "Democrat" else -row["square"] for row in self.board
        ]
        safe = [row for row in sheets["states"] if row["code"] not in self.codes]
        self.safe: list[int] = [sum([r["votes"] for r in safe if r["side"] == p]) for p in PARTIES]
        self.total_votes: int = sum(self.safe) + sum(self.votes)
        self.campaign_moves = [
            Move("campaign", f"Campaign in {row['name']}", target=at, key=f"campaign:{row['code']}")
            for at, row in enumerate(self.board)
        ]

        rows = sheets["cards"] + sheets["blanks"]
        self.cards = CARDS.cards(rows, sheets, ElectionCard)
        self.strategy = copies(self.cards, "strategy")
        self.events = copies(self.cards, "event")
        self.blanks_to: int = options["blanks_to"] - 1  # a seat, or -1 to shuffle them in
        own = self.cards[len(sheets["cards"]) :]
        self.own_strategy = copies(own, "strategy")
        self.first_events = copies(own, "event") if self.blanks_to >= 0 else []
        mates = copies(self.cards, "running-mate")
        self.mates = [[card for card in mates if card.row["party"] == p] for p in PARTIES]
        self.has_twins = any(card.count > 1 for card in self.cards)
        self._check()
        for card in self.cards:
            self._lay_out(card)

    def states_in(self, place: str, party: int) -> list[int]:
        """The states that a phrase names, for a card of `party`."""
        zones = {"your states": ("blue", "red")[party], "their states": ("red", "blue")[party]}
        zone = zones.get(place, place.removesuffix(" states"))
        return [
            at
            for at, row in enumerate(self.board)
            if place in (row["code"], row["name"], "all states") or row["zone"] == zone
        ]

    def add_up(self, pushes: list[tuple[Effect, int]]) -> Shifts:
        """Effects, each with the party that it favours, as one shift for each state."""
        net: dict[int, int] = {}
        for effect, party in pushes:
            for state in self.states_in(effect.word, party):
                net[state] = net.get(state, 0) + effect.n * TOWARDS[party]
        return tuple([(state, squares) for state, squares in net.items() if squares])

    def face(self, card: ElectionCard) -> Row:
        """A card as printed, with the parties' names as the options have them."""
        face = card.face()
        del face["effect"]
        for real, shown in zip(PARTIES, self.parties, strict=True):
            face["text"] = face["text"].replace(real, shown)
            if face.get("party") == real:
                face["party"] = shown
        return face

    def _lay_out(self, card: ElectionCard) -> None:
        """Work out the card's shifts for every case, so that play only looks them up."""
        if card.kind == "event":  # by the leader (2 for a tie), then the die's colour
            card.shifts = [[self._event(card, lead, die) for die in (0, 1)] for lead in (0, 1, 2)]
            return
        for party in (DEMOCRAT, REPUBLICAN):
            by_colour = []
            for colour in (DEMOCRAT, REPUBLICAN):
                names = ("move", "yours" if colour == party else "theirs")
                by_colour.append(self.add_up([(e, party) for e in card.effects if e.name in names]))
            card.shifts.append(by_colour)
        if card.kind == "running-mate":
            party = PARTIES.index(card.row["party"])
            for name in ("each turn", "bonus", "shield", "election"):
                card.lasting[name] = self.add_up(
                    [(e, party) for e in card.effects if e.name == name]
                )
            card.bonus, card.shield = dict(card.lasting["bonus"]), dict(card.lasting["shield"])

    def _event(self, card: ElectionCard, leader: int, colour: int) -> Shifts:
        favoured = {"Democrat": DEMOCRAT, "Republican": REPUBLICAN, "the die": colour}
        if leader != 2:
            favoured |= {"the leader": leader, "the trailer": 1 - leader}
        return self.add_up(
            [(e, favoured[e.words[1]]) for e in card.effects if e.words[1] in favoured]
        )

    def _check(self) -> None:
        if not 1 <= len(self.board) <= MAX_STATES:
            raise TabletopError(f"The board must have from 1 to {MAX_STATES} states.")
        if len({row["name"] for row in self.board}) < len(self.board):
            raise TabletopError("Two states on the board have the same name.")
        if self.blanks_to >= self.players:
            raise TabletopError(
                f"The seat that starts with the blank cards must be from 1 to {self.players}, or 0."
            )
        if self.discards >= self.hand_size:
            raise TabletopError(
                "“Cards discarded a turn” must be less than “Cards in a hand”, to leave a card."
            )
        needed = self.players * self.hand_size + self.strategy_cards
        if len(self.strategy) < needed:
            raise TabletopError(
                f"The deck is too small: it has {len(self.strategy)} strategy cards, and the hands "
                f"and draw pile need {needed}. Add cards, or lower “Cards in a hand” or "
                "“Strategy cards in the draw pile”."
            )
        if len(self.events) <= self.event_cards:
            raise TabletopError(
                f"The deck is too small: it has {len(self.events)} events, and needs "
                f"{self.event_cards} for the draw pile and 1 for the end. "
                "Add some, or lower “Events in the draw pile”."
            )
        for party, mates in zip(PARTIES, self.mates, strict=True):
            if not mates:
                raise TabletopError(f"The deck is too small: it has no {party} running mate.")
