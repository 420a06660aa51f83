"""Card lists of any game, and the exact odds of a draw."""

import json
import random
from fractions import Fraction
from itertools import combinations, permutations
from math import comb

import pytest

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.cards.decks.draws import Want, chances
from tests.sheets.samples import as_xlsx, typed

LIST = """Title,Qty,Type,Cost,Text
Forest,8,Land,,
Dryad,2,land,1,Also a creature
Bear,4,Creature,2,
Two of Cups,,Spell,2,Draw a card
Sword and Board,5,Spell,X+4,
"""
DECK = tt.deck(typed(LIST))


def pairs(source, **columns):
    return [(card["name"], card["count"]) for card in tt.deck(source, **columns).cards]


def test_a_card_has_its_name_its_count_and_its_own_fields():
    assert DECK.copies == 20
    assert DECK.cards[3] == {
        "name": "Two of Cups",
        "count": 1,
        "type": "Spell",
        "cost": 2,
        "text": "Draw a card",
    }
    assert list(DECK.tally("cost").items()) == [(1, 2), (2, 5), ("X+4", 5), (None, 8)]
    assert DECK.tally("type") == {"Land": 10, "Spell": 6, "Creature": 4}


@pytest.mark.parametrize(
    ("text", "counts", "note"),
    [
        ("name,cost\nImp,3\nOgre,4", [1, 1], "one of each"),
        ("Imp;1800;a\nOgre;1925;b", [1, 1], "no header"),
        ("Imp\nOgre", [1, 1], "no header"),
        ("name\nImp\nOgre", [1, 1], "one of each"),
        ("My deck\n\nhp,Monster,Copies\n5,Imp,3\n9,Ogre,2", [3, 2], "'Monster' was taken"),
        ("Deck,,\nname,Ada,\nCard,Qty,hp\nImp,3,1\nOgre,2,1", [3, 2], ""),
        ("name,qty\nImp,3\nOgre,2\n,5\n,", [3, 2], "Row 4 is a total"),
        ("Card,Num,1,2,3\nImp,3,0,0,0\nOgre,2,0,0,0", [3, 2], ""),
        ("name,a,b\nImp,x,y\nOgre,Card,Title", [1, 1], ""),
        ('name\tsays\nImp\t"Hi" he said\nOgre\t"a\nb" ', [1, 1], ""),
        ("3 Imp\n2x Ogre", [3, 2], ""),
        ("#,Card\n1,Imp\n2,Ogre", [1, 1], "seems to number the cards"),
        ("Num,Card\n1,Imp\n2,Ogre", [1, 2], "'Num' was taken"),
        ("name,qty\nImp,3\nOgre,2\nTotal,5", [3, 2], "Row 4 is a total"),
        ("name,qty,name\nImp,3,Imp\nOgre,2,Ogre", [3, 2], "Column C is called 'name' too"),
        ("name;qty;weight\nImp;3;1.234\nOgre;2;7", [3, 2], "may mean 1234 or 1.234"),
    ],
)
def test_what_is_assumed_is_told(text, counts, note):
    assert pairs(typed(text)) == list(zip(["Imp", "Ogre"], counts, strict=True))
    assert note in " ".join(tt.deck(typed(text)).notes)


def test_a_columns_other_numbers_settle_its_decimal_mark():
    cards = tt.deck(typed("name;weight\nImp;1.234\nOgre;2,5")).cards
    assert [card["weight"] for card in cards] == [1234, 2.5]
    assert tt.deck(as_xlsx([["name", "weight"], ["Imp", 1.234]])).cards[0]["weight"] == 1.234


def test_a_misspelt_count_is_refused_until_the_column_is_chosen():
    upload = typed("name,Quantty,art\nImp,3,a")
    with pytest.raises(tt.SheetError, match="row 1, column Quantty: Did you mean 'count'"):
        tt.deck(upload)
    assert pairs(upload, count="quantty", name="art") == [("a", 3)]
    assert pairs(upload, count="none") == [("Imp", 1)]


