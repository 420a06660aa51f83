"""The last turn of an election: three states are needed, on three dice or on one."""

from fractions import Fraction
from itertools import combinations
from typing import cast

from ....engine.chance import Chance
from ....engine.pieces import Move, Row, Rows
from ....engine.state import State
from ....games.frontrunner.game import Frontrunner
from ....games.frontrunner.position import PLAY
from ....games.frontrunner.rules import Election
from ....games.frontrunner.sheets import PARTIES
from ....support.words import listed
from ...pictures import Branch, Dial, Experiment, Picture, Spread, Tree
from ...questions import one_of
from ...variant import PUPIL, Dials, Variant
from ...words import in_full, percent, product
from . import swings
from .swings import GAMES, blue, flips

TOUR, DEBATE = 0, 1
STATES = 3
SQUARES = 2  # how far each is into the red half


class WhoIsAhead(Variant):
    round_name = "election"
    on_the_board = "You are the Blue Party."
    outcome = "Elections won"
    game: Frontrunner

    def arrange(self, luck: Chance) -> None:
        needed, spare = one_of(_close_races(), luck)
        names = [row["name"] for row in needed]
        self.game = _cut_down(needed, spare)
        self.start = self._last_turn(luck)
        own, theirs = self.start.scores()
        self.numbers = (STATES, SQUARES)
        self.dials = {
            "states": Dial("States that you need", 1, 3, STATES),
            "squares": Dial("Squares to move each one", 1, 3, SQUARES),
            "wins": Dial(f"The starter's wins in {GAMES} games", 10, 90, 56, 3),
        }
        self.plans = ("The bus tour", "The TV debate")
        self.story = [
            f"It is the last turn of an election. Your Blue Party trails by {own} votes to "
            f"{theirs}. To win you must flip all three of {listed(names)}. Each needs a move of "
            f"{SQUARES} squares.",
            f"A bus tour gives each state a {flips(SQUARES)} chance of flipping. A TV debate gives "
            f"each state a {blue()} chance. You can play only one of them.",
        ]
        self.rules = [
            "The game's die shows 1, 2 and 3, once in blue and once in red.",
            "Bus tour: roll once for each state. It moves that many squares your way.",
            "TV debate: roll once for everyone. On blue, all three states flip. On red, none does.",
        ]
        self.ask = "Which card gives you the better chance of winning the election?"
        self.guess = "Out of 100 bus tours, how many will win the election?"
        self.by_hand = [
            "Roll an ordinary die for each of the three states, and count 4, 5, 6 as 1, 2, 3. "
            f"Write 1 if all three move {SQUARES} or more, and 0 if not.",
            "Roll an ordinary die once. Count 1, 2, 3 as blue and write 1. Otherwise write 0.",
        ]
        self.claim = (
            f"The debate gives each state a {blue()} chance, so winning all three is "
            f"{product([blue()] * STATES)}, or only {blue() ** STATES}."
        )

    def _last_turn(self, luck: Chance) -> Election:
        state = cast(Election, self.game.deal(luck))
        self.tour, self.debate = self.game.box.cards[:2]
        state.hands = [[self.tour, self.debate], []]
        state.strategy_in_pile, state.above_convention, state.last_turns = 0, -1, 1
        state.begin_turn(PUPIL)
        return state

    def opening(self, plan: int) -> State:
        return self.start

    def move(self, state: State, plan: int) -> Move:
        election = cast(Election, state)
        if election.phase == PLAY:
            return (self.debate if plan == DEBATE else self.tour).play
        return self.game.box.campaign_moves[STATES - election.campaigns]

    def result(self, state: State) -> int | None:
        return int(PUPIL in state.winners) if state.over else None

    def die(self, state: State, rolled: int) -> str:
        if cast(Election, state).phase == PLAY:
            return "for the debate (1, 2 and 3 are blue)"
        return "for this state (4, 5 and 6 count as 1, 2 and 3)"

    def told(self, result: int) -> str:
        return "Won" if result else "Lost"

    def exact(self, plan: int) -> Fraction:
        return blue() if plan == DEBATE else flips(SQUARES) ** STATES

    def experiments(self, dials: Dials) -> list[Experiment]:
        states, squares, wins = dials["states"], dials["squares"], dials["wins"]
        return [
            Experiment(
                "The bus tour wins: a die for each state",
                lambda chance: all([swings.campaign(squares, chance) for _ in range(states)]),
                flips(squares) ** states,
            ),
            Experiment("The TV debate wins: one die for all", swings.shows_blue, blue()),
            Experiment(
                "The party that goes first wins",
                swings.starter_wins,
                None,
                intro="Is going first an advantage? Nobody can count this one, so we sample it. "
                f"Each trial is a whole game between two equal bots. Run {GAMES}, and note the "
                "starter's wins.",
            ),
            Experiment(
                f"Luck alone is as lopsided as {wins} to {GAMES - wins}",
                lambda chance: swings.as_lopsided(wins, swings.fair_wins(chance)),
                swings.by_luck_alone(wins),
                intro="Could your result be luck? Set the slider to your starter's wins. Each "
                f"trial here is {GAMES} games with no advantage at all. If fewer than 5% of them "
                "are as lopsided as yours, either way round, you have evidence that the order "
                "matters.",
            ),
        ]

    def pictures(self, dials: Dials) -> list[Picture]:
        states, squares = dials["states"], dials["squares"]
        codes, flip = self.game.box.codes, flips(squares)

        def tour(at: int) -> tuple[Branch, ...]:
            if at == states:
                return ()
            won = Branch(f"{codes[at]} blue", flip, tour(at + 1), counts=at + 1 == states)
            return won, Branch(f"{codes[at]} red", 1 - flip)

        together = dict.fromkeys(range(states + 1), Fraction(0)) | {0: 1 - blue(), states: blue()}
        return [
            Tree("The bus tour. Pick the path that wins the election.", tour(0), "winning"),
            Spread(
                "How many states flip",
                "States that swing together give all or nothing. Separate dice tend to land "
                "between.",
                "States flipped",
                {"Bus tour": swings.states_flipped([squares] * states), "TV debate": together},
            ),
        ]

    def reply(self) -> list[str]:
        own, theirs = self.start.scores()
        return [
            "You may multiply chances only for independent events. The tour has a die for each "
            f"state, so it wins {product([flips(SQUARES)] * STATES)} = "
            f"{in_full(self.exact(TOUR))}. The debate has one die for all. If one state flips, "
            f"they all do, so it wins {percent(self.exact(DEBATE))} of the time.",
            f"So trailing by {own} to {theirs} is not what it seems: with the debate, the race is "
            "a toss-up. Real states swing together too. A forecast that treats them as independent "
            "is far too sure of the leader.",
            "And going first? One game tells you nothing, and 100 games are still only good to "
            "about 10%. Before you believe a lead, in a game or in a poll, ask how often luck "
            "alone would give one as large.",
        ]


