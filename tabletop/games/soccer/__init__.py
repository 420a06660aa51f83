"""Stupid Little Soccer Game: buy a team, then play one match with it."""

from .game import Soccer

GAME = Soccer
