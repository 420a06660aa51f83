"""Sessions, with nothing drawn."""

import copy
import json
import pickle

import pytest

import tabletop as tt
from tabletop.engine import saves
from tabletop.playtest.conformance.snapshots import snapshot
from tabletop.sessions.views import SeatView


def session_of(name="frontrunner", seats=("person", "person"), seed=7):
    return tt.Session(tt.load(name, len(seats)).start(seed), list(seats))


def submit_first(session):
    session.submit(session.match.to_move, session.match.moves()[0], session.revision)


def test_the_wrong_seat_an_old_revision_and_an_illegal_move_change_nothing():
    session = session_of()
    old = session.revision
    submit_first(session)
    heard, match, now = [], session.match, session.revision
    session.subscribe(heard.append)
    seat, move, before = match.to_move, match.moves()[0], match.dumps()
    for wrong, cause in [
        ((1 - seat, move, now), "move, not"),
        ((seat, move, old), "revision"),
        ((seat, move, now + 1), "revision"),
        ((9, move, now), "seat must be"),
        ((seat, "fly", now), "not a legal move"),
    ]:
        with pytest.raises(tt.TabletopError, match=cause):
            session.submit(*wrong)
    assert (match.dumps(), session.revision, heard) == (before, now, [])


def test_a_revision_is_not_used_again_after_an_undo():
    session = session_of()
    seat, move, first = session.match.to_move, session.match.moves()[0], session.revision
    session.submit(seat, move, first)
    session.undo()
    assert session.match.moves_made == 0
    with pytest.raises(tt.TabletopError, match="revision"):
        session.submit(seat, move, first)


def test_subscribers_hear_of_every_change_however_it_is_made_until_they_stop():
    session, heard = session_of(), []
    stop = session.subscribe(lambda changed: heard.append(changed.revision))
    submit_first(session)
    session.match.play(session.match.moves()[0])
    session.match.undo()
    session.undo()
    stop()
    stop()
    submit_first(session)
    assert heard == [1, 2, 3, 4]


def test_a_subscriber_that_fails_stops_neither_the_move_nor_the_others(capsys):
    session, heard = session_of(), []
    session.subscribe(lambda _: 1 / 0)
    session.subscribe(heard.append)
    submit_first(session)
    assert (heard, session.match.moves_made) == ([session], 1)
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_copies_of_a_match_do_not_speak_for_it():
    session, heard = session_of(), []
    session.subscribe(lambda changed: heard.append(changed))
    match = session.match
    for other in (match.rewound(0), copy.deepcopy(match), pickle.loads(pickle.dumps(match))):
        other.play(other.moves()[0])
    assert (heard, match.moves_made) == ([], 0)


def test_undo_takes_back_a_persons_choice_with_the_bots_replies():
    session = session_of("soccer", ["person", "medium"])
    session.play_bots()
    before = session.match.dumps()
    submit_first(session)
    session.play_bots()
    assert session.match.moves_made > len(json.loads(before)["moves"]) + 1
    session.undo()
    assert session.match.dumps() == before


def test_a_bot_that_two_tables_wait_for_thinks_once():
    asked = []

    def noting(view, moves, rng):
        asked.append(view["turns"])
        return moves[0]

    session = session_of("soccer", [noting, noting])
    first, second = session.think(), session.think()
    next(first)
    first.close()
    list(second)
    session.play_bot()
    assert (len(asked), session.match.moves_made) == (1, 1)


def test_on_a_shared_device_no_hand_shows_until_its_owner_has_it():
    session = session_of()
    first = session.match.to_move
    assert (session.viewer, session.needs_hand_over()) == (None, True)
    session.take_over()
    while session.match.to_move == first:
        assert session.viewer == first
        submit_first(session)
    assert session.viewer is None


def test_a_bots_finish_is_one_change_which_a_move_calls_off_and_undo_takes_back():
    session = session_of("soccer")
    finishing = session.let_a_bot_finish()
    next(finishing)
    submit_first(session)
    list(finishing)
    assert session.match.moves_made == 1
    list(session.let_a_bot_finish())
    assert (session.match.over, session.revision) == (True, 2)
    session = tt.Session.loads(session.dumps())
    session.undo()
    assert (session.match.moves_made, session.stand_in_from) == (1, None)


def test_the_stored_form_holds_the_seats_and_is_a_save_like_any_other(tmp_path):
    session = session_of(seats=["hard", "person", lambda view, moves, rng: moves[0], "search:9"])
    submit_first(session)
    session.save(tmp_path / "game.json")
    again = tt.Session.resume(tmp_path / "game.json")
    assert again.seats == ["hard", "person", "medium", "search:9"]
    assert again.match.dumps() == tt.resume(tmp_path / "game.json").dumps() == session.match.dumps()


def test_a_save_with_no_seats_shows_no_hand():
    session = tt.Session.loads(tt.load("frontrunner").start(7).dumps())
    assert (session.seats, session.viewer) == (["person", "person"], None)


@pytest.mark.parametrize("seats", ["person", ["person"], ["person", "os.system"], [1, None], {}])
def test_seats_that_make_no_sense_are_refused(seats):
    match = tt.load("soccer").start(7)
    with pytest.raises(tt.TabletopError):
        tt.Session(match, seats)
    with pytest.raises(tt.TabletopError):
        tt.Session.loads(saves.seal(match.record() | {"seats": seats}))


@pytest.mark.parametrize("name", [name for name in tt.games() if tt.load(name).secrets])
def test_a_seats_view_is_the_same_whatever_the_other_hands_hold(name):
    whole = tt.simulate(name, n=1, seed=3).replay(0)
    changed = 0
    for at in range(0, whole.moves_made, 9):
        match, twin = whole.rewound(at), whole.rewound(at)
        seat = 1 - match.to_move
        twin.steps[-1] = twin.steps[-1]._replace(state=match.sample(seat, 5))
        changed += snapshot(twin.state) != snapshot(match.state)
        seen = SeatView(match, seat)
        assert snapshot(seen.state) == snapshot(SeatView(twin, seat).state)
        assert seen.moves() == []
        with pytest.raises(tt.TabletopError, match="secrets"):
            seen.view(1 - seat)
    assert changed
