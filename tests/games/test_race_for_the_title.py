from collections import Counter
from fractions import Fraction

import pytest

import tabletop as tt
from tabletop.engine.chance import scripted
from tabletop.engine.log import Log
from tabletop.engine.odds import odds, outcomes
from tabletop.games.race_for_the_title.matchday import expected_points
from tabletop.games.race_for_the_title.sheets import CLUBS, PHRASES

NAME = "race-for-the-title"
GAMES = {players: tt.load(NAME, players, choose_clubs=False) for players in (1, 2, 3, 4)}
GAME = GAMES[2]
UNITED, SPORTING, DYNAMO = 0, 1, 2
WIN, DRAW, LOSE = (6, 1), (3, 3), (1, 6)  # dice, for two level teams


def card(name, game=GAME):
    return next(card for card in game.box.cards if card.name == name)


def names(cards):
    return [card.name for card in cards]


def season(*line_ups, points=(), incident=None, game=GAME):
    """United to move. Each Bench has ten Programme Sales, and the Line-Ups are as given."""
    state = game.deal(scripted([6, 1, 1, 1]), Log())
    for club, line_up in zip(state.clubs, [*line_ups, (), (), (), ()], strict=False):
        club.line_up = [card(name, game) for name in line_up]
        club.bench = [card("Programme Sales", game)] * 10
        club.size = 10 + len(line_up)
    for club, total in zip(state.clubs, points, strict=False):
        club.points = total
    passed = len([mark for mark in game.box.marks if mark <= max(state.scores())])
    state.drawn = [card("Cup Run", game)] * passed
    state.incidents = [card(incident or "Cup Run", game)]
    return state


def play(state, *keys, dice=()):
    for key in keys:
        state.apply(next(move for move in state.moves() if move.key == key), scripted(dice))


def keys(state, kind=""):
    return [move.key for move in state.moves() if kind in ("", move.kind)]


def on_sale(state, *cards):
    state.market = [card(name) for name in cards] + [None] * (15 - len(cards))


def next_draft(club, *cards):
    club.bench = [card(name) for name in cards] + club.bench[: 5 - len(cards)]


def sheet(**changes):
    return [row | changes.get(row["name"], {}) for row in GAME.sheets["cards"]]


# The box and the set-up.


def test_the_deck_has_the_rulebooks_counts_and_uses_every_phrase():
    cards = tt.copies(GAME.box.cards)
    assert Counter(c.row["club"] for c in cards if c.row["club"]) == dict.fromkeys(CLUBS, 11)
    youths = [c for c in cards if c.name.startswith("Youth")]
    assert len(youths) == 24
    assert {c.attack for c in youths} == {c.defence for c in youths} == {0, 1}
    assert (card("Longo").attack, card("Longo").defence, card("Bronhom Park").income) == (2, 7, 3)
    assert card("Sauer").row["club"] == "Sporting"
    assert {e.name for c in cards for e in c.effects} == {phrase.name for phrase in PHRASES}
    paying = [
        c for c in GAME.box.incidents if c.effects[0].name == "next money" and c.steps[0][1] > 0
    ]
    assert len(paying) * 3 == len(GAME.box.incidents)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_everyone_starts_with_four_programmes_and_six_youths(players):
    state = GAMES[players].start(1).state
    for club in state.clubs:
        assert Counter(c.name.split()[0] for c in club.deck()) == {"Programme": 4, "Youth": 6}
        assert len(club.line_up) == len(club.bench) == 5
    kinds = [{face["kind"] for face in pile["cards"]} for pile in state.view(0)["market"]]
    assert kinds[:2] == [{"player"}, {"action"}]
    assert kinds[2] <= {"income", "stadium", "formation"}
    assert len(state.market) == 15


def test_managers_choose_clubs_and_the_highest_roll_starts():
    match = tt.load(NAME, 4).start(1)
    match.play("Manage Rovers")
    assert [str(m) for m in match.moves()] == ["Manage United", "Manage Sporting", "Manage Dynamo"]
    match.play("Manage Dynamo")
    match.play("Manage United", dice=[2, 5, 1, 5, 3, 4])  # the two fives roll again
    assert match.view(0)["names"] == ["Rovers", "Dynamo", "United", "Sporting"]
    assert match.to_move == match.stats["starter"] == 3
    match.play("end")
    assert match.to_move == 0


# Matches and money.


