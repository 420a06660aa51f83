"""People's saves beside the bots' games, a report's trained players, and a designer's lab."""

import io
import json
import time
import zipfile

import pytest

import tabletop as tt
from tabletop.cards.reading.files import Upload
from tabletop.playtest.report.people import people
from tabletop.playtest.report.real_games import read_saves
from tabletop.playtest.simulation.results import line_up
from tabletop.playtest.simulation.tracing import Tracer
from tests.own_games import hold_at
from tests.playtest.toys import Circus, card, circus
from tests.solved_games import Pig
from widgets.lab import Lab
from widgets.lab.export import report_html


def played(game, seed, player="greedy", seats=("person", "person"), moves=10**6):
    session, bot = tt.Session(game.start(seed), list(seats)), tt.bot(player, seed)
    while not session.match.over and session.match.moves_made < moves:
        session.match.play(bot.choose(session.match))
    return session


def uploads(sessions):
    return [Upload(f"{at}.json", one.dumps().encode()) for at, one in enumerate(sessions)]


def beside(game, sessions, bots=None):
    tracer = Tracer(game, line_up(game, bots), 1)
    section = people(read_saves(game, uploads(sessions)), tracer, tracer(range(150)))
    return {one.subject: one for one in section.findings}


def shy(view, moves, rng):
    return next(move for move in moves if str(move.card) != "Cannon")


def test_what_cannot_be_counted_is_named_and_left_out(tmp_path):
    game = tt.load(Circus)
    good, finished = played(game, 1).dumps(), played(game, 2, moves=1)
    list(finished.let_a_bot_finish())
    files = {
        "good.json": good,
        "twin.json": good,
        "cut.json": good[:99],
        "forged.json": good.replace('"seed":1', '"seed":2'),
        "soccer.json": tt.load("soccer").start(1).dumps(),
        "half.json": played(game, 3, moves=2).dumps(),
        "stand-in.json": finished.dumps(),
        "bots.json": played(game, 4, seats=["easy", "search:9"]).dumps(),
        "torn.zip": "PK",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as packed:
        packed.writestr("<b>.json", played(game, 5).match.dumps())
    found = tt.report(game, n=20, seed=1, jobs=1, saves=tmp_path)
    left = {line.split()[2][:-1] for line in found.skipped if line.startswith("Left out")}
    assert left == set(files) - {"good.json"}
    assert found.tables["people"][0]["games"] == 2
    json.dumps(found.json(), allow_nan=False)
    html = report_html(found)
    assert "People beside the bots" in html
    assert "<b>.json" not in html
    with pytest.raises(tt.TabletopError, match="no folder"):
        tt.report(game, saves=tmp_path / "typo")


def test_a_card_that_people_ignore_is_found_but_not_from_one_game():
    game = circus(card("Cannon", 9, 1, kind="prop"))
    sessions = [played(game, seed, shy) for seed in range(12)]
    found = beside(game, sessions)
    assert (found["Cannon"].headline, found["Cannon"].level) == ("People use Cannon less.", "note")
    assert "never used Cannon (12 games)" in found["people's cards"].detail
    assert found["Cannon"].replay().dumps() == sessions[0].match.dumps()
    one = beside(game, sessions[:1])["people's seats"].size
    assert one.high - one.low > 0.7


def test_people_who_play_as_the_bots_do_are_seldom_said_to_differ():
    game, alarms = tt.load(Circus), 0
    for group in range(20):
        found = beside(game, [played(game, 6 * group + seed) for seed in range(1 + group % 6)])
        alarms += any(one.level != "fine" for one in found.values())
    assert alarms <= 3


def test_timid_people_have_longer_games_and_hold_more_often():
    game, timid = tt.load(Pig, goal=50), tt.bot(hold_at, k=2)
    found = beside(game, [played(game, seed, timid) for seed in range(10)], [hold_at] * 2)
    assert found["people's turns"].headline == "People's games are longer."
    assert found["move hold"].headline == "People choose “hold” more often."


@pytest.mark.slow
def test_a_report_trains_its_players_and_says_how_good_they_are():
    found = tt.report(tt.load(Pig, goal=30), n=100, seed=1, jobs=1)
    (players,) = [one for one in found.findings if one.kind == "players"]
    assert players.size.low > 0.7
    assert "against greedy" in players.detail
    assert next(one for one in found.findings if one.kind == "length").bots.startswith("trained")
    given = tt.report(tt.load(Pig, goal=30), [hold_at] * 2, n=10, seed=1, jobs=1)
    assert given.player is None


def test_a_bots_own_number_can_be_swept():
    swept = tt.sweep(Pig, "hold_at.k", [2, 20], [hold_at, hold_at], n=100, seed=1, jobs=1)
    wins = [row["mean"] for row in swept.rows if row["measure"] == "bot_1"]
    assert wins[0] < 0.15 < 0.35 < wins[1]


def finish(lab):
    while lab._space.bench.background.busy:
        time.sleep(0.05)
        lab.act("tick")
    assert not lab.error


def test_the_lab_has_a_games_bots_their_numbers_its_saves_and_its_cards(tmp_path, monkeypatch):
    from tabletop.apps.cli import main

    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    main(["new", str(tmp_path / "fair")])
    lab = Lab(tt.load(tt.game_in(tmp_path / "fair.py"), rounds=2))
    lab.act("Bot", "Your own: careful")
    lab.act("Against", "Random: any legal move")
    lab._space.report.n = 20
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as folder:
        folder.writestr("a.json", played(lab.game, 1, "random").dumps())
    lab.act("saves", ["a.zip", "b.json"], packed.getvalue(), b"{")
    finish(lab)
    assert "People beside the bots" in lab.frame
    assert "Left out b.json" in lab.frame
    assert "careful against random" in lab.frame
    lab.tab = "Sweep"
    lab.act("pick number", "careful.most")
    lab._space.panels["Sweep"].n = 10
    lab.act("Run the sweep")
    finish(lab)
    assert "careful as most varies" in lab.frame
    lab.tab = "Edit"
    assert "Dragon Dance" in lab.frame
    lab.tab = "Print"
    assert "34 cards on 4 pages" in lab.frame
