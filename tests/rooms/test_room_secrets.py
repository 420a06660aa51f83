"""No device is sent what its seat may not know, and secret choices are made at the same time."""

import json
from itertools import islice

import pytest

import tabletop as tt
from tests.rooms.devices import play, play_until
from tests.secret_games import Bids

SHORT = {
    "frontrunner": ("person,guest,guest,medium", "&strategy_cards=20&events=3"),
    "clutch": ("guest,person,easy", ""),
    "beer-race": ("person,guest,guest", "&short=true&draft=true"),
}


def drawn_with_other_secrets(device, seed):
    """The device's page, had all that its seat cannot see been dealt differently."""
    session, steps = device.panel.session, device.room.now.match.steps
    real = steps[-1]
    frames = []
    for state in (real.state, device.room.now.match.sample(session.viewer, seed)):
        steps[-1], session._followed = real._replace(state=state), None
        session.follow()
        frames.append(json.loads(device.page.frame)[1])
    steps[-1], session._followed = real, None
    session.follow()
    return *frames, state.all_cards() != real.state.all_cards()


@pytest.mark.slow
@pytest.mark.parametrize("name", SHORT)
def test_a_page_is_the_same_whatever_the_others_hold(server, name):
    players = server.room(name, *SHORT[name])
    watcher = server.open("watcher", name, f"?room={players[0].room.code}")
    seed, differed = str(players[0].room.now.record.seed), 0
    # By clicks and not by moves, of which a random bot's turn can take any number.
    for click, _ in enumerate(islice(play(server, players), 24)):
        for device in [*players, watcher]:
            real, other, changed = drawn_with_other_secrets(device, click)
            assert real == other
            assert seed not in device.page.frame
            assert not json.loads(device.page.frame)[0]["records"]["writes"]
            differed += changed
    assert differed > 20


def test_no_save_review_or_hint_comes_early_even_if_asked_for_by_name(server):
    for device in server.room("frontrunner", more="&seed=7"):
        assert "Review" not in device.table["tabs"]
        for action in ("Save", "Download the save", "Hint", "Let a bot finish", "Review this game"):
            device.page.act(action)
        device.page.act("tab", "Review")
        assert not device.files
        assert not device.table["panel"]
        assert not device.table["hint"]
        with pytest.raises(tt.TabletopError, match="only at the end"):
            device.page.session.dumps()
    assert device.room.now.record.seed > 10**9
    assert "picks its own seed" in server.devices[0].text


def test_the_second_party_can_pick_its_running_mate_first(server):
    players = server.room("frontrunner")
    play_until(server, players, lambda match: match.state.phase == "running-mate")
    first, second = (players[seat] for seat in players[0].room.now.match.choosing())
    assert first.moves and second.moves
    assert not any("in secret" in line["text"] for line in second.table["scene"]["log"])
    stamp, mate = first.table["scene"]["stamp"], second.table["scene"]["moves"][1]
    second.click(mate["key"])
    server.settle()
    assert mate["card"] in second.table["headline"]
    assert not second.moves
    assert mate["card"] not in first.text
    assert "has chosen" in first.text

    again = server.open(second.room.device, "frontrunner", f"?room={second.room.code}")
    assert mate["card"] in again.table["headline"]
    again.press("Undo")  # nobody has seen it, so nobody is asked
    again.click(again.moves[2])
    mate = second.room.rooms.read(second.room.code)[1].seats[again.panel.session.viewer].sealed[0]
    first.click(first.moves[0], stamp)  # made before it heard of any of that
    server.settle()
    assert first.room.now.match.past_moves()[-1][1].key == mate
    assert len(first.table["scene"]["view"]["running_mates"]) == 2


def test_a_draft_in_reverse_order_is_the_same_game_as_one_in_order(server):
    players = server.room("beer-race", "person,guest,guest", "&draft=true")
    kept, rounds = {seat: [] for seat in range(3)}, 0
    while players[0].room.now.match.state.secret_choosers():
        assert all(device.moves for device in players)
        rounds += 1
        for seat in (2, 1, 0):
            line = players[seat].table["scene"]["stamp"].rpartition(".")[0]
            while players[seat].moves and players[seat].table["scene"]["stamp"].startswith(
                line + "."
            ):
                kept[seat].append(players[seat].moves[-1])
                players[seat].click(players[seat].moves[-1])
            server.settle()
    match = players[0].room.now.match
    alone = match.game.start(match.seed)
    while alone.state.secret_choosers():
        alone.play(kept[alone.to_move].pop(0))
    assert rounds >= 3
    assert not any(kept.values())
    assert alone.dumps() == match.rewound(alone.moves_made).dumps()


def test_a_designers_sealed_bids_come_in_any_order(server):
    players = server.room(Bids, "person,guest,guest")
    for _ in range(4):
        for seat in (1, 2, 0):
            assert not players[seat].table["result"]
            others = [one.table["scene"]["moves"] for one in players if one is not players[seat]]
            players[seat].click(players[seat].moves[-1 if seat == 2 else 0])
            server.settle()
            if seat:
                assert others == [
                    one.table["scene"]["moves"] for one in players if one is not players[seat]
                ]
    bids = [move.data for _, move in players[0].page.match.past_moves()]
    assert bids == [1, 1, 4, 2, 2, 3, 3, 3, 2, 4, 4, 1]
    assert all(one.table["result"] for one in players)


def test_two_people_at_the_hosts_device_hand_it_over(server):
    host, guest = server.room("clutch", "person,person,guest")
    handed = 0
    for _ in play(server, [host, guest], lambda match: match.moves_made > 40):
        assert guest.table["scene"]["view"]["seat"] == 2
        if host.table["hand_over"]:
            assert host.table["scene"]["view"]["seat"] is None
            handed += 1
    assert handed


def test_a_reaction_reaches_its_player_who_can_ask_to_be_asked_always(server):
    players = server.room("beer-race", more="&characters=false")
    for device in players:
        device.page.act(device.found(type="switch")[-1]["action"], True)
    server.settle()
    play_until(
        server,
        players,
        lambda m: m.state.phase == "window" and m.to_move != m.state.active and len(m.moves()) == 1,
    )
    match = players[0].room.now.match
    asked, other = players[match.to_move], players[1 - match.to_move]
    assert asked.table["yours"] and not other.moves
    name = f"{match.state.name(match.to_move)} ({asked.page.session.names[match.to_move]})"
    assert other.table["headline"] == f"Waiting for {name}"
    asked.page.act(asked.found(type="switch")[-1]["action"], False)
    server.settle()
    assert other.room.now.moves()[match.moves_made].how == "pass"