def test_the_rulebooks_example_match():
    state = season(["Foyle", "Youth Winger"], ["Longo"])
    assert (state.clubs[UNITED].attack(), state.clubs[SPORTING].defence()) == (5, 8)
    move = next(move for move in state.moves() if move.kind == "match")
    twelfth = Fraction(1, 12)
    assert odds(state, move) == {"win": twelfth, "draw": twelfth, "loss": Fraction(5, 6)}
    assert expected_points(5 - 8) == Fraction(1, 3)
    play(state, "match:Sporting", dice=[3, 6])
    assert state.scores() == [0, 3]
    said = "United loses to Sporting: attack 5 + 3 = 8, defence 8 + 6 = 14."
    assert state.log.read(None)[-1]["text"] == said


@pytest.mark.parametrize(("move", "income"), [("match:Sporting", 9), ("no-match", 6)])
def test_the_rulebooks_example_hand(move, income):
    hand = ["Rizzo", "Foyle", "TV Subscribers", "Cash Reserves", "Yellow Card"]
    state = season(hand, points=(0, 12))
    united = state.clubs[UNITED]
    united.stadium, united.formation = card("Telford Street"), card("Classic 4-4-2")
    assert united.attack() == 5
    working = state.view(0)["clubs"][UNITED]["working"]["attack"]
    assert [(line["from"], line["n"]) for line in working] == [
        ("Classic 4-4-2", 1),
        ("Foyle", 3),
        ("club bonus", 1),
    ]
    play(state, move, dice=WIN)
    assert state.money == income


@pytest.mark.parametrize(("dice", "points"), [(WIN, [3, 0]), (DRAW, [1, 1]), (LOSE, [0, 3])])
def test_points_go_by_the_result_and_the_gate_is_paid_whatever_it_is(dice, points):
    state = season()
    play(state, "match:Sporting", dice=dice)
    assert (state.scores(), state.money, state.stats()["matches"]) == (points, 1, 1)


@pytest.mark.parametrize(
    ("points", "gate"),
    [((0, 9, 0), 1), ((0, 10, 0), 2), ((12, 12, 12), 2), ((0, 12, 13), 1), ((13, 12, 0), 1)],
)
def test_the_leader_adds_one_from_ten_points_as_the_table_stood(points, gate):
    for dice in (WIN, LOSE):
        state = season(points=points, incident="Corner Kick Routine", game=GAMES[3])
        play(state, "match:Sporting", dice=dice)
        assert state.money == gate


def test_the_club_bonus_is_for_your_own_club_and_not_for_a_keepers_attack():
    united, sporting = season(["Rizzo", "Sauer"], ["Rizzo", "Sauer"]).clubs
    assert (united.attack(), united.defence()) == (0 + 1, 7 + 5)
    assert (sporting.attack(), sporting.defence()) == (0 + 2, 6 + 6)


def test_purchases_go_to_the_changing_room_and_gaps_wait_for_the_end_of_the_turn():
    state = season(["TV Subscribers", "Shirt Sponsor"])
    on_sale(state, "Foyle", "Tindall", "Longo")
    play(state, "no-match")
    assert keys(state) == ["buy:Foyle", "buy:Tindall", "end"]
    play(state, "buy:Foyle", "buy:Tindall")
    assert (state.money, state.market[:2]) == (1, [None, None])
    assert names(state.clubs[UNITED].changing_room) == ["Foyle", "Tindall"]
    play(state, "end")
    assert all(bought.is_player for bought in state.market[:2])
    play(state, "end", "no-match")
    assert state.money == 5  # five programmes, and nothing from the last turn


def test_actions_come_before_the_match_and_there_is_one_match_a_turn():
    state = season(["Team Talk"])
    play(state, "match:Sporting", dice=WIN)
    assert {move.kind for move in state.moves()} == {"end"}


def test_a_short_bench_is_drawn_first_and_then_the_changing_room_is_shuffled():
    state = season(["Youth Winger"] * 5)
    united = state.clubs[UNITED]
    united.bench = [card("Foyle"), card("Longo")]
    play(state, "end")
    assert Counter(names(united.line_up)) == {"Foyle": 1, "Longo": 1, "Youth Winger": 3}
    assert (len(united.bench), united.changing_room) == (2, [])


def test_after_a_short_bench_every_pair_from_the_changing_room_is_as_likely():
    def drawn(chance):
        club = season().clubs[UNITED].copy()
        club.bench = [card(name) for name in ("Foyle", "Longo", "Rizzo")]
        club.changing_room = [card(name) for name in ("Sauer", "Amadi", "Osei", "Vasko")]
        return frozenset(names(club.draw(5, chance)))

    found = outcomes(drawn)
    assert list(found.values()) == [Fraction(1, 6)] * 6
    assert all({"Foyle", "Longo", "Rizzo"} < five for five in found)


# Scrapping, stadiums and formations.


