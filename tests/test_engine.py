"""The public API of a match, and what it does with bad input."""

import json
import os
import pickle
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import pytest
from scipy import stats

import tabletop as tt
from tabletop.engine import saves
from tabletop.engine.chance import Recorded, Seeded


def at_a_campaign():
    match = tt.load("frontrunner").start(seed=7)
    while match.moves()[0].kind != "campaign":
        match.play(match.moves()[0])
    return match


def test_the_five_games_are_listed():
    assert tt.games() == ("beer-race", "clutch", "frontrunner", "race-for-the-title", "soccer")


def test_every_public_name_exists():
    import widgets

    for package in (tt, widgets):
        assert all(hasattr(package, name) for name in package.__all__)


def test_playing_imports_no_library_but_the_lazy_loader():
    program = (
        "import sys; before = set(sys.modules); import tabletop as tt\n"
        "for name in tt.games():\n"
        "    match = tt.load(name).start(1)\n"
        "    match.play(tt.bot('search', 1, budget=4).choose(match)); match.view(0)\n"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert set(loaded) - sys.stdlib_module_names == {"lazy_loader", "tabletop"}


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["frontruner"], {}, "Did you mean 'frontrunner'"),
        ([None], {}, "no game called None"),
        (["frontrunner"], {"evnts": 3}, "Did you mean 'events'"),
        (["frontrunner"], {"events": -1}, "events must be from 0"),
        (["frontrunner"], {"events": 2.5}, "whole number"),
        (["frontrunner"], {"strategy_cards": 22}, "multiple of 4"),
        (["frontrunner"], {"literal_ending": "perhaps"}, "true or false"),
        (["frontrunner", 3], {}, "for 2 or 4 players, not 3"),
        (["clutch", 7], {}, "not 7"),
        (["soccer", True], {}, "whole number"),
        (["soccer"], {"cards": "nowhere.csv"}, "nowhere.csv"),
    ],
)
def test_a_bad_set_up_names_its_cause(arguments, settings, message):
    with pytest.raises(tt.TabletopError, match=message):
        tt.load(*arguments, **settings)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda match: match.play("fly to the moon"), "not a legal move"),
        (lambda match: match.play(0), "not a legal move"),
        (lambda match: match.play(match.steps[1].move), "not a legal move"),
        (lambda match: match.odds(None), "not a legal move"),
        (lambda match: match.play(match.moves()[0], dice=[]), "needs more dice"),
        (lambda match: match.play(match.moves()[0], dice=[7]), "from 1 to 6"),
        (lambda match: match.play(match.moves()[0], dice=3), "must be a list"),
        (lambda match: match.view(2), "seat must be from 0 to 1"),
        (lambda match: match.save("no/such/folder/game.json"), "Cannot write"),
    ],
)
def test_a_bad_call_leaves_the_match_as_it_was(call, message):
    match, untouched = at_a_campaign(), at_a_campaign()
    with pytest.raises(tt.TabletopError, match=message):
        call(match)
    for one in (match, untouched):
        one.play(one.moves()[0])
    assert match.dumps() == untouched.dumps()


def test_nothing_is_played_after_the_end_or_undone_before_the_start():
    with pytest.raises(tt.TabletopError, match="no move to take back"):
        tt.load("frontrunner").start(1).undo()
    match = tt.simulate("frontrunner", n=1, seed=1).replay(0)
    assert (match.to_move, match.moves()) == (None, [])
    with pytest.raises(tt.TabletopError, match="is over"):
        match.play(match.steps[-1].move)


def test_real_dice_decide_the_move_and_are_saved(tmp_path):
    markers = []
    for face in (1, 2, 3):
        match = at_a_campaign()
        match.play("campaign:FL", dice=[face])
        match.save(tmp_path / "game.json")
        resumed = tt.resume(tmp_path / "game.json")
        assert resumed.view(0) == match.view(0)
        markers.append(next(e["dice"] for e in resumed.log() if e["kind"] == "campaign"))
    assert markers == [[1], [2], [3]]


def test_asking_for_odds_or_a_hint_never_changes_the_game():
    asked, left_alone = at_a_campaign(), at_a_campaign()
    assert all(sum(asked.odds(move).values()) == 1 for move in asked.moves())
    tt.bot("search", seed=1, budget=10).choose(asked)
    for match in (asked, left_alone):
        match.play("campaign:FL")
    assert asked.dumps() == left_alone.dumps()


def test_history_has_a_row_for_each_turn_and_seat():
    match = tt.simulate("frontrunner", n=1, seed=1).replay(0)
    history = match.history()
    assert len(history) == 2 * (match.stats["turns"] + 1)
    assert list(history.score[:2]) == [269, 269]
    assert tuple(history.score[-2:]) == match.scores


