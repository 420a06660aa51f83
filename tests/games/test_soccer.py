from collections import Counter
from fractions import Fraction

import pytest
from icepool import d6

import tabletop as tt
from tabletop.engine.chance import Seeded, scripted
from tabletop.engine.log import Log
from tabletop.engine.odds import odds
from tabletop.games.soccer.duel import winning_rolls
from tabletop.playtest.conformance.checks import random_match

GAME = tt.load("soccer")
BLUES, REDS = 0, 1
DEFENCE, MIDFIELD, ATTACK = range(3)
CARDS = {word: card for card in GAME.box.cards for word in card.name.split()}
KEEPERS = ("Ivo", "Benny")


def cards(names):
    return [CARDS[name] for name in names.split()]


def position(blues, reds, *, zone=MIDFIELD, holder=BLUES, turn=BLUES, tops=("", ""), goals=(0, 0)):
    """The start of a turn. `zone` is as the Blues count, and Ivo and Benny are in goal."""
    state = GAME.new_state()
    state.log = Log()
    state.keepers = [CARDS[name] for name in KEEPERS]
    state.teams = [cards(f"Ivo {blues}"), cards(f"Benny {reds}")]
    state.piles = [cards(top) for top in tops]
    state.take_places()
    state.ball, state.holder, state.goals = zone, holder, list(goals)
    if not state.begin_turn(turn):
        state.next_turn()
    return state


def move(state, kind, name="", to=-1):
    wanted = (kind, CARDS.get(name), to)
    return next(m for m in state.moves() if (m.kind, m.card, m.target) == wanted)


def play(state, kind, name="", to=-1, dice=()):
    state.apply(move(state, kind, name, to), scripted(dice))


def labels(state):
    return [str(move) for move in state.moves()]


def greedy(state):
    return str(tt.bot("greedy", seed=1).decide(state, state.moves()))


def offered(names, field_places=(10, 10), keeper_places=(1, 1)):
    state = GAME.new_state()
    state.draft.offer = cards(names)
    state.draft.field_places, state.draft.keeper_places = list(field_places), list(keeper_places)
    state.choices = state.draft.choices(BLUES)
    return state


def test_the_deck_has_two_keepers_and_twenty_field_players():
    kinds = Counter(card.kind for card in tt.copies(GAME.box.cards))
    assert kinds == {"keeper": 2, "defender": 6, "midfielder": 8, "striker": 6}
    assert CARDS["Ronaldio"].face()["zones"] == ["attack"]
    assert CARDS["Ronaldio"].text == "Defence 5, shot power 8."


def test_the_drafter_takes_both_one_or_neither_and_the_rest_go_across():
    assert labels(offered("Ronaldio Olga")) == [
        "Take both",
        "Take Ronaldio only",
        "Take Olga Anvil only",
        "Take neither",
    ]
    for at, (mine, theirs) in enumerate(
        [("Ronaldio Olga", ""), ("Ronaldio", "Olga"), ("Olga", "Ronaldio"), ("", "Ronaldio Olga")]
    ):
        state = offered("Ronaldio Olga")
        state.apply(state.moves()[at], Seeded(1))
        assert state.teams == [cards(mine), cards(theirs)]
        assert state.seat == REDS


@pytest.mark.parametrize(
    ("offer", "field", "keepers", "keys"),
    [
        ("Ivo Benny", (9, 9), (1, 1), ["take:Ivo Stonewall", "take:Benny Bigboot"]),
        ("Ivo Ronaldio", (9, 9), (0, 1), ["take:Ronaldio", "take-neither"]),
        ("Ivo Ronaldio", (9, 9), (1, 0), ["take-both", "take:Ivo Stonewall"]),
        ("Olga Ronaldio", (1, 3), (0, 0), ["take:Olga Anvil", "take:Ronaldio", "take-neither"]),
        ("Olga Ronaldio", (4, 0), (0, 0), ["take-both"]),
    ],
)
def test_the_team_limits_override_the_drafter(offer, field, keepers, keys):
    assert [move.key for move in offered(offer, field, keepers).moves()] == keys


