"""The base class of a game with its players, options and sheets chosen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol

from ..support.errors import TabletopError, quote, suggest, whole_number
from ..support.markup import html
from ..support.words import counted, listed
from .chance import Chance, Seeded
from .estimates import Features, Weights, weigh
from .log import Log
from .match import Match
from .native import mypyc_attr
from .objective import OBJECTIVES, Objective
from .options import Option
from .pieces import Card, Fixed, Move, Row, Rows
from .spread import TRIALS, Spread
from .state import State, result, sample


class SheetReader(Protocol):
    def read(self, source: Any, earlier: dict[str, Rows]) -> Rows:
        """Checked rows from a user's source, or the game's own rows for None."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Game(Fixed):
    """Describes a game in its class attributes, and makes states with `new_state`."""

    name: ClassVar[str] = ""
    family: ClassVar[str] = ""  # whose rules it has, if it is only data. Then any save of it opens
    title: ClassVar[str] = ""
    goal: ClassVar[str] = ""  # one sentence
    unit: ClassVar[str] = "points"  # what the scores count
    rules_version: ClassVar[int] = 1  # goes up when the same save would play differently
    older_rules: ClassVar[tuple[int, ...]] = ()  # versions that it can play too: `rules_in_force`
    player_counts: ClassVar[tuple[int, ...]] = (2,)
    secrets: ClassVar[bool] = False  # whether one seat knows what another does not
    cooperative: ClassVar[bool] = False  # one side, which `finish([])` defeats. So is a solo game
    objective: ClassVar[str] = "win"  # or "score": what a good player makes the most of
    results: ClassVar[dict[str, tuple[str, ...]]] = {}  # by move kind: what it can announce
    assumption: ClassVar[str] = ""  # the reply that odds assume, in words
    styles: ClassVar[tuple[str, ...]] = ()  # strategies that `rate` knows, beside its usual one
    horizon: ClassVar[int] = 2  # turns that a search plays out before it trusts `estimate`
    search_style: ClassVar[str] = ""  # the one of `styles` that a search plays its own seat in
    RULES: ClassVar[type[State] | None] = None  # or else write `new_state`
    WEIGHTS: ClassVar[Weights] = {}  # of `features`
    OPTIONS: ClassVar[dict[str, Option]] = {}
    SHEETS: ClassVar[dict[str, SheetReader]] = {}  # read in this order

    def __init__(self, players: Any = None, **settings: Any) -> None:
        self.rules_in_force = self._check_rules(settings.pop("rules_version", None))
        for key in settings:
            if key not in self.OPTIONS and key not in self.SHEETS:
                nearest = suggest(key, [*self.OPTIONS, *self.SHEETS, "players"])
                raise TabletopError(f"{self.name} has no option {quote(key)}. {nearest}")
        self.players = self._check_players(players)
        self.options: dict[str, Any] = {
            key: option.check(key, settings.get(key, option.default))
            for key, option in self.OPTIONS.items()
        }
        self.sheets: dict[str, Rows] = {}
        for key, sheet in self.SHEETS.items():
            self.sheets[key] = sheet.read(settings.get(key), self.sheets)
        self._sheet_piles: dict[str, list[Card]] = {}
        self.max_turns: int = self.options.get("max_turns", 10_000)
        self.seats = self.players  # more, if some seats are automatic
        self.sides: tuple[tuple[int, ...], ...] = tuple([(seat,) for seat in range(self.players)])
        if self.cooperative:
            self.sides = (tuple(range(self.players)),)
        if self.objective not in OBJECTIVES:
            raise TabletopError(f"objective must be 'win' or 'score', not {quote(self.objective)}.")
        self.played_for: Objective = OBJECTIVES[self.objective](self)
        if self.search_style and self.search_style not in self.styles:
            nearest = suggest(self.search_style, self.styles)
            raise TabletopError(f"search_style {quote(self.search_style)} is no style. {nearest}")
        if getattr(self.RULES, "KEEPS_SECRETS", False):  # see declared/rules.py
            own_class: Any = type(self)
            own_class.secrets = True
        self.prepare()
        # All who compete for the win: the sides, and then the automatic seats.
        self.rivals = [*self.sides, *[(seat,) for seat in range(self.players, self.seats)]]
        # Whether the players face the game itself, so that an end with no winner is a loss.
        self.one_side: bool = self.cooperative or len(self.rivals) == 1
        kinds = [kind for kind in type(self).__mro__ if kind is not Game]
        self.writes_rate: bool = any(["rate" in kind.__dict__ for kind in kinds])

    def prepare(self) -> None:
        """Build cards and moves from `sheets` and `options`, and refuse what cannot be played.

        A game with teams sets `sides` here, and one with an automatic seat sets `seats`.
        """

    def new_state(self) -> State:
        """A state before its set-up."""
        rules = self.RULES
        if rules is None:
            raise TabletopError(f"Give {type(self).__name__} its rules: RULES = YourState.")
        return rules(self)

    def rate(self, state: State, moves: list[Move], style: str = "") -> list[float]:
        """The greedy bot's judgement of each move, from what the seat to move can see.

        By default it is the lead in score one move on, averaged over a few samples.
        """
        seat = state.seat
        dealt = [sample(state, seat, Seeded(n)) for n in range(3)] if self.secrets else [state]
        ratings = []
        for move in moves:
            total, trials = 0.0, 0
            while trials < TRIALS:
                chance, after = Spread(trials), dealt[trials % len(dealt)].copy()
                after.apply(move, chance)
                # Against rivals, a loss shows in their scores.
                verdict = max(self.played_for.verdict(after, seat), -int(self.one_side))
                total += self.played_for.lead(after, seat) + 1000 * verdict
                trials += 1
                if not chance.picks and trials == len(dealt):  # no luck, so no more to learn
                    break
            ratings.append(total / trials)
        return ratings

    def shortlist(self, state: State, moves: list[Move]) -> list[Move]:
        """The moves that a search should compare, where a rule of thumb is surer than it is."""
        return moves

    def worth_solving(self, state: State) -> bool:
        """False where a hint need not even try to solve the rest of the game."""
        return True

    def estimate(self, state: State) -> Sequence[float] | None:
        """Each seat's rough chance of winning, which lets a search cut its rollouts short.

        By default it weighs the game's `features`, if it has any.
        """
        if state.over:
            return result(state)
        features = self.features(state)
        if features is None:
            return None
        return self.by_seat(weigh(features, self.WEIGHTS, self.players))

    def features(self, state: State) -> Features | None:
        """Measures of a game in play that tell who will win it."""
        return None

    def by_seat(self, chances: list[float]) -> list[float]:
        """From a chance for each of `rivals`. Team-mates each hold their side's."""
        seated = [0.0] * self.seats
        for at, side in enumerate(self.rivals):
            for seat in side:
                seated[seat] = chances[at]
        return seated

    def heading(self) -> str:
        """The title to show. A game whose options change its title overrides this."""
        return self.title or self.name

    def start(self, seed: Any = None) -> Match:
        return Match(self, seed)

    def deal(self, chance: Chance, log: Log | None = None) -> State:
        """A state at its first decision, with no match around it."""
        state = self.new_state()
        state.log = log
        state.setup(chance)
        if log and not log.history:
            log.history += state.rows(0)
            log.turn = 1
        return state

    def variant(self, **changes: Any) -> Game:
        """The same game with other players, options or sheets."""
        return type(self)(**{**self.settings(), **changes})

    def pile(self, sheet: str = "cards", **columns: Any) -> list[Card]:
        """Every copy of a sheet's cards, or of those with one of some values in some columns."""
        if sheet not in self._sheet_piles:
            if sheet not in self.SHEETS:
                raise TabletopError(f"There is no sheet {quote(sheet)} in {self.name}'s SHEETS.")
            reader: Any = self.SHEETS[sheet]
            self._sheet_piles[sheet] = reader.pile(self.sheets, sheet)
        cards = list(self._sheet_piles[sheet])
        for column, wanted in columns.items():
            if cards and column not in cards[0].row:
                nearest = suggest(column, list(cards[0].row))
                raise TabletopError(f"The cards have no column {quote(column)}. {nearest}")
            values = wanted if isinstance(wanted, (list, tuple, set, range)) else [wanted]
            cards = [card for card in cards if card.row[column] in values]
        return cards

    def card(self, name: str) -> Row:
        """What a sheet says of the card with that name."""
        sheet, place = self._find_card(name)
        return dict(self.sheets[sheet][place])

    def with_card(self, card_named: str, /, **changes: Any) -> Game:
        """The same game with some columns of one card changed."""
        # mypyc takes no notice of the /, so this parameter is named as no column would be.
        sheet, place = self._find_card(card_named)
        rows = list(self.sheets[sheet])
        for column in changes:
            if column not in rows[place]:
                nearest = suggest(column, list(rows[place]))
                raise TabletopError(f"{card_named} has no column {quote(column)}. {nearest}")
        rows[place] = {**rows[place], **changes}
        return self.variant(**{sheet: rows})

    def settings(self) -> dict[str, Any]:
        settings = {"players": self.players, **self.options, **self.sheets}
        if self.rules_in_force != self.rules_version:
            settings["rules_version"] = self.rules_in_force
        return settings

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self.settings())

    def __repr__(self) -> str:
        return f"<{self.heading()} for {self.players}>"

    def _repr_html_(self) -> str:
        options: Rows = [
            {"Option": key, "Value": value, "Meaning": self.OPTIONS[key].label}
            for key, value in self.options.items()
        ]
        sheets = [f"{key} ({counted(len(rows), 'row')})" for key, rows in self.sheets.items()]
        title = f"{self.heading()}, for {counted(self.players, 'player')}"
        return html(title, self.goal, options, f"Sheets: {listed(sheets)}." if sheets else "")

    def _find_card(self, name: str) -> tuple[str, int]:
        names: list[str] = []
        for key, rows in self.sheets.items():
            for place, row in enumerate(rows):
                if row.get("name") == name:
                    return key, place
            names += [str(row["name"]) for row in rows if "name" in row]
        raise TabletopError(f"{self.name} has no card {quote(name)}. {suggest(name, names)}")

    def _check_rules(self, asked: Any) -> int:
        latest = self.rules_version
        version = latest if asked is None else whole_number("rules_version", asked, 0, 10**6)
        if version != latest and version not in self.older_rules:
            known = listed(sorted([*self.older_rules, latest]), "or")
            raise TabletopError(f"{self.name} has rules version {known}, not {version}.")
        return version

    def _check_players(self, players: Any) -> int:
        counts = self.player_counts
        if players is None:
            return 2 if 2 in counts else counts[0]
        number = whole_number("players", players, -(10**6), 10**6)
        if number not in counts:
            allowed = listed(counts, "or")
            raise TabletopError(f"{self.name} is for {allowed} players, not {number}.")
        return number


def _rebuild(kind: Any, settings: dict[str, Any]) -> Any:
    return kind(**settings)