def test_without_a_match_one_unused_card_may_be_scrapped_and_it_pays_nothing():
    state = season(["Set-Piece Drill", "TV Subscribers", "Cash Reserves"])
    play(state, "action:Set-Piece Drill")
    assert "no-match:Set-Piece Drill" not in keys(state)
    play(state, "no-match:TV Subscribers")
    assert (state.money, names(state.scrapped)) == (2, ["TV Subscribers"])
    assert {move.kind for move in state.moves()} <= {"buy", "end"}


def test_a_deck_never_falls_below_five_cards_even_with_a_stadium_in_it():
    state = season(["Free Transfer", "Foyle"])
    united = state.clubs[UNITED]
    united.bench, united.size = united.bench[:3], 5
    united.gain(card("Bronhom Park"))
    play(state, "action:Free Transfer")
    assert keys(state) == ["match:Sporting", "no-match", "end"]


def test_a_stadium_and_a_formation_work_once_drawn_and_then_stay():
    state = season()
    united = state.clubs[UNITED]
    next_draft(united, "Bronhom Park", "Diamond 4-1-2-1-2")
    assert (united.gate(), united.attack()) == (1, 0)
    play(state, "end")
    assert len(united.line_up) == 3
    play(state, "end", "end")
    assert (united.gate(), united.attack(), united.defence()) == (3, 2, 2)


@pytest.mark.parametrize(
    ("kept", "lost"), [("Mill Lane", "Bronhom Park"), ("Bronhom Park", "Mill Lane")]
)
def test_with_two_stadiums_you_keep_either_and_scrap_the_other(kept, lost):
    state = season()
    united = state.clubs[UNITED]
    united.stadium = card("Mill Lane")
    next_draft(united, "Bronhom Park")
    play(state, "end")
    assert state.seat == UNITED
    play(state, f"keep:{kept}")
    assert (united.stadium.name, names(state.scrapped), state.seat) == (kept, [lost], SPORTING)


# Action cards.


def test_attack_and_draw():
    state = season(["Team Talk", "Super Sub"])
    united = state.clubs[UNITED]
    play(state, "action:Team Talk", "action:Super Sub")
    assert (united.attack(), len(united.line_up)) == (1, 3)
    play(state, "end")
    assert united.attack() == 0


def test_scrap_and_money():
    state = season(["Free Transfer", "Youth Trialist"])
    play(state, "action:Free Transfer")
    assert keys(state) == ["scrap:Youth Trialist", "pass"]
    play(state, "scrap:Youth Trialist", "match:Sporting", dice=WIN)
    assert (names(state.scrapped), state.money) == (["Youth Trialist"], 2)


@pytest.mark.parametrize(
    ("answers", "left"), [(["pass"], 3), (["scrap:Foyle", "pass"], 2), (["scrap:Foyle"] * 2, 1)]
)
def test_release_scraps_up_to_its_number_from_the_changing_room(answers, left):
    state = season(["Clear-Out"])
    state.clubs[UNITED].changing_room = [card("Foyle")] * 3
    play(state, "action:Clear-Out", *answers)
    assert (len(state.clubs[UNITED].changing_room), state.phase) == (left, "match")


def test_sign_takes_a_cheap_player_into_the_changing_room():
    state = season(["Agent's Favour"])
    on_sale(state, "Quarrie", "Amadi")
    play(state, "action:Agent's Favour")
    assert keys(state) == ["sign:Quarrie", "pass"]
    play(state, "sign:Quarrie")
    assert names(state.clubs[UNITED].changing_room) == ["Quarrie"]


def test_scout_deals_five_other_players():
    state = season(["Scouting Trip"])
    before = state.market.copy()
    play(state, "action:Scouting Trip")
    assert not set(before[:5]) & set(state.market[:5])
    assert set(before[:5]) <= set(state.piles[0])
    assert state.market[5:] == before[5:]


@pytest.mark.parametrize(
    ("actions", "scores"),
    [
        (["Yellow Card"], (1, 6)),
        (["Crunching Tackle"], (1, 4)),
        (["Red Card"], (0, 0)),
        (["Yellow Card", "Yellow Card"], (0, 0)),
        (["Yellow Card", "Crunching Tackle"], (0, 2)),
    ],
)
def test_cards_and_injuries_weaken_longo_from_3_and_8(actions, scores):
    state = season(actions, ["Longo"])
    play(state, *[f"action:{name}" for name in actions])
    assert (state.clubs[SPORTING].attack(), state.clubs[SPORTING].defence()) == scores


