from collections import Counter

import pytest

from tabletop.engine.chance import Seeded
from tabletop.engine.state import sample
from tabletop.playtest.conformance.checks import random_match
from tests.games.clutch_table import DOUBLE, FIVE, GAMES, LOSES, ONE, cards, names, play, table

PIPE = "Straight Pipe"


def varied(*hands):
    state = table(*hands, players=3)
    state.deck += cards(state, DOUBLE, "Oil Slick")
    return state


def guesses(state, seat, holder):
    """The hands that `seat` can imagine `holder` to have."""
    deals = [sample(state, seat, Seeded(seed)) for seed in range(40)]
    return {tuple(names(deal.drivers[holder].hand)) for deal in deals}


def test_the_giver_knows_the_gift_and_the_others_know_that_it_is_a_sabotage():
    state = varied([LOSES])
    play(state, f"gift:{LOSES}:1")
    assert guesses(state, 0, 1) == {(LOSES,)}
    assert guesses(state, 2, 1) == {(LOSES,), (DOUBLE,), ("Oil Slick",)}


@pytest.mark.parametrize("passed_on", [LOSES, DOUBLE])
def test_a_giver_loses_track_when_a_sabotage_is_passed_on_face_down(passed_on):
    state = varied([LOSES], [DOUBLE])
    play(state, f"gift:{LOSES}:1", "end", f"gift:{passed_on}:2")
    assert (ONE, ONE) in guesses(state, 0, 1)


@pytest.mark.parametrize("how", [f"remove:{PIPE}", "buy:2"])
def test_all_know_of_an_upgrade_that_went_back_to_the_hand(how):
    state = varied([FIVE])
    state.drivers[0].upgrades = cards(state, PIPE)
    play(state, how)
    assert all(PIPE in hand for hand in guesses(state, 1, 0))


@pytest.mark.parametrize("players", [2, 3, 6])
def test_every_clue_is_true_and_copies_lie_side_by_side(players):
    states = [step.state for seed in range(3) for step in random_match(GAMES[players], seed).steps]
    assert any(driver.clues for state in states for driver in state.drivers)
    for at, real in enumerate(states):
        for state in (real, sample(real, at % players, Seeded(at))):
            assert state.over or len(set(state.moves())) == len(state.moves())
            for driver in state.drivers:
                held = driver.hand + driver.stored
                known = Counter(driver.clues)
                for (_, card), copies in known.items():
                    fitting = [c for c in held if c is card or (card is None and c.is_sabotage)]
                    assert len(fitting) >= copies
