"""Clutch: buy faster cars, and win races before the engine lets go."""

from .game import Clutch

GAME = Clutch
