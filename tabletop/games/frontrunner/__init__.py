"""Frontrunner: the race to 270 electoral votes."""

from .game import Frontrunner

GAME = Frontrunner