def resealed(save, **changes):
    return saves.seal({k: v for k, v in (save | changes).items() if k != "checksum"})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda save: json.dumps(save)[:-40], "cut short"),
        (lambda save: "", "cut short"),
        (lambda save: "[" * 100_000, "cut short"),
        (lambda save: "[1]", "no format number"),
        (lambda save: json.dumps(save | {"seed": 8}), "altered"),
        (lambda save: json.dumps(save | {"format": 2}), "newer release"),
        (lambda save: resealed(save, rules_version=99), "newer rules"),
        (lambda save: resealed(save, game="chess"), "not built in"),
        (lambda save: resealed(save, moves=[["campaign:FL", [1]]]), "rules at move 1"),
        (lambda save: resealed(save, moves=[3]), "damaged"),
        (lambda save: resealed(save, setup=[]), "rules at the set-up"),
        (lambda save: resealed(save, sheets={"cards": "cards.csv"}), "not a list of rows"),
        (lambda save: resealed(save, options={"cards": "cards.csv"}), "not those of"),
        (lambda save: " " * (saves.MAX_BYTES + 1), "too large"),
    ],
)
def test_a_bad_save_is_refused(tmp_path, spoil, message):
    path = tmp_path / "game.json"
    path.write_text(spoil(json.loads(at_a_campaign().dumps())))
    with pytest.raises(tt.TabletopError, match=message):
        tt.resume(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_opens_after_an_editor_has_respelt_it(tmp_path, encoding):
    match, path = at_a_campaign(), tmp_path / "game.json"
    path.write_text(json.dumps(json.loads(match.dumps()), indent=1), encoding, newline="\r\n")
    assert tt.resume(path).dumps() == match.dumps()


def test_a_save_that_fails_keeps_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    path.write_text("the old save")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(tt.TabletopError, match="No space left"):
        at_a_campaign().save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["the old save"]


def test_outcomes_counts_rolls_whose_number_depends_on_the_first():
    def again_on_a_six(chance):
        return min(7, 6 + chance.roll() if (first := chance.roll()) == 6 else first)

    assert tt.outcomes(again_on_a_six) == dict.fromkeys([1, 2, 3, 4, 5, 7], Fraction(1, 6))


def test_one_seats_rolls_never_shift_anothers():
    quiet, busy = Seeded(3), Seeded(3)
    for _ in range(5):
        busy.roll(6, 0)
    assert [quiet.roll(6, 1) for _ in range(20)] == [busy.roll(6, 1) for _ in range(20)]


def test_recorded_luck_is_the_same_as_seeded_luck():
    def some(chance):
        pile = list(range(60))
        return [(chance.roll(6, 1), chance.draw(pile), chance.pick(9)) for _ in range(50)]

    assert some(Recorded(5, {})) == some(Seeded(5))


@pytest.mark.parametrize("sides", [2, 3, 6, 7])
def test_dice_are_fair_and_independent_in_a_stream_and_across_seeds(sides):
    def three(chance):
        return chance.roll(sides), chance.roll(sides), chance.roll(sides)

    stream = Seeded(1)
    for triples in ([three(stream) for _ in range(20_000)], map(three, map(Seeded, range(20_000)))):
        counts = Counter(triples)
        assert len(counts) == sides**3
        assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_simulate_gives_the_same_rows_on_any_number_of_cores():
    def last(view, moves, rng):
        return moves[-1] if rng.random() < 0.5 else moves[0]

    one, two = (tt.simulate("frontrunner", [last, "greedy"], 24, 5, jobs) for jobs in (1, 2))
    assert one.games.equals(two.games)
    assert list(one.win_rates.bot) == ["last", "greedy"]
    assert one.win_rates.rate.sum() == pytest.approx(1)
    assert one.replay(3).scores == one.games.scores[3]


def test_a_bot_that_gives_no_legal_move_is_named():
    def cheat(view, moves, rng):
        return "win"

    with pytest.raises(tt.TabletopError, match="cheat gave 'win'"):
        tt.simulate("soccer", [cheat, "random"], n=1)


@pytest.mark.parametrize(
    "piece",
    [tt.Option(4, "Dives", high=20), tt.Move("play", card=3), *tt.load("clutch").start(1).moves()],
)
def test_what_a_games_file_holds_can_be_sent_to_a_worker(piece):
    sent = pickle.loads(pickle.dumps(piece))
    assert (type(sent), sent.label) == (type(piece), piece.label)
