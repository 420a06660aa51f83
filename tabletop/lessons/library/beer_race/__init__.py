"""Hitchhike or take the train? The geometric distribution, and expectation against risk.

Everything that pupils see is in the game's chocolate theme.
"""

from functools import partial
from pathlib import Path
from typing import cast

from ....engine.chance import Chance
from ....games.beer_race import terms as t
from ....games.beer_race.game import BeerRace
from ....games.beer_race.rules import Race
from ....support.words import listed
from ...lesson import Lesson
from ...numbers import Numbers
from ...pictures import FACES, Branch, Dial, Experiment, Picture, Spread, Tree
from ...questions import one_of
from ...words import decimal, percent
from .questions import CORE, EXTENSION
from .travel import Travel, close_calls

GAME = BeerRace(theme="chocolate", confrontation=False, events=False, characters=False)
USUAL = Travel(GAME)
LIFTS, LATES = listed(FACES[6 - USUAL.faces :], "or"), listed(FACES[: USUAL.late_faces], "or")
DAY = 24  # TU, which a trip that is still waiting at nightfall counts as


def scene(luck: Chance) -> Numbers:
    """The rival has stopped for the day, so every move is the pupil's."""
    here, there, ride, train = one_of(close_calls(GAME), luck)
    race, goal = cast(Race, GAME.deal(luck)), GAME.box.place_at[there]
    race.open, race.queue, race.objective_pile = [], [], []
    race.racers[0].place, race.racers[1].clock = GAME.box.place_at[here], race.dusk
    race.begin_turn()
    terms = {"faces": USUAL.faces, "wait": USUAL.wait, "late_faces": USUAL.late_faces}
    times = {"ride": ride, "train": train, "late": train + USUAL.delay, "offer": 0}
    return {"race": race, "here": here, "there": there, "goal": goal, **terms, **times}


def go(way: int, race: Race, goal: int) -> object:
    return next(one for one in race.moves() if (one.kind, one.target) == (t.ACTIONS[way], goal))


def time_taken(race: Race, goal: int) -> int | None:
    racer = race.racers[0]
    return min(racer.clock, DAY) if racer.place == goal or race.day else None


def simulations(ride: int, train: int, offer: int) -> list[Experiment]:
    travel = Travel(GAME, offer)
    by_thumb, by_train = partial(travel.hitchhike, ride), partial(travel.train, train)
    return [
        Experiment("TU by hitchhiking", by_thumb, ride + travel.mean_wait(), is_chance=False),
        Experiment("TU by train", by_train, travel.mean_train(train), is_chance=False),
        Experiment(
            "The hitchhiker arrives later",
            lambda chance: by_thumb(chance) > by_train(chance),
            travel.loses_to_train(ride, train),
            intro="Two friends set off together, one by thumb and one by train. How often does the "
            "hitchhiker arrive later?",
        ),
    ]


def diagrams(ride: int, train: int, offer: int) -> list[Picture]:
    travel, tries = Travel(GAME, offer), tuple[Branch, ...]()
    for missed in (2, 1, 0):
        lift = Branch("Lift", travel.lift, counts=missed < 2)
        tries = lift, Branch("No lift", travel.miss, tries)
    by_thumb = {ride + travel.wait * n: travel.miss**n * travel.lift for n in range(6)}
    by_train = {train: 1 - travel.late, train + travel.delay: travel.late}
    task = (
        f"Hitchhiking. The shop shuts in {ride + travel.wait} TU, so you can afford one failed "
        "try. Pick the paths that get you there in time."
    )
    reading = (
        f"Hitchhiking averages {decimal(ride + travel.mean_wait())} TU and the train "
        f"{decimal(travel.mean_train(train))} TU. The hitchhiker's bars go on for ever, each "
        f"{travel.miss} of the one before."
    )
    bars = {"Hitchhike": by_thumb, "Train": by_train}
    spread = Spread("How long the trip takes", reading, "TU", bars)
    return [Tree(task, tries, "arriving in time", 6), spread]


def explanation(ride: int, train: int, late: int) -> str:
    by_train = USUAL.mean_train(train)
    return f"""Judge a choice by what you knew when you made it. A lift comes on try number
    {1 / USUAL.lift} on average, so hitchhiking averages {ride} + {USUAL.wait} ×
    {USUAL.miss / USUAL.lift} = {ride + USUAL.mean_wait()} TU. The train averages {train} +
    {USUAL.delay} × {USUAL.late} = {by_train} TU, which is about {decimal(by_train)}.

    So hitchhiking is the quicker choice, and yet it loses to the train
    {percent(USUAL.loses_to_train(ride, train))} of the time. That is bad luck, not a bad choice.
    The average is not everything, though. With {late} TU to a deadline, the train is certain and a
    lift is not."""


lesson = Lesson(
    "Hitchhike or take the train?",
    CORE,
    further=EXTENSION,
    numbers=scene,
    story="""You are racing round Belgium's chocolate shops, and must get from {here} to {there}.
    Time is counted in TU, or time units, of half an hour each.

    A lift takes only {ride} TU, once someone stops. The train takes {train} TU, and is usually on
    time.""",
    rules=[
        f"To hitchhike, roll a die. On {LIFTS} you get a lift. If not, you lose {USUAL.wait} TU "
        "and try again.",
        f"For the train, roll a die. On a {LATES} it is {USUAL.delay} TU late.",
    ],
    start=lambda race: race,
    plans={"Hitchhike": partial(go, t.HITCHHIKE), "Take the train": partial(go, t.TRANSPORT)},
    formulas={
        "Hitchhike": lambda ride: ride + USUAL.mean_wait(),
        "Take the train": lambda train: USUAL.mean_train(train),
    },
    result=time_taken,
    dice=lambda *_: "for your trip",
    on_the_board="You are Blue.",
    hides_odds=False,
    ask="Which way is quicker on average?",
    guess="How many TU would 10 of these trips take in all, by hitchhiking?",
    by_hand=[
        f"Roll until you get {LIFTS}. Write {{ride}}, plus {{wait}} for each roll that failed.",
        f"Roll once. Write {{late}} if it is a {LATES}, and {{train}} if not.",
    ],
    round_name="trip",
    outcome="TU taken",
    unit="TU",
    most=DAY,
    fewer_is_better=True,
    pooled_by=["ride", "train", "faces", "wait", "late_faces"],
    sliders={
        "ride": Dial("TU for the lift", 1, 4),
        "train": Dial("TU for the train", 1, 8),
        "offer": Dial("Chocolates offered to the driver", 0, GAME.box.offer_limit),
    },
    simulations=simulations,
    diagrams=diagrams,
    claim=lambda ride: (
        f"I hitchhiked and it took {ride + 3 * USUAL.wait} TU. So hitchhiking was the wrong choice."
    ),
    explanation=explanation,
    guide=Path(__file__).with_name("guide.toml"),
    name="beer-race",
    number=3,
    subject="The Belgian Chocolate Race",
    credit="The Belgian Chocolate Race is our name for a game by Michaël Boutriaux (BYR Games).",
)
