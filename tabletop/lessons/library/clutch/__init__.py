"""One more race, or rebuild? Sums of dice, conditional probability and waiting times."""

from fractions import Fraction
from functools import partial
from itertools import product
from pathlib import Path

from ....engine.chance import Chance
from ....engine.pieces import Move
from ....games.clutch.components import END, ROLL, ClutchCard
from ....games.clutch.driver import FORCED_REBUILD, VOLUNTARY_REBUILD, Driver
from ....games.clutch.game import Clutch
from ....games.clutch.race import GOOD_DRIVER_RANGE
from ....games.clutch.racing import call_race
from ....games.clutch.rules import Meet
from ....support.words import counted, listed
from ...lesson import Lesson
from ...numbers import Numbers
from ...pictures import Dial, Experiment, Grid, Picture, Spread
from ...questions import one_of
from ...words import decimal, percent
from .engine import blows, last_race, last_races, lifetime, survives
from .questions import CORE, EXTENSION

RACES = 2
BAD, GOOD = (5, 6), (1, 2)


def scene(luck: Chance) -> Numbers:
    """Two cars with the same R left: one after three bad rolls, and one after three good ones."""
    game = Clutch()
    cars = [card for card in game.box.cards if card.kind == "car"]
    rival = min(cars, key=lambda car: car.hp)

    def pasts(r: int, faces: tuple[int, ...]) -> list[tuple[ClutchCard, tuple[int, ...]]]:
        runs = product(cars, product(faces, repeat=3))
        return [(car, run) for car, run in runs if car.r - sum(run) == r and car is not rival]

    r = one_of([r for r in range(7, 10) if pasts(r, BAD) and pasts(r, GOOD)], luck)
    (unlucky, bad), (lucky, good) = (one_of(pasts(r, faces), luck) for faces in (BAD, GOOD))
    starts = [line_up(game, car, r, rival, luck) for car in (unlucky, lucky)]
    story = {"unlucky": unlucky, "bad": listed(bad), "lucky": lucky, "good": listed(good)}
    return {"r": r, "races": RACES, "starts": starts, **story}


def line_up(game: Clutch, car: ClutchCard, r: int, rival: ClutchCard, luck: Chance) -> Meet:
    """With no cards in hand and only races in the deck, nothing but the dice can matter."""
    state = game.new_state()
    state.shop = [[card for card in pile if card not in (car, rival)] for pile in game.box.shop]
    state.drivers = [Driver(car), Driver(rival)]
    state.drivers[0].r = r
    state.race_cards = [card for card in game.box.races if card.rival == "left"]
    call_race(state, luck.draw(state.race_cards), luck)
    if state.seat:
        state.apply(ROLL, luck)
    return state


def race_on(state: Meet) -> Move:
    return ROLL if state.race else END


def survived(state: Meet) -> bool | None:
    driver = state.drivers[0]
    return not driver.blowups if driver.blowups or driver.races == RACES else None


def die(state: Meet, rolled: int) -> str:
    race = state.running()
    dice = ["" if racer.seat else "for your damage" for racer in (race.challenger, race.rival)]
    if 0 < abs(race.challenger.hp - race.rival.hp) <= GOOD_DRIVER_RANGE:
        dice.insert(0, "")  # the Good Driver Bonus comes first
    return dice[rolled]


def after_two_bad(chance: Chance) -> bool:
    run = 0
    while run < 2:
        run = run + 1 if chance.roll(6) in BAD else 0
    return chance.roll(6) in GOOD


def simulations(r: int, races: int) -> list[Experiment]:
    surviving, blowing = f"Surviving {counted(races, 'race')} with {r} R", partial(last_race, r)
    return [
        Experiment(surviving, lambda chance: blowing(chance) > races, survives(r, races)),
        Experiment(
            "A good roll, straight after two bad ones",
            after_two_bad,
            Fraction(len(GOOD), 6),
            intro="Are you ever due? Each trial rolls until two bad rolls (5 or 6) come in a row. "
            "Then it checks whether the very next roll is good (1 or 2).",
        ),
        Experiment(f"The race in which an engine with {r} R blows", blowing, lifetime(r), False),
    ]


def diagrams(r: int) -> list[Picture]:
    grid = Grid(
        f"Two races with {r} R. Each cell shows the total damage. Pick every cell in which the "
        "engine survives.",
        "First race",
        "Second race",
        lambda first, second: str(first + second),
        lambda first, second: not (blows(r, first) or blows(r - first, second)),
        "surviving both",
    )
    reading = f"On average the engine blows in race {decimal(lifetime(r))}, if you never rebuild."
    bars = {"Chance": {race: p for race, p in last_races(r).items() if race <= 7}}
    return [grid, Spread(f"How long {r} R lasts", reading, "The race in which it blows", bars)]


def explanation(r: int) -> str:
    return f"""A die has no memory. After any run of rolls, each face still has a chance of 1/6.
    Both cars have {r} R, so both survive two races on the same {survives(r, RACES) * 36} of the 36
    rolls, which is about {percent(survives(r, RACES))}.

    The past matters in one way only: it decides how much R is left. So choose by your R, and not by
    your luck. With {r} R, the next race is survived {percent(survives(r, 1))} of the time. With 3 R
    it is {percent(survives(3, 1))}, and a rebuild looks much better."""


lesson = Lesson(
    "One more race, or rebuild?",
    CORE,
    further=EXTENSION,
    numbers=scene,
    story="""The {unlucky} has been unlucky. Its last three damage rolls were {bad}, which took it
    from {unlucky.r} R down to {r}. Its driver says: “I'm due a good roll. I'll race on.”

    The {lucky} has been lucky. It rolled {good}, which took it from {lucky.r} R down to {r}. Its
    driver says: “This can't last. I'd better rebuild.”""",
    rules=[
        "R is reliability. In every race you roll a die for damage, and lose that much R.",
        f"At 0 R or less the engine blows up. You lose the race, and miss {FORCED_REBUILD} turns.",
        f"Before that happens you can choose to rebuild, which costs {VOLUNTARY_REBUILD} turns.",
    ],
    start=lambda starts: starts,
    plans={"The unlucky car": race_on, "The lucky car": race_on},
    formulas={"The unlucky car": survives, "The lucky car": survives},
    others=race_on,
    result=survived,
    dice=die,
    on_the_board="You are Player 1. Watch your R, not who wins.",
    hides_odds=False,
    ask="Suppose that both race on. Which is more likely to survive two more races?",
    guess="Out of 100 tries, how often will the unlucky car survive both?",
    by_hand=[
        f"Say “{words}”. Roll twice, and take both rolls from {{r}} R. Write 1 if any R is left, "
        "and 0 if not."
        for words in ("I'm due a good roll", "This can't last")
    ],
    round_name="run",
    outcome="Runs survived",
    told=("Blew up", "Survived"),
    pooled_by=["r", "races"],
    sliders={"r": Dial("R left", 1, 13), "races": Dial("Races to survive", 1, 4, experiment=0)},
    simulations=simulations,
    diagrams=diagrams,
    claim="I've had three terrible rolls in a row, so I'm due a good one.",
    explanation=explanation,
    guide=Path(__file__).with_name("guide.toml"),
    name="clutch",
    number=2,
    subject="Clutch",
    credit="Clutch is by WinesDesign Products & Consulting.",
)
