"""The time that a trip takes, on the terms that the game gives a racer with no cards."""

from fractions import Fraction

from ....engine.chance import Chance
from ....games.beer_race.game import BeerRace
from ....games.beer_race.racer import Racer


class Travel:
    def __init__(self, game: BeerRace, offer: int = 0) -> None:
        racer = Racer()
        racer.rules = game.box.rules
        self.faces = racer.lift_faces(offer)
        self.lift = Fraction(self.faces, 6)
        self.miss = 1 - self.lift
        self.wait = racer.wait_time()
        self.late_faces = racer.delay_faces()
        self.late = Fraction(self.late_faces, 6)
        self.delay = racer.delay_time()

    def hitchhike(self, ride: int, chance: Chance) -> int:
        time = ride
        while chance.roll(6) <= 6 - self.faces:
            time += self.wait
        return time

    def train(self, ride: int, chance: Chance) -> int:
        return ride + self.delay * (chance.roll(6) <= self.late_faces)

    def mean_wait(self) -> Fraction:
        return self.wait * self.miss / self.lift

    def mean_train(self, ride: int) -> Fraction:
        return ride + self.delay * self.late

    def misses_to_exceed(self, ride: int, time: int) -> int:
        """The fewest failed tries that make a hitchhike last longer than `time`."""
        return max(0, (time - ride) // self.wait + 1)

    def longer_than(self, ride: int, time: int) -> Fraction:
        return self.miss ** self.misses_to_exceed(ride, time)

    def loses_to_train(self, ride: int, train: int) -> Fraction:
        on_time, late = self.longer_than(ride, train), self.longer_than(ride, train + self.delay)
        return (1 - self.late) * on_time + self.late * late


def close_calls(game: BeerRace) -> list[tuple[str, str, int, int]]:
    """Routes where a short lift is worth a second try, and is clearly quicker on average."""
    travel, routes = Travel(game), []
    for row in game.sheets["routes"]:
        ride, train = row["hitchhike"], row["transport"] or 0
        is_close = ride and ride <= travel.wait <= train - ride
        if is_close and travel.mean_train(train) >= ride + travel.mean_wait() + 1:
            routes.append((row["from"], row["to"], ride, train))
    return routes