@pytest.mark.parametrize("size", [2, 4, 10])
def test_every_draft_makes_two_full_teams_and_the_younger_player_kicks_off(size):
    for seed in range(20):
        match, bot = GAME.variant(field_players=size).start(seed), tt.bot("random", seed)
        assert match.to_move == BLUES
        assert len(match.view()["undrafted"]) == match.view()["deck"] == 2 * size
        while match.view()["phase"] == "draft":
            match.play(bot.choose(match))
        for team in match.view()["teams"]:
            assert Counter(card["kind"] == "keeper" for card in team) == {True: 1, False: size}
        kick_off = next(entry for entry in match.log() if entry["kind"] == "kick-off")
        assert (kick_off["seat"], kick_off["turn"], match.view()["ball"]) == (REDS, 1, MIDFIELD)


def test_my_attack_is_your_defence():
    state = position("Ronaldio Eddie", "Olga Gus Mina", zone=ATTACK, turn=REDS)
    assert labels(state) == ["Defend with Olga Anvil", "Do nothing"]
    assert state.view(None)["zones"] == ["attack", "defence"]


def test_a_pass_cannot_be_stopped_and_a_new_card_receives_it():
    state = position("Eddie Ronaldio Gus", "Olga Mina")
    play(state, "pass", "Eddie", ATTACK)
    assert labels(state) == ["Play the ball to Ronaldio", "Play the ball to Goalhanger Gus"]
    play(state, "receive", "Gus")
    assert (state.ball, state.holder, state.seat) == (ATTACK, BLUES, REDS)
    assert state.piles[BLUES] == cards("Eddie Gus")


def test_nobody_passes_without_a_receiver_or_to_themselves():
    assert labels(position("Pia", "Mina")) == [
        "Long shot with Pia Playmaker",
        "Pass to defence with Pia Playmaker",
        "Do nothing",
    ]


def test_the_top_card_plays_again_and_a_covered_one_does_not():
    state = position("Mina", "Terrier", tops=("Curly Eddie", ""))
    assert {move.card for move in state.moves()} == {*cards("Eddie Mina"), None}
    play(state, "long-shot", "Eddie")
    assert (state.piles[BLUES], state.teams[BLUES]) == (cards("Curly Eddie"), cards("Ivo Mina"))


def test_a_two_zone_player_keeps_to_the_actions_of_their_kind_and_zone():
    state = position("Rafa Wu Gus", "Mina")
    assert {move.kind for move in state.moves()} == {"pass", "decline"}
    assert labels(position("Pia", "Mina", zone=ATTACK))[0] == "Long shot with Pia Playmaker"


@pytest.mark.parametrize(("dice", "goals"), [([2, 5], 1), ([1, 5], 0), ([1, 6], 0)])
def test_a_shot_must_beat_the_keeper_who_then_has_the_ball(dice, goals):
    state = position("Ronaldio", "Mina Olga", zone=ATTACK)
    play(state, "shoot", "Ronaldio")
    assert labels(state) == ["React with Benny Bigboot", "Do not react"]
    play(state, "react", "Benny", dice=dice)
    assert state.scores() == [goals, 0]
    assert (state.holder, state.seat, state.zone(REDS)) == (REDS, REDS, DEFENCE)
    assert (state.teams[REDS], state.piles[REDS]) == (cards("Benny Mina Olga"), [])
    assert state.stats()["shots"] == 1
    assert state.measures(BLUES)["expected_goals"] == 33 / 36


def test_with_no_reaction_an_action_succeeds_and_nobody_rolls():
    state = position("Terrier", "Mina")
    play(state, "long-shot", "Terrier")
    play(state, "decline", dice=[])
    assert state.scores() == [1, 0]
    assert state.measures(BLUES)["expected_goals"] == 1


def test_a_long_pass_is_contested_by_their_attackers():
    state = position("Hattie Gus", "Bruna Olga Mina", zone=DEFENCE)
    play(state, "long-pass", "Hattie")
    assert labels(state) == ["React with Big Bruna", "Do not react"]
    cut_out = state.copy()
    play(state, "react", "Bruna", dice=[3, 3])
    assert (state.ball, state.holder, state.top(BLUES)) == (ATTACK, BLUES, CARDS["Gus"])
    play(cut_out, "react", "Bruna", dice=[3, 4])
    assert (cut_out.ball, cut_out.holder, labels(cut_out)[0]) == (0, REDS, "Shoot with Big Bruna")