def test_you_may_weaken_one_club_and_play_another_and_it_lasts_until_their_draft():
    state = season(["Red Card"], ["Longo"], ["Cash Reserves", "Foyle"], game=GAMES[3])
    dynamo = state.clubs[DYNAMO]
    play(state, "action:Red Card")
    assert keys(state) == ["weaken:Longo:1", "weaken:Foyle:2"]
    play(state, "weaken:Foyle:2", "match:Sporting", "end", "end", dice=WIN)
    play(state, "no-match:Cash Reserves")  # the red card stays with Foyle as the cards close up
    assert dynamo.attack() == 0
    dynamo.bench = []
    play(state, "end")
    assert dynamo.attack() == 3


def test_next_defence_lasts_for_one_match():
    wall = {"name": "Wall", "kind": "action", "cost": 2, "effect": "next defence +3"}
    state = season(["Wall"], game=GAME.variant(cards=[*GAME.sheets["cards"], wall]))
    play(state, "action:Wall", "end")
    assert state.clubs[UNITED].defence() == 3
    play(state, "match:United", dice=WIN)
    assert state.clubs[UNITED].defence() == 0


# Incidents and the title.


def test_an_incident_on_your_turn_waits_for_the_new_line_up():
    state = season(points=(8, 0), incident="Cup Run")
    play(state, "match:Sporting", dice=WIN)
    assert (state.money, state.stats()["incidents"]) == (1, 1)
    play(state, "end", "end", "no-match")
    assert state.money == 5 + 3


def test_an_incident_on_your_turn_hurts_the_new_line_up():
    state = season(points=(7, 0), incident="Training Ground Knock")
    next_draft(state.clubs[UNITED], "Longo", "Hartle")
    play(state, "match:Sporting", "end", dice=WIN)
    assert state.clubs[UNITED].defence() == 7 // 2 + 3


def test_an_incident_on_another_turn_applies_at_once():
    state = season([], ["Longo", "Foyle"], points=(0, 9), incident="Tunnel Bust-Up")
    play(state, "match:Sporting", dice=LOSE)
    assert (state.clubs[SPORTING].attack(), state.clubs[SPORTING].defence()) == (3, 0)


def test_an_incident_can_ask_a_question_on_another_turn():
    state = season([], ["Youth Trialist"], points=(0, 9), incident="Contract Runs Out")
    play(state, "match:Sporting", dice=LOSE)
    assert state.seat == SPORTING
    play(state, "scrap:Youth Trialist")
    assert (state.seat, state.phase, state.money) == (UNITED, "spend", 1)


def test_the_corner_kick_costs_two_in_the_next_match_that_you_choose_to_play():
    state = season(points=(9, 0), incident="Corner Kick Routine")
    united = state.clubs[UNITED]
    play(state, "match:Sporting", "end", "match:United", "end", "end", "end", dice=WIN)
    assert united.attack() == -2
    play(state, "match:Sporting", dice=WIN)
    assert united.attack() == 0


def test_a_fine_takes_money_down_to_nothing_and_no_further():
    state = season([], ["Programme Sales"], points=(0, 9), incident="Floodlight Repairs")
    play(state, "match:Sporting", "end", "no-match", dice=LOSE)
    assert state.money == 0


def test_only_the_first_to_a_mark_draws_and_on_a_draw_it_is_the_active_manager():
    state = season(points=(9, 9))
    play(state, "match:Sporting", dice=DRAW)
    assert (state.held.name, state.clubs[SPORTING].funds) == ("Cup Run", 0)
    state = season(points=(9, 15))
    play(state, "match:Sporting", dice=WIN)
    assert (state.held, state.stats()["incidents"]) == (None, 1)


@pytest.mark.parametrize(
    ("points", "dice", "winners"),
    [
        ((67, 0), WIN, (0,)),
        ((66, 0), WIN, ()),
        ((0, 68), LOSE, (1,)),
        ((69, 69), DRAW, (0, 1)),
    ],
)
def test_the_first_to_seventy_wins_on_anyones_turn(points, dice, winners):
    state = season(points=points)
    play(state, "match:Sporting", dice=dice)
    assert (state.winners, state.over) == (winners, bool(winners))


@pytest.mark.parametrize(("target", "incidents"), [(70, 6), (30, 2), (100, 6)])
def test_a_season_has_an_incident_at_each_mark_below_the_target(target, incidents):
    match = tt.simulate(GAME.variant(target=target), n=1, seed=1).replay(0)
    assert match.stats["incidents"] == incidents
    assert target <= max(match.scores) <= target + 2


def test_managers_who_never_play_leave_the_game_unfinished():
    match = GAME.variant(max_turns=6).start(1)
    while not match.over:
        match.play("end")
    assert (match.unfinished, match.winners, match.stats["turns"]) == (True, (), 6)


