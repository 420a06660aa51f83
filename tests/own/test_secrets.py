"""Declared secrets, cards that are shown and remembered, and choosing at once."""

from collections import Counter
from fractions import Fraction

import pytest

import tabletop as tt
from tabletop.engine.chance import Seeded
from tabletop.engine.state import view_of
from tests.own_games import Estates
from tests.secret_games import Bidding, Bids, Spies, Spying, Throws


def spies(*hands, deck=(4,) * 8):
    match = tt.load(Spies, players=len(hands)).start(1)
    match.state.hands, match.state.deck = [list(hand) for hand in hands], list(deck)
    return match


def after(match, *moves):
    for move in moves:
        match.play(move)
    return match


@pytest.mark.slow
@pytest.mark.parametrize(
    "game, players, games", [(Spies, 2, 4), (Spies, 3, 4), (Bids, 3, 3), (Throws, 2, 6)]
)
def test_nothing_leaks(game, players, games):
    assert "secrets stay secret" in tt.check_game(tt.load(game, players), games)
    assert game.secrets


def test_each_seat_keeps_its_own_deck():
    match = after(tt.load(Estates).start(3), "pass")
    mine = match.state.decks[1] + match.state.hands[1]
    for seed in range(5):
        fresh = match.sample(0, seed)
        assert Counter(fresh.decks[1] + fresh.hands[1]) == Counter(mine)
    assert match.view(0)["decks"] == [5, 5]
    assert "_spent" not in match.view(0)


def test_the_check_finds_a_secret_in_the_score_or_the_log():
    class Scoring(Spying):
        def scores(self):
            return [sum(hand) for hand in self.hands]

    class Blabbing(Spying):
        def apply(self, move, chance):
            self.say(f"holds {self.hands[self.seat]}.")
            super().apply(move, chance)

    for rules in (Scoring, Blabbing):
        with pytest.raises(tt.TabletopError, match="secret"):
            tt.check_game(type("Leaky", (Spies,), {"RULES": rules}))


def test_a_view_has_ones_own_hand_and_the_backs_of_the_rest():
    match = spies([1, 2, 3], [2, 2, 4])
    view = match.view(0)
    assert (view["hands"], view["hand"], view["deck"]) == ([[1, 2, 3], ["?"] * 3], [1, 2, 3], 8)
    assert view["dice"] == [match.state.dice[0], "?"]
    assert match.view(None)["hands"] == [["?"] * 3] * 2


def test_a_hand_that_was_seen_is_remembered_by_that_seat_alone():
    match = after(spies([1, 2, 3], [3, 2, 2], [1, 1, 1]), "look")
    assert match.view(0)["hands"][1] == [2, 2, 3]
    assert match.view(2)["hands"][1] == match.view(None)["hands"][1] == ["?"] * 3
    assert all(sorted(match.sample(0, seed).hands[1]) == [2, 2, 3] for seed in range(9))
    assert any(sorted(match.sample(2, seed).hands[1]) != [2, 2, 3] for seed in range(9))
    assert "2, 2 and 3" in match.log(0)[-1]["text"]
    assert "something" in match.log(2)[-1]["text"]
    match.undo()
    assert match.view(0)["hands"][1] == ["?"] * 3


def test_a_played_card_is_forgotten_even_if_its_twin_is_drawn():
    for deck in ([2], [4]):
        match = after(spies([1, 1, 1], [2, 3, 3], deck=deck), "look", "play:2")
        assert match.view(0)["hands"][1] == [3, 3, "?"]


def test_after_a_card_is_buried_any_of_them_may_be_gone():
    for card in (2, 3):
        match = after(spies([1, 1, 1], [2, 3, 3]), "look", f"bury:{card}")
        assert match.view(0)["hands"][1] == ["?"] * 3


def test_what_is_known_follows_a_hand_that_is_traded():
    match = after(spies([1, 1, 2], [3, 3, 4]), "trade")
    assert match.view(0)["hands"] == [[3, 3, 4], [1, 1, 2]]
    assert match.view(1)["hands"][0] == ["?"] * 3


def test_a_die_that_was_shown_is_forgotten_when_it_is_rolled_again():
    match = after(spies([1, 1, 2], [3, 3, 4]), "boast", "look")
    face = match.state.dice[0]
    assert match.view(None)["dice"][0] == face
    assert match.view(None)["hands"][0] == [2, "?", "?"]
    match.play("reroll", dice=[face])
    assert match.view(None)["dice"][0] == "?"


def test_a_seat_may_see_every_hand_but_its_own():
    class Backwards(Spying):
        hands = tt.private("deck", seen_by="others")

    state = tt.load(type("Fireworks", (Spies,), {"RULES": Backwards})).deal(Seeded(1))
    assert view_of(state, 0)["hands"] == [["?"] * 3, state.hands[1]]


def test_choices_stay_sealed_until_all_are_made():
    matches = [after(tt.load(Bids, 3).start(1), f"bid:{number}") for number in (1, 4)]
    for seat in (1, 2, None):
        assert matches[0].view(seat) == matches[1].view(seat)
        assert matches[0].log(seat) == matches[1].log(seat)
    match = matches[1]
    assert (match.view(0)["your_choice"], match.view(1)["chosen"]) == (
        "Bid 4",
        [True, False, False],
    )
    assert (match.choosing(), match.to_move, match.moves_for(0)) == ((1, 2), 1, [])
    assert len(match.moves_for(2)) == 4
    prize = match.state.prize
    after(match, "bid:1", "bid:2")
    assert (match.scores, match.choosing()) == ((prize, 0, 0), (0, 1, 2))


@pytest.mark.parametrize("kind", ["greedy", "search:20"])
def test_a_bot_cannot_read_a_sealed_choice(kind):
    replies = {
        tt.bot(kind, 5).choose(after(tt.load(Throws).start(1), first)).key
        for first in ("Rock 0", "Paper 1", "Scissors 2")
    }
    assert len(replies) == 1


def test_the_solver_finds_the_mix_of_a_simultaneous_game():
    best, match = tt.solve(Throws), tt.load(Throws).start(1)
    assert best.value[0] == 0
    mix = {move.kind: share for move, share in best.policy(match).items()}
    assert mix == {"rock": Fraction(1, 4), "paper": Fraction(1, 2), "scissors": Fraction(1, 4)}
    assert tt.solve(tt.load(Bids, prizes=3)).value[0] == pytest.approx(0.5)


def test_a_wrong_declaration_says_what_to_write():
    with pytest.raises(tt.TabletopError, match=r"stock = tt.Zone\(seen_by='nobody'\)"):
        type("Bad", (tt.SecretState,), {"hands": tt.private("stock")})
    rules = type("Bad", (Bidding,), {"prize": tt.private(range(9))})
    with pytest.raises(tt.TabletopError, match="an entry for each seat"):
        tt.check_game(type("Bad", (Bids,), {"RULES": rules}))


@pytest.mark.parametrize("cards", [[3, 10, 2, 2, 7], list("edcba"), [(1, "a"), None, 2, "x", 2.5]])
def test_any_things_can_be_dealt_afresh(cards):
    deals = []
    for order in (cards, cards[::-1]):
        bag, hand = order[:3], order[3:]
        tt.deal_afresh(Seeded(1), bag, hand)
        deals.append((bag, hand))
    assert deals[0] == deals[1]
    assert Counter(bag + hand) == Counter(cards)
    assert len(hand) == 2