def test_a_long_pass_that_nobody_can_contest_arrives():
    state = position("Gus", "Olga Mina", zone=DEFENCE)
    assert odds(state, move(state, "long-pass", "Ivo")) == {"complete": 1, "intercepted": 0}
    play(state, "long-pass", "Ivo")
    assert (state.ball, state.seat) == (ATTACK, REDS)


def test_winning_the_ball_gives_the_same_player_a_second_action():
    state = position("Eddie Curly Gus", "Mina", holder=REDS)
    play(state, "defend", "Eddie")
    held = state.copy()
    play(state, "react", "Mina", dice=[5, 3])
    assert (state.holder, state.seat, state.turns) == (BLUES, BLUES, 0)
    assert {move.card for move in state.moves()} == {CARDS["Eddie"], None}
    play(held, "react", "Mina", dice=[4, 3])
    assert (held.holder, held.seat, held.turns) == (REDS, REDS, 1)


def test_a_keeper_takes_a_back_pass_and_holds_off_a_tackle_but_never_tackles():
    state = position("Eddie Mina", "Gus")
    play(state, "pass", "Eddie", DEFENCE)
    play(state, "defend", "Gus")
    assert labels(state) == ["React with Ivo Stonewall", "Do not react"]
    play(state, "react", "Ivo", dice=[6, 1])
    play(state, "decline")
    assert (state.seat, state.holder, state.top(BLUES)) == (REDS, REDS, CARDS["Eddie"])


def test_the_match_ends_when_the_player_on_the_ball_has_no_forward():
    state = position("Olga", "Mina", zone=DEFENCE, tops=("Gus", ""), goals=(2, 1))
    assert (state.over, state.winners, state.ending) == (True, (BLUES,), "no forwards")
    assert not position("Olga", "Mina", zone=ATTACK, tops=("Gus", "")).over
    assert not position("Olga", "Gus", zone=DEFENCE, holder=REDS).over


def test_it_also_ends_when_such_a_player_wins_the_ball():
    state = position("Olga", "Gus", zone=DEFENCE, holder=REDS, goals=(0, 1))
    play(state, "defend", "Olga")
    play(state, "decline")
    assert (state.over, state.winners, state.turns) == (True, (REDS,), 1)


def test_with_no_card_for_the_zone_the_ball_is_lost():
    state = position("Gus", "Mina")
    assert (state.holder, state.seat, state.turns) == (REDS, REDS, 1)
    assert position("Gus", "Bruna").ending == "empty zone"


def test_two_idle_rounds_end_the_match_and_level_scores_are_a_draw():
    state = position("Eddie", "Mina")
    for _ in range(4):
        assert not state.over
        play(state, "decline")
    assert (state.over, state.unfinished, state.winners, state.turns) == (True, False, (), 4)


def test_an_action_starts_the_count_of_idle_turns_again():
    state = position("Eddie", "Mina")
    for _ in range(3):
        play(state, "decline")
    play(state, "defend", "Mina")
    play(state, "react", "Eddie", dice=[1, 6])
    assert (state.over, state.idle) == (False, 0)


def test_a_match_is_abandoned_at_max_turns():
    match = random_match(GAME.variant(max_turns=2), 1)
    assert (match.unfinished, match.stats["turns"], match.winners) == (True, 2, ())


def test_odds_assume_the_best_reaction_and_each_reaction_has_its_own():
    state = position("Mina", "Curly Terrier", holder=REDS)
    assert odds(state, move(state, "defend", "Mina"))["ball won"] == Fraction(1, 6)
    play(state, "defend", "Mina")
    assert odds(state, None)["ball won"] == Fraction(1, 6)
    assert odds(state, move(state, "react", "Curly"))["ball won"] == Fraction(13, 18)


