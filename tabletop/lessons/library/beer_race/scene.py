"""One trip, by thumb or by train. The lift is quicker on average, and far less sure."""

from fractions import Fraction
from functools import partial
from typing import cast

from ....engine.chance import Chance
from ....engine.pieces import Move
from ....engine.state import State
from ....games.beer_race import terms as t
from ....games.beer_race.game import BeerRace
from ....games.beer_race.rules import Race
from ....support.words import listed
from ...pictures import FACES, Branch, Dial, Experiment, Picture, Spread, Tree
from ...questions import one_of
from ...variant import PUPIL, Dials, Variant
from ...words import decimal, percent
from .travel import Travel, close_calls

HITCHHIKE, TRAIN = 0, 1
TRIES_DRAWN = 3


class ThumbOrTrain(Variant):
    round_name = "trip"
    on_the_board = "You are Blue."
    outcome = "TU taken"
    most = 24  # a trip that is still waiting at nightfall counts as the whole day
    unit = "TU"
    per = 10
    fewer_is_better = True
    game: BeerRace

    def arrange(self, luck: Chance) -> None:
        self.game = BeerRace(theme="chocolate", confrontation=False, events=False, characters=False)
        self.travel = travel = Travel(self.game)
        routes = [
            (here, there, ride, train)
            for here, there, ride, train in close_calls(self.game)
            if travel.mean_train(train) - (ride + travel.mean_wait()) >= 1 and ride <= travel.wait
        ]
        here, there, self.ride, self.train = one_of(routes, luck)
        self.numbers = (self.ride, self.train, travel.faces, travel.wait, travel.late_faces)
        self.start = self._set_out(here, luck)
        self.goal = self.game.box.place_at[there]
        self.trips = [
            next(
                move for move in self.start.moves() if (move.kind, move.target) == (way, self.goal)
            )
            for way in (t.ACTIONS[t.HITCHHIKE], t.ACTIONS[t.TRANSPORT])
        ]
        self.dials = {
            "ride": Dial("TU for the lift", 1, 4, self.ride),
            "train": Dial("TU for the train", 1, 8, self.train),
            "offer": Dial("Chocolates offered to the driver", 0, self.game.box.offer_limit, 0),
        }
        self.plans = ("Hitchhike", "Take the train")
        lifts = listed(FACES[6 - travel.faces :], "or")
        lates = listed(FACES[: travel.late_faces], "or")
        self.story = [
            f"You are racing round Belgium's chocolate shops, and must get from {here} to {there}. "
            "Time is counted in TU, or time units, of half an hour each.",
            f"A lift takes only {self.ride} TU, once someone stops. The train takes {self.train} "
            "TU, and is usually on time.",
        ]
        self.rules = [
            f"To hitchhike, roll a die. On {lifts} you get a lift. If not, you lose {travel.wait} "
            "TU and try again.",
            f"For the train, roll a die. On a {lates} it is {travel.delay} TU late.",
        ]
        self.ask = "Which way is quicker on average?"
        self.guess = f"How many TU would {self.per} of these trips take in all, by hitchhiking?"
        self.by_hand = [
            f"Roll until you get {lifts}. Write {self.ride}, plus {travel.wait} for each roll that "
            "failed.",
            f"Roll once. Write {self.train + travel.delay} if it is a {lates}, and {self.train} "
            "if not.",
        ]
        unlucky = self.ride + 3 * travel.wait
        self.claim = f"I hitchhiked and it took {unlucky} TU. So hitchhiking was the wrong choice."

    def _set_out(self, here: str, luck: Chance) -> Race:
        """The rival has stopped for the day, so every move is the pupil's."""
        state = cast(Race, self.game.deal(luck))
        state.open, state.queue, state.objective_pile = [], [], []
        state.racers[PUPIL].place = self.game.box.place_at[here]
        state.racers[1].clock = state.dusk
        state.begin_turn()
        return state

    def opening(self, plan: int) -> State:
        return self.start

    def move(self, state: State, plan: int) -> Move:
        return self.trips[plan]

    def result(self, state: State) -> int | None:
        race = cast(Race, state)
        racer = race.racers[PUPIL]
        return min(racer.clock, self.most) if racer.place == self.goal or race.day else None

    def die(self, state: State, rolled: int) -> str:
        return "for your trip"

    def told(self, result: int) -> str:
        return f"{result} TU"

    def exact(self, plan: int) -> Fraction:
        travel = self.travel
        return travel.mean_train(self.train) if plan == TRAIN else self.ride + travel.mean_wait()

    def experiments(self, dials: Dials) -> list[Experiment]:
        travel, ride, train = Travel(self.game, dials["offer"]), dials["ride"], dials["train"]
        by_thumb, by_train = partial(travel.hitchhike, ride), partial(travel.train, train)
        return [
            Experiment("TU by hitchhiking", by_thumb, ride + travel.mean_wait(), is_chance=False),
            Experiment("TU by train", by_train, travel.mean_train(train), is_chance=False),
            Experiment(
                "The hitchhiker arrives later",
                lambda chance: by_thumb(chance) > by_train(chance),
                travel.loses_to_train(ride, train),
                intro="Two friends set off together, one by thumb and one by train. How often does "
                "the hitchhiker arrive later?",
            ),
        ]

    def pictures(self, dials: Dials) -> list[Picture]:
        travel, ride, train = Travel(self.game, dials["offer"]), dials["ride"], dials["train"]

        def tries(missed: int) -> tuple[Branch, ...]:
            if missed == TRIES_DRAWN:
                return ()
            return (
                Branch("Lift", travel.lift, counts=missed < 2),
                Branch("No lift", travel.miss, tries(missed + 1)),
            )

        by_thumb = {ride + travel.wait * n: travel.miss**n * travel.lift for n in range(6)}
        by_train = {train: 1 - travel.late, train + travel.delay: travel.late}
        return [
            Tree(
                f"Hitchhiking. The shop shuts in {ride + travel.wait} TU, so you can afford one "
                "failed try. Pick the paths that get you there in time.",
                tries(0),
                "arriving in time",
                6,
            ),
            Spread(
                "How long the trip takes",
                f"Hitchhiking averages {decimal(ride + travel.mean_wait())} TU and the train "
                f"{decimal(travel.mean_train(train))} TU. The hitchhiker's bars go on for ever, "
                f"each {travel.miss} of the one before.",
                "TU",
                {"Hitchhike": by_thumb, "Train": by_train},
            ),
        ]

    def reply(self) -> list[str]:
        travel, fails = self.travel, self.travel.miss / self.travel.lift
        return [
            "Judge a choice by what you knew when you made it. A lift comes on try number "
            f"{1 / travel.lift} on average, so hitchhiking averages {self.ride} + {travel.wait} × "
            f"{fails} = {self.exact(HITCHHIKE)} TU. The train averages {self.train} + "
            f"{travel.delay} × {travel.late} = {self.exact(TRAIN)} TU, which is about "
            f"{decimal(self.exact(TRAIN))}.",
            "So hitchhiking is the quicker choice, and yet it loses to the train "
            f"{percent(travel.loses_to_train(self.ride, self.train))} of the time. That is bad "
            "luck, not a bad choice. The average is not everything, though. With "
            f"{self.train + travel.delay} TU to a deadline, the train is certain and a lift is "
            "not.",
        ]