def _close_races() -> list[tuple[tuple[Row, ...], Row]]:
    """From the tied start: three states for Blue to lose and one to gain, so it needs all three."""
    blue_states, red_states = (
        [row for row in swings.swing_states() if row["side"] == party] for party in PARTIES
    )
    return [
        (three, spare)
        for three in combinations(blue_states, STATES)
        for spare in red_states
        if spare["votes"] < min([row["votes"] for row in three])
    ]


def _cut_down(needed: tuple[Row, ...], spare: Row) -> Frontrunner:
    """The game with only the states that matter still in play, and cards written for the scene."""
    ours, theirs = PARTIES
    board = [row | {"side": theirs, "square": SQUARES} for row in needed]
    board.append(spare | {"side": ours, "square": 3, "zone": "blue"})
    cards: Rows = [
        {"name": "Bus Tour", "effect": f"campaign +{STATES - 1}"},
        {"name": "TV Debate", "effect": f"swing states +{SQUARES} on your colour; campaign -1"},
    ]
    cards = [card | {"kind": "strategy", "count": 4} for card in cards]
    quiet = f"{spare['code']} +1 for {ours}"
    cards.append({"name": "A Quiet Last Day", "kind": "event", "effect": quiet})
    cards += [{"name": party, "kind": "running-mate", "party": party} for party in PARTIES]
    return Frontrunner(
        board=board,
        cards=[{"count": 1, "source": "stand-in", **card} for card in cards],
        strategy_cards=4,
        events=0,
        hand_size=2,
        discards=0,
        neutral_names=True,
    )
