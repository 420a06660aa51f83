"""Sets out Clutch positions for the tests."""

import tabletop as tt
from tabletop.engine.chance import Seeded, scripted
from tabletop.engine.log import Log
from tabletop.games.clutch.driver import Driver

GAMES = {players: tt.load("clutch", players) for players in range(2, 7)}
GAME = GAMES[2]
HP43, HP47, STAGE2, STAGE3 = "Pizza Runner", "Rusty Coupe", "Hot Hatch", "Pony Car"
ONE, TWO, THREE, FIVE = (
    "Saturday Job",
    "Sold the Spares",
    "Show and Shine Prize",
    "Sponsor's Cheque",
)
SHIELD, DOUBLE = "Suffer No Damage This Race", "Opponent Doubles Damage"
LOSES = "Opponent Loses Race"
LEFT, RIGHT, ACROSS = "Traffic Light Duel", "Airfield Sprint", "Across Town"


def cards(state, *names):
    return [next(card for card in state.box.cards if card.name == name) for name in names]


def table(*hands, cars=(HP43, HP47), players=2, game=None):
    """Seat 0 has drawn, and is to act. The deck holds nothing but $1,000 notes."""
    state = (game or GAMES[players]).deal(Seeded(1), Log())
    state.race = state.race_card = None
    state.phase, state.seat, state.active, state.draws, state.races = "turn", 0, 0, 0, 0
    state.deck, state.race_cards = cards(state, ONE) * 30, []
    for seat in range(len(state.drivers)):
        state.drivers[seat] = Driver(*cards(state, cars[min(seat, len(cars) - 1)]))
        for card in cards(state, *(hands[seat] if seat < len(hands) else ())):
            state.drivers[seat].take(card)
    return state


def keys(state):
    return [move.key for move in state.moves()]


def play(state, *wanted, dice=()):
    chance = scripted(dice)
    for key in wanted:
        state.apply(state.moves()[keys(state).index(key)], chance)


def draw_race(state, name=LEFT, dice=(), draws=1):
    state.race_cards, state.above_races, state.draws = cards(state, name), 0, draws
    state.carry_on(scripted(dice))
    return state


def race(state, *dice):
    """Seat 0 races seat 1, as far as the dice."""
    play(draw_race(state), "roll", "roll", dice=dice)
    return state


def all_pass(state):
    while state.race:
        play(state, "pass")
    return state.scores()


def names(pile):
    return [card.name for card in pile]


def greedy(state, style=""):
    return tt.bot("greedy", 1, style=style).decide(state, state.moves()).key