# The solo game.


def test_the_solo_set_up():
    match = tt.load(NAME, 1).start(2)
    you, dynamo = match.state.clubs
    assert match.view(0)["names"] == ["United", "Dynamo"]
    mine = Counter(c.name.split()[0] for c in [*you.deck(), you.stadium] if c)
    assert mine == {"Reserve": 6, "Programme": 4, "Telford": 1}
    assert Counter(c.row["club"] for c in dynamo.deck()) == {"": 24, "Dynamo": 11}
    assert not [c for c in match.state.piles[0] + match.state.market if c.row["club"] == "Dynamo"]


def test_dynamo_always_plays_you_with_its_bonus_and_then_drafts():
    state = season([], ["Yarosh"], game=GAMES[1])
    play(state, "end", dice=(1, 6))  # 4 + 1 + 1 against 0 + 6
    assert (state.scores(), state.seat, state.turns) == ([1, 1], 0, 2)
    assert names(state.clubs[1].changing_room) == ["Yarosh"]


def test_dynamo_can_win_and_nobody_draws_incidents():
    match = tt.load(NAME, 1).start(3)
    while not match.over:
        assert match.to_move == 0
        match.play("end")
    assert (match.winners, match.stats["incidents"]) == ((1,), 0)
    assert match.stats["matches"] * 2 == match.stats["turns"]


# Sheets, bots and options.


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"Foyle": {"position": ""}}, "needs a position"),
        ({"Mill Lane": {"attack": 2}}, "have no attack"),
        ({"Mill Lane": {"club": "United"}}, "Only a player"),
        ({"Red Card": {"effect": ""}}, "needs an effect"),
        ({"Cup Run": {"pile": "start"}}, "pile of their own"),
        ({"Programme Sales": {"count": 15}}, "multiple of 4"),
        ({c.name: {"count": 0} for c in GAME.box.decks[0] if c.is_player}, "start with 4 cards"),
        ({c.name: {"count": 0} for c in GAME.box.incidents[5:]}, "has 5 incidents"),
    ],
)
def test_a_sheet_that_cannot_be_played_is_refused(changes, message):
    with pytest.raises(tt.TabletopError, match=message):
        tt.load(NAME, cards=sheet(**changes))


def test_a_short_season_with_a_nearly_empty_marketplace_conforms():
    gone = {c.name: {"count": 0} for pile in GAME.box.piles for c in pile[3:]}
    assert tt.check_game(GAME.variant(target=20, cards=sheet(**gone)), games=1)


def test_the_totals_on_show_are_the_sums_of_their_working():
    match = tt.simulate(GAMES[3], n=1, seed=4).replay(0)
    for step in match.steps[::3]:
        for club in step.state.view(None)["clubs"]:
            for total, lines in club["working"].items():
                assert sum(line["n"] for line in lines) == club[total]


@pytest.mark.slow
@pytest.mark.parametrize("pair", [("attack", "income"), ("income", "thin"), ("thin", "attack")])
def test_attack_income_and_thinning_are_each_a_way_to_win(pair):
    results = tt.simulate(NAME, [f"greedy:{style}" for style in pair], n=120, seed=1, jobs=1)
    assert all(row["rate"] > 1 / 3 for row in results.rate_rows())


def test_a_manager_who_never_improves_the_deck_loses():
    def miser(view, moves, rng):
        return next((move for move in moves if move.kind == "match"), moves[-1])

    results = tt.simulate(GAME, [miser, "greedy"], n=10, seed=1, jobs=1)
    assert results.rate_rows()[0]["rate"] == 0


def test_each_style_opens_with_the_deck_that_it_is_named_for():
    decks = {}
    for style in GAME.styles:
        results = tt.simulate(GAME, [f"greedy:{style}"] * 2, n=8, seed=1, jobs=1)
        rows = [r for at in range(8) for r in results.replay(at).history_rows() if r["turn"] == 12]
        decks[style] = {key: sum(r[key] for r in rows) for key in ("attack", "income", "cards")}
    assert max(decks, key=lambda style: decks[style]["attack"]) == "attack"
    assert max(decks, key=lambda style: decks[style]["income"]) == "income"
    assert min(decks, key=lambda style: decks[style]["cards"]) == "thin"


def test_the_estimate_rises_with_points_and_with_a_better_deck():
    def chance(*line_up, points=(30, 30)):
        return GAME.estimate(season(line_up, ["Youth Keeper"], points=points))[UNITED]

    assert chance("Youth Keeper") < chance("Delmonte") < chance("Delmonte", points=(40, 30))