def test_the_odds_equal_a_count_of_every_hand():
    rng = random.Random(1)
    for _ in range(120):
        counts = [rng.randrange(3) for _ in range(5)]
        deck = [row for row, count in enumerate(counts) for _ in range(count)]
        separate = rng.random() < 0.5
        wants = []
        for _ in range(rng.randint(1, 3)):
            least = rng.randrange(3)
            most = rng.choice([None] if separate else [None, least, least + 1])
            wants.append(Want(frozenset(rng.sample(range(5), rng.randint(1, 4))), least, most))
        drawn = min(5, len(deck))
        for size, chance in enumerate(chances(counts, wants, drawn, separate)):
            good = sum(holds(hand, wants, separate) for hand in combinations(deck, size))
            assert chance == Fraction(good, comb(len(deck), size))


def holds(hand, wants, separate):
    if separate:
        needs = [want.rows for want in wants for _ in range(want.least)]
        deals = permutations(hand, len(needs))
        return any(all(map(frozenset.__contains__, needs, deal)) for deal in deals)
    held = [sum(card in want.rows for card in hand) for want in wants]
    return all(
        w.least <= n <= (99 if w.most is None else w.most) for w, n in zip(wants, held, strict=True)
    )


def test_two_of_these_and_one_of_those_by_turn_three():
    ways = sum(
        comb(10, lands) * comb(4, bears) * comb(6, 8 - lands - bears)
        for lands in range(2, 8)
        for bears in range(1, 9 - lands)
    )
    expected = Fraction(ways, comb(20, 8))
    assert DECK.chance("two type=land", "Bear", turn=3) == expected
    lands, bears = (2, ["Forest", "Dryad"]), (1, lambda card: card["name"] == "Bear")
    assert DECK.chance(lands, bears, hand=2, turn=3, per_turn=2) == expected


@pytest.mark.parametrize(
    ("want", "copies"),
    [
        ("land", 10),
        ("Two of Cups", 1),
        ("1 sword and board", 5),
        ("cost<=2", 7),
        ("cost > 1 and type != spell", 4),
        ("bear or text~CARD", 5),
        ("cost=", 8),
        ("no land", 10),
        ("exactly 0 forest", 12),
        ("at most 1 forest", 20),
    ],
)
def test_a_want_means_the_cards_that_it_says(want, copies):
    assert DECK.chance(want, hand=1) == Fraction(copies, 20)


@pytest.mark.parametrize(
    ("wants", "when", "cause"),
    [
        (["2 Forrest"], {}, "Did you mean 'Forest'"),
        (["tpye=land"], {}, "Did you mean 'type'"),
        (["type=lnad"], {}, "Did you mean 'land'"),
        (["type<3"], {}, "has no numbers"),
        (["land"], {"turn": 16}, "draws 21 cards, and the deck has 20"),
        (["land"], {"hand": -1}, "hand must be"),
        ([], {}, "from 1 to 6 wants"),
        (["exactly 1 land", "bear"], {"separate": True}, "not with 'exactly'"),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(wants, when, cause):
    with pytest.raises(tt.TabletopError, match=cause):
        DECK.chance(*wants, **when)


def test_too_large_a_count_is_refused():
    wants = [Want(frozenset([at, at + 1]), 40) for at in range(6)]
    with pytest.raises(tt.TabletopError, match="too much to count"):
        chances([2000] * 8, wants, 300)


def test_the_command(tmp_path, capsys):
    path = tmp_path / "list.csv"
    path.write_text(LIST)
    assert main(["deck", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"cards": DECK.cards}
    wants = ["--want", "land", "--want", "cost=1", "--hand", "1", "--turn", "1"]
    assert main(["deck", str(path), *wants, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["draw"]["fraction"] == "37/190"
    assert main(["deck", str(path), *wants, "--separate"]) == 0
    assert "8.95%, exactly 17/190" in capsys.readouterr().out
    assert main(["deck", str(path)]) == 0
    assert "5 cards, 20 copies" in capsys.readouterr().out
