"""Whom should I play, and does the best team win? Expected value, and small samples."""

from .scene import WhomToPlay

LESSON = WhomToPlay
