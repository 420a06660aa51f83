"""Two cars have the same R left, one after a run of bad rolls and one after a run of good ones."""

from fractions import Fraction
from functools import partial
from itertools import product
from typing import cast

from ....engine.chance import Chance
from ....engine.pieces import Move
from ....engine.state import State
from ....games.clutch.components import END, ROLL, ClutchCard
from ....games.clutch.driver import FORCED_REBUILD, VOLUNTARY_REBUILD, Driver
from ....games.clutch.game import Clutch
from ....games.clutch.race import GOOD_DRIVER_RANGE
from ....games.clutch.racing import call_race
from ....games.clutch.rules import Meet
from ....support.words import counted, listed
from ...pictures import Dial, Experiment, Grid, Picture, Spread
from ...questions import one_of
from ...variant import PUPIL, Dials, Variant
from ...words import decimal, percent
from .engine import blows, last_race, last_races, lifetime, survives

RACES = 2
RUN = 3  # rolls in the story
BAD, GOOD = (5, 6), (1, 2)


class DueAGoodRoll(Variant):
    round_name = "run"
    on_the_board = "You are Player 1. Watch your R, not who wins."
    outcome = "Runs survived"
    game: Clutch

    def arrange(self, luck: Chance) -> None:
        self.game = Clutch()
        cars = [card for card in self.game.box.cards if card.kind == "car"]
        rival = min(cars, key=lambda car: car.hp)

        def pasts(r: int, faces: tuple[int, ...]) -> list[tuple[ClutchCard, tuple[int, ...]]]:
            runs = product(cars, product(faces, repeat=RUN))
            return [(car, run) for car, run in runs if car.r - sum(run) == r and car is not rival]

        self.r = r = one_of([r for r in range(7, 10) if pasts(r, BAD) and pasts(r, GOOD)], luck)
        (unlucky, bad), (lucky, good) = (one_of(pasts(r, faces), luck) for faces in (BAD, GOOD))
        self.starts = [self._line_up(car, rival, luck) for car in (unlucky, lucky)]
        self.numbers = (r, RACES)
        self.dials = {
            "r": Dial("R left", 1, 13, r),
            "races": Dial("Races to survive", 1, 4, RACES, 0),
        }
        self.plans = ("The unlucky car", "The lucky car")
        self.story = [
            f"The {unlucky} has been unlucky. Its last three damage rolls were {listed(bad)}, "
            f"which took it from {unlucky.r} R down to {r}. Its driver says: “I'm due a good roll. "
            "I'll race on.”",
            f"The {lucky} has been lucky. It rolled {listed(good)}, which took it from {lucky.r} R "
            f"down to {r}. Its driver says: “This can't last. I'd better rebuild.”",
        ]
        self.rules = [
            "R is reliability. In every race you roll a die for damage, and lose that much R.",
            f"At 0 R or less the engine blows up. You lose the race, and miss {FORCED_REBUILD} "
            "turns.",
            f"Before that happens you can choose to rebuild, which costs {VOLUNTARY_REBUILD} "
            "turns.",
        ]
        self.ask = "Suppose that both race on. Which is more likely to survive two more races?"
        self.guess = "Out of 100 tries, how often will the unlucky car survive both?"
        self.by_hand = [
            f"Say “{words}”. Roll twice, and take both rolls from {r} R. Write 1 if any R is left, "
            "and 0 if not."
            for words in ("I'm due a good roll", "This can't last")
        ]
        self.claim = "I've had three terrible rolls in a row, so I'm due a good one."

    def _line_up(self, car: ClutchCard, rival: ClutchCard, luck: Chance) -> Meet:
        """With no cards in hand and only races in the deck, nothing but the dice can matter."""
        state, box = self.game.new_state(), self.game.box
        state.shop = [[card for card in pile if card not in (car, rival)] for pile in box.shop]
        state.drivers = [Driver(car), Driver(rival)]
        state.drivers[PUPIL].r = self.r
        state.race_cards = [card for card in box.races if card.rival == "left"]
        call_race(state, luck.draw(state.race_cards), luck)
        if state.seat != PUPIL:
            state.apply(ROLL, luck)
        return state

    def opening(self, plan: int) -> State:
        return self.starts[plan]

    def move(self, state: State, plan: int) -> Move:
        return ROLL if cast(Meet, state).race else END

    def result(self, state: State) -> int | None:
        driver = cast(Meet, state).drivers[PUPIL]
        return 0 if driver.blowups else 1 if driver.races == RACES else None

    def die(self, state: State, rolled: int) -> str:
        race = cast(Meet, state).running()
        racers = (race.challenger, race.rival)
        dice = ["for your damage" * (racer.seat == PUPIL) for racer in racers]
        if 0 < abs(race.challenger.hp - race.rival.hp) <= GOOD_DRIVER_RANGE:
            dice.insert(0, "")  # the Good Driver Bonus comes first
        return dice[rolled]

    def told(self, result: int) -> str:
        return "Survived" if result else "Blew up"

    def exact(self, plan: int) -> Fraction:
        return survives(self.r, RACES)

    def experiments(self, dials: Dials) -> list[Experiment]:
        r, races = dials["r"], dials["races"]

        def after_two_bad(chance: Chance) -> bool:
            run = 0
            while run < 2:
                run = run + 1 if chance.roll(6) in BAD else 0
            return chance.roll(6) in GOOD

        return [
            Experiment(
                f"Surviving {counted(races, 'race')} with {r} R",
                lambda chance: last_race(r, chance) > races,
                survives(r, races),
            ),
            Experiment(
                "A good roll, straight after two bad ones",
                after_two_bad,
                Fraction(len(GOOD), 6),
                intro="Are you ever due? Each trial rolls until two bad rolls (5 or 6) come in a "
                "row. Then it checks whether the very next roll is good (1 or 2).",
            ),
            Experiment(
                f"The race in which an engine with {r} R blows",
                partial(last_race, r),
                lifetime(r),
                is_chance=False,
            ),
        ]

    def pictures(self, dials: Dials) -> list[Picture]:
        r = dials["r"]
        return [
            Grid(
                f"Two races with {r} R. Each cell shows the total damage. Pick every cell in which "
                "the engine survives.",
                "First race",
                "Second race",
                lambda first, second: str(first + second),
                lambda first, second: not (blows(r, first) or blows(r - first, second)),
                "surviving both",
            ),
            Spread(
                f"How long {r} R lasts",
                f"On average the engine blows in race {decimal(lifetime(r))}, if you never "
                "rebuild.",
                "The race in which it blows",
                {"Chance": {race: p for race, p in last_races(r).items() if race <= 7}},
            ),
        ]

    def reply(self) -> list[str]:
        both = survives(self.r, RACES)
        return [
            "A die has no memory. After any run of rolls, each face still has a chance of 1/6. "
            f"Both cars have {self.r} R, so both survive two races on the same {both * 36} of the "
            f"36 rolls, which is about {percent(both)}.",
            "The past matters in one way only: it decides how much R is left. So choose by your R, "
            f"and not by your luck. With {self.r} R, the next race is survived "
            f"{percent(survives(self.r, 1))} of the time. With 3 R it is "
            f"{percent(survives(3, 1))}, and a rebuild looks much better.",
        ]
