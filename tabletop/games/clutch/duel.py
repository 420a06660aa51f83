"""Any two cars head to head, outside a game: for explorers, lessons and notebooks."""

from collections.abc import Sequence
from fractions import Fraction

from ...engine.chance import Chance
from ...engine.odds import outcomes
from ...support.errors import TabletopError, quote, suggest, whole_number
from ...support.markup import Odds
from .chances import race_chances, survival
from .components import ClutchCard, Components
from .driver import Driver
from .race import Race

MAX_RACES = 100


class Build:
    """A car with upgrades fitted and some R left. Made by `game.build`."""

    def __init__(self, box: Components, car: str, upgrades: Sequence[str], r: int | None) -> None:
        self.driver = driver = Driver(_find(box, car, ("car",)))
        for name in [upgrades] if isinstance(upgrades, str) else upgrades:
            card = _find(box, name, ("upgrade", "garage-upgrade"))
            if card.stage and card.stage != driver.car.stage:
                raise TabletopError(
                    f"{card} fits Stage {card.stage}, and {driver.car} is Stage {driver.car.stage}."
                )
            if not driver.can_fit(card):
                raise TabletopError(f"{card} cannot be fitted twice.")
            (driver.upgrades if card.stage else driver.workshop).append(card)
        if r is not None:
            driver.r = whole_number("r", r, 1, driver.car.r)
        self.name = driver.car.name
        self.hp = driver.hp()
        self.r = driver.r
        self.full_r: int = driver.car.r
        self.wear = driver.wear()

    def race(self, rival: "Build") -> Race:
        """The two on the start line, with this one in seat 0."""
        return Race(self.driver.racer(0), rival.driver.racer(1))

    def against(self, rival: "Build") -> dict[str, Fraction]:
        """The exact chances of `win`, `loss`, `void`, `blowup` and `rival_blowup` in one race."""
        return Odds(race_chances(self.race(rival)))

    def damage(self) -> dict[int, Fraction]:
        """The exact chance of each loss of R in one race, with no cards played."""
        racer = self.driver.racer(0)

        def one_race(chance: Chance) -> int:
            racer.die = chance.roll(6)
            return racer.damage()

        return Odds(outcomes(one_race))

    def rebuild_turns(self, forced: bool = False) -> int:
        """The turns skipped in a rebuild, by choice or after a blow-up."""
        return self.driver.rebuild_turns(forced)

    def survival(self, races: int = 8) -> list[Fraction]:
        """The exact chance of still running after 1, 2, ... races, with no repairs."""
        return survival(self.r, self.wear, whole_number("races", races, 1, MAX_RACES))

    def __repr__(self) -> str:
        return f"<{self.name}: {self.hp} HP, {self.r} R>"


def _find(box: Components, name: str, kinds: tuple[str, ...]) -> ClutchCard:
    cards = [card for card in box.cards if card.kind in kinds]
    for card in cards:
        if card.name.casefold() == str(name).casefold():
            return card
    nearest = suggest(name, [card.name for card in cards])
    raise TabletopError(f"There is no {kinds[0]} called {quote(name)}. {nearest}")
