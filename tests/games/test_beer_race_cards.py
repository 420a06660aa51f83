"""Every phrase of every card changes something that a player could notice.

A card is tried in a range of positions, and again with one of its phrases struck out. What is
compared is the play that follows: the moves on offer, places, times, levels and points.
"""

import pytest

from tabletop.games.beer_race import sheets
from tabletop.games.beer_race import terms as t
from tabletop.games.beer_race.cards import RaceCard
from tests.games.beer_race_table import Table, load

CARDS = load().box.cards
WAYS = t.ACTIONS[:3]
ON_THE_SPOT = ("taste", "buy:1", "cheese")
SCRIPTS = [
    *[
        ("Leuven", [f"{way}:Liège", f"{way}:Leuven"] * 3, die)
        for way in WAYS
        for die in range(1, 5)
    ],
    *[(place, [key, "move on"] * 4, 1) for place in ("Diest", "Tournai") for key in ON_THE_SPOT],
    *[(place, ["taste"], 1) for place in ("Leuven", "Orval")],
    ("Leuven", ["bike:Diest", "taste", "bike:Geel"], 1),
    ("Leuven", ["cheese", "buy:3", "rest", "rest"], 1),
    ("Leuven", ["bike:Wavre", "exchange:pale:dark", "done"], 1),
]


def without(card, effect):
    """The same card with one phrase struck out, or with all of them for None."""
    kept = [one for one in card.effects if one is not effect and (effect or one.name == "on")]
    other = RaceCard(card.number, card.row, tuple(kept))
    other.places = sum(1 << load().box.place_at[one.word] for one in kept if one.name == "visit")
    return other


def lay_out(card, place, level):
    table = Table(place, confrontation=True)
    race, blue, red = table.race, table.blue, table.red
    race.dusk, red.clock, blue.level = 48, 47, level
    race.open = [table.card("The Fiery City")]
    table.put(red, "Wavre")
    table.pack(red, dark=2)
    table.pack(blue, pale=level + 1)
    if card.kind == "event":
        race.events = [card] * 3
        race.today = [card]
    elif card.kind == "character":
        blue.character = [card]
    else:
        (blue if card.helpful else red).hand = [card]
    blue.work_out_rules(table.box, race.today)
    return table


def play_through(card, place, keys, die, level):
    table, seen = lay_out(card, place, level), []
    for key in keys:
        if key == "move on":
            table.blue.tasted = table.blue.bought = table.blue.cheeses = 0
        elif key in table.offered():
            table.act(key, card.name, dice=[die])
        if "pass:aboard" in table.offered():
            table.play("pass:aboard")
        blue = table.blue
        seen.append((table.offered(), blue.place, blue.clock, blue.level, blue.points.copy()))
    return seen


def final_score(card, places, tally):
    table = lay_out(card, "Grand-Place", 0)
    table.last_day()
    table.blue.visited, table.blue.tally = places, [tally] * len(t.TALLIES)
    table.play("rest")
    return table.blue.points[t.FOR_CHARACTER]


def makes_a_difference(card, other):
    plays = [(*script, level) for script in SCRIPTS for level in (0, 4, 6)]
    everywhere = 2**41 - 1
    endings = [(0, 0), (0, 9), *[(everywhere ^ 1 << at, 9) for at in range(41)]]
    return any(play_through(card, *play) != play_through(other, *play) for play in plays) or any(
        final_score(card, *ending) != final_score(other, *ending) for ending in endings
    )


@pytest.mark.parametrize("card", CARDS, ids=str)
@pytest.mark.slow
def test_the_card_and_each_of_its_phrases_has_an_effect(card):
    assert makes_a_difference(card, without(card, None))
    for effect in card.effects:
        assert makes_a_difference(card, without(card, effect)), effect.text


def test_a_card_that_changes_nothing_would_be_caught():
    rows = [{"name": "Dud", "kind": "helpful", "effect": "on cheese; lift faces +1"}]
    loaded = load().sheets
    (dud,) = sheets.CARDS.cards(sheets.CARDS.read(rows, loaded), loaded, RaceCard)
    assert not makes_a_difference(dud, without(dud, None))


@pytest.mark.parametrize("card", [card for card in CARDS if card.moments], ids=str)
def test_a_helpful_card_only_helps_and_a_harmful_one_only_harms(card):
    assert {"strength", "weakness"} & set(card.parts) == {
        "strength" if card.helpful else "weakness"
    }
