"""Who is really ahead, and is going first an advantage? Linked events, and a test by simulation."""

from fractions import Fraction
from itertools import combinations
from pathlib import Path
from typing import cast

from ....engine.chance import Chance
from ....engine.pieces import Move, Row, Rows
from ....games.frontrunner.game import Frontrunner
from ....games.frontrunner.position import PLAY
from ....games.frontrunner.rules import Election
from ....games.frontrunner.sheets import PARTIES
from ....support.words import listed
from ...lesson import Lesson
from ...numbers import Numbers
from ...pictures import Branch, Dial, Experiment, Picture, Spread, Tree
from ...questions import one_of
from ...words import in_full, percent, product
from . import swings
from .questions import CORE, EXTENSION
from .swings import GAMES, blue, flips

STATES = 3
SQUARES = 2  # how far each is into the red half


def scene(luck: Chance) -> Numbers:
    """From the tied start, Blue has lost three states and gained one, so it needs all three."""
    blues, reds = ([row for row in swings.swing_states() if row["side"] == one] for one in PARTIES)
    races = [
        (three, spare)
        for three in combinations(blues, STATES)
        for spare in reds
        if spare["votes"] < min([row["votes"] for row in three])
    ]
    needed, spare = one_of(races, luck)
    game = cut_down(needed, spare)
    state = cast(Election, game.deal(luck))
    state.hands = [game.box.cards[:2], []]
    state.strategy_in_pile, state.above_convention, state.last_turns = 0, -1, 1
    state.begin_turn(0)
    own, theirs = state.scores()
    story = {"own": own, "theirs": theirs, "needed": listed([row["name"] for row in needed])}
    return {"last_turn": state, "states": STATES, "squares": SQUARES, "wins": 56, **story}


def cut_down(needed: tuple[Row, ...], spare: Row) -> Frontrunner:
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
    cards = [{"count": 1, "source": "stand-in", **card} for card in cards]
    options = {"strategy_cards": 4, "events": 0, "hand_size": 2, "discards": 0}
    return Frontrunner(board=board, cards=cards, neutral_names=True, **options)


def tour(state: Election) -> Move:
    if state.phase == PLAY:
        return state.box.cards[0].play
    return state.box.campaign_moves[STATES - state.campaigns]


def tour_wins(states: int, squares: int) -> Fraction:
    return flips(squares) ** states


def die(state: Election, rolled: int) -> str:
    if state.phase == PLAY:
        return "for the debate (1, 2 and 3 are blue)"
    return "for this state (4, 5 and 6 count as 1, 2 and 3)"


def simulations(states: int, squares: int, wins: int) -> list[Experiment]:
    return [
        Experiment(
            "The bus tour wins: a die for each state",
            lambda chance: all([swings.campaign(squares, chance) for _ in range(states)]),
            tour_wins(states, squares),
        ),
        Experiment("The TV debate wins: one die for all", swings.shows_blue, blue()),
        Experiment(
            "The party that goes first wins",
            swings.starter_wins,
            None,
            intro="Is going first an advantage? Nobody can count this one, so we sample it. Each "
            f"trial is a whole game between two equal bots. Run {GAMES}, and note the starter's "
            "wins.",
        ),
        Experiment(
            f"Luck alone is as lopsided as {wins} to {GAMES - wins}",
            lambda chance: swings.as_lopsided(wins, swings.fair_wins(chance)),
            swings.by_luck_alone(wins),
            intro="Could your result be luck? Set the slider to your starter's wins. Each trial "
            f"here is {GAMES} games with no advantage at all. If fewer than 5% of them are as "
            "lopsided as yours, either way round, you have evidence that the order matters.",
        ),
    ]


def diagrams(last_turn: Election, states: int, squares: int) -> list[Picture]:
    branches: tuple[Branch, ...] = ()
    for code in reversed(last_turn.box.codes[:states]):
        won = Branch(f"{code} blue", flips(squares), branches, counts=not branches)
        branches = won, Branch(f"{code} red", 1 - flips(squares))
    together = dict.fromkeys(range(states + 1), Fraction(0)) | {0: 1 - blue(), states: blue()}
    return [
        Tree("The bus tour. Pick the path that wins the election.", branches, "winning"),
        Spread(
            "How many states flip",
            "States that swing together give all or nothing. Separate dice tend to land between.",
            "States flipped",
            {"Bus tour": swings.states_flipped([squares] * states), "TV debate": together},
        ),
    ]


lesson = Lesson(
    "Who is really ahead, and is going first an advantage?",
    CORE,
    further=EXTENSION,
    numbers=scene,
    story=[
        "It is the last turn of an election. Your Blue Party trails by {own} votes to {theirs}. To "
        "win you must flip all three of {needed}. Each needs a move of {squares} squares.",
        f"A bus tour gives each state a {flips(SQUARES)} chance of flipping. A TV debate gives "
        f"each state a {blue()} chance. You can play only one of them.",
    ],
    rules=[
        "The game's die shows 1, 2 and 3, once in blue and once in red.",
        "Bus tour: roll once for each state. It moves that many squares your way.",
        "TV debate: roll once for everyone. On blue, all three states flip. On red, none does.",
    ],
    start=lambda last_turn: last_turn,
    plans={"The bus tour": tour, "The TV debate": lambda state: state.box.cards[1].play},
    formulas={"The bus tour": tour_wins, "The TV debate": blue()},
    dice=die,
    on_the_board="You are the Blue Party.",
    hides_odds=False,
    ask="Which card gives you the better chance of winning the election?",
    guess="Out of 100 bus tours, how many will win the election?",
    by_hand=[
        "Roll an ordinary die for each of the three states, and count 4, 5, 6 as 1, 2, 3. Write 1 "
        "if all three move {squares} or more, and 0 if not.",
        "Roll an ordinary die once. Count 1, 2, 3 as blue and write 1. Otherwise write 0.",
    ],
    round_name="election",
    outcome="Elections won",
    told=("Lost", "Won"),
    pooled_by=["states", "squares"],
    sliders={
        "states": Dial("States that you need", 1, 3),
        "squares": Dial("Squares to move each one", 1, 3),
        "wins": Dial(f"The starter's wins in {GAMES} games", 10, 90, experiment=3),
    },
    simulations=simulations,
    diagrams=diagrams,
    claim=f"The debate gives each state a {blue()} chance, so winning all three is "
    f"{product([blue()] * STATES)}, or only {blue() ** STATES}.",
    explanation=f"""You may multiply chances only for independent events. The tour has a die for
    each state, so it wins {product([flips(SQUARES)] * STATES)} =
    {in_full(tour_wins(STATES, SQUARES))}. The debate has one die for all. If one state flips, they
    all do, so it wins {percent(blue())} of the time.

    So trailing by {{own}} to {{theirs}} is not what it seems: with the debate, the race is a
    toss-up. Real states swing together too. A forecast that treats them as independent is far too
    sure of the leader.

    And going first? One game tells you nothing, and 100 games are still only good to about 10%.
    Before you believe a lead, in a game or in a poll, ask how often luck alone would give one as
    large.""",
    guide=Path(__file__).with_name("guide.toml"),
    name="frontrunner",
    number=4,
    subject="Frontrunner",
    credit="Frontrunner is a published card game, whose rulebook names no maker.",
)
