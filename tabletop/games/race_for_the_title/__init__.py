"""Race for the Title: a football deck-builder, won by the first club to 70 points."""

from .game import RaceForTheTitle

GAME = RaceForTheTitle