@pytest.mark.parametrize("edge", range(-8, 9))
def test_the_table_of_winning_rolls_agrees_with_icepool(edge):
    assert Fraction(winning_rolls(edge), 36) == (d6 + edge > d6).probability(True)


def test_the_commentary_shows_the_sums():
    state = position("Gus", "Mina", zone=ATTACK)
    play(state, "shoot", "Gus")
    play(state, "react", "Benny", dice=[1, 5])
    assert state.log.read(None)[1]["text"] == (
        "What a save! Benny Bigboot just reaches it (shot 8 + 1 = 9, defence 4 + 5 = 9)."
    )


def test_the_greedy_bot_plays_sensibly():
    assert greedy(offered("Ronaldio Wu")) == "Take Ronaldio only"
    assert greedy(position("Ronaldio Bruna", "Mina", zone=ATTACK)) == "Shoot with Ronaldio"
    assert greedy(position("Thora", "Gus", goals=(1, 0))) == "Do nothing"
    assert greedy(position("Thora", "Gus", goals=(0, 1))) == "Long shot with Thunderboot Thora"


@pytest.mark.parametrize(
    ("style", "stat"), [("long-ball", "long_passes"), ("shoot-on-sight", "shots")]
)
def test_a_style_does_more_of_what_it_likes_than_the_passing_style(style, stat):
    def total(name):
        results = tt.simulate(GAME, [f"greedy:{name}"] * 2, n=40, seed=1, jobs=1)
        return sum(one.stats[stat] for one in results.played)

    assert total(style) > 1.15 * total("passing")


def test_the_estimate_is_roughly_calibrated():
    bins = {0: [], 1: [], 2: []}
    for seed in range(200):
        chance, bot, guesses = Seeded(seed), tt.bot("greedy", seed), []
        state = GAME.deal(chance)
        while not state.over:
            guesses.append(GAME.estimate(state)[BLUES])
            state.apply(bot.decide(state, state.moves()), chance)
        for guess in guesses:
            bins[min(2, int(guess * 3))].append(guess - GAME.estimate(state)[BLUES])
    for errors in bins.values():
        assert len(errors) > 500
        assert abs(sum(errors) / len(errors)) < 0.07


@pytest.mark.parametrize("size", [2, 4])
def test_small_teams_conform(size):
    assert tt.check_game(GAME.variant(field_players=size), games=2)


def test_a_sheet_of_twins_conforms():
    sheet = [
        {"name": "Cat", "kind": "keeper", "count": 3, "defence": 4, "long_pass": 3},
        {"name": "Rock", "kind": "defender", "count": 8, "defence": 4, "long_pass": 3},
        {"name": "Ace", "kind": "striker", "count": 8, "defence": 3, "shot_power": 5},
        {"name": "Rover", "kind": "midfielder", "count": 9, "defence": 3, "long_shots": 3}
        | {"zones": "Defence, midfield and attack"},
    ]
    assert tt.check_game(GAME.variant(cards=sheet), games=3)


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("Ronaldio", {"zones": "atack"}, "Did you mean 'attack'"),
        ("Ronaldio", {"zones": "midfield"}, "must include attack"),
        ("Ronaldio", {"long_pass": 3}, "A striker has shot_power, not long_pass"),
        ("Ronaldio", {"count": 0}, "need 20 field players, and it has 19"),
        ("Ivo Stonewall", {"zones": "defence + midfield"}, "defence only"),
        ("Ivo Stonewall", {"count": 0}, "need 2 keepers"),
    ],
)
def test_a_bad_sheet_names_its_fault(name, change, message):
    rows = [row | change if row["name"] == name else row for row in GAME.sheets["cards"]]
    with pytest.raises(tt.TabletopError, match=message):
        GAME.variant(cards=rows)


@pytest.mark.parametrize("skills", [["long_pass"], ["long_pass", "long_shots", "shot_power"]])
def test_greedy_lets_a_rout_or_a_stalemate_end(skills):
    cards = [row | dict.fromkeys(skills, 0) for row in tt.load("soccer").sheets["cards"]]
    results = tt.simulate(tt.load("soccer", cards=cards), n=20, seed=1, jobs=1)
    assert not any(one.unfinished for one in results.played)
