"""Made-up names, so that nobody is asked for a real one."""

import secrets
from collections.abc import Collection

FIRST = """Amber Azure Bold Brave Breezy Bright Bronze Calm Cobalt Copper Coral Cosmic Crimson Eager
Emerald Gentle Golden Indigo Jade Jolly Keen Lively Lunar Merry Nimble Polar Silver Solar Swift
Teal"""
LAST = """Badger Bison Condor Crane Dolphin Eagle Falcon Finch Fox Gazelle Gecko Hare Heron Ibex
Jaguar Kestrel Koala Lark Lynx Marten Osprey Otter Owl Panda Penguin Puffin Raven Robin Tiger
Wren"""


def nickname(taken: Collection[str]) -> str:
    every = [f"{first} {last}" for first in FIRST.split() for last in LAST.split()]
    return secrets.choice([name for name in every if name not in taken])
