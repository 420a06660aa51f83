"""The Belgian Beers Race: three expansions, on a stand-in base game."""

from .game import BeerRace

GAME = BeerRace
