import json

import tabletop as tt
from tests.browser.harness import overflow, play_by_clicking, press
from widgets.review import save_replay

SHORT = "?seed=7&strategy_cards=8&events=1"
MARKUP = "</script><img src=x onerror=alert(1)> $title"


def at_move(page, step):
    page.wait_for_selector(f".rv-review[data-step='{step}']")


def test_a_hint_and_a_game_against_the_hard_bot(voila, visit):
    page = visit().open(voila, "frontrunner", f"{SHORT}&seats=person,hard")
    page.wait_for_selector(".tt-move")
    press(page, "Hint")
    page.wait_for_selector(".tt-hint li")
    chances = [
        float(text.strip(" <>%")) for text in page.locator(".tt-hint li b").all_inner_texts()
    ]
    assert len(chances) == 3
    assert chances[1] >= chances[2]
    assert chances[0] >= chances[1] - 1 or "too close" in page.locator(".tt-hint").inner_text()
    best = page.locator(".tt-hinted").get_attribute("data-move").split(":")[1]
    assert best in page.locator(".tt-hint li").first.inner_text()
    assert play_by_clicking(page) >= 9


def test_review_export_and_play_on(voila, visit, tmp_path):
    page = visit().open(voila, "frontrunner", SHORT)
    play_by_clicking(page)
    press(page, "Review this game")
    page.wait_for_selector(".rv-review[aria-busy=false] .rv-entry")
    page.wait_for_selector(".rv-side .tt-plot svg")
    assert page.locator(".rv-total").count() == 2
    page.get_by_label("Move", exact=True).press("End")
    page.wait_for_selector(".rv-review button:text('Play on from here'):disabled")
    ending = page.locator(".tt-play .fr-party > b").all_inner_texts()
    assert page.locator(".rv-review .fr-party > b").all_inner_texts() == ending

    with page.expect_download() as download:
        press(page, "Export the replay")
    download.value.save_as(tmp_path / "replay.html")
    offline = visit(width=390, dark=True)
    offline.context.set_offline(True)
    offline.page.goto((tmp_path / "replay.html").as_uri())
    press(offline.page, "Next move")
    at_move(offline.page, 1)
    offline.page.get_by_label("Move", exact=True).press("End")
    offline.page.wait_for_selector("[aria-label='Next move'][aria-disabled=true]")
    assert offline.page.locator(".fr-party > b").all_inner_texts() == ending
    offline.page.locator(".rv-side .tt-plot").scroll_into_view_if_needed()
    offline.page.wait_for_selector(".rv-side .tt-plot svg")
    assert overflow(offline.page) == 0

    page.get_by_label("Move", exact=True).press("Home")
    at_move(page, 0)
    press(page, "Play on from here")
    page.wait_for_selector(".tt-move")
    assert page.locator(".tt-result, .rv-review").count() == 0
    assert play_by_clicking(page) >= 9


def test_the_review_of_a_loaded_save_sends_no_hidden_card(voila, visit, tmp_path):
    match, greedy = tt.load("frontrunner").start(11), tt.bot("greedy", 1)
    while len(match.steps) < 8 or match.to_move != 0:
        match.play(greedy.choose(match))
    tt.Session(match).save(tmp_path / "save.json")
    theirs = match.view(1)
    secrets = [card["name"] for card in theirs["hand"]] + theirs["discarded"]

    tab = visit()
    page = tab.open(voila, "frontrunner", "?seed=7")
    page.locator(".tt-tools input[type=file]").set_input_files(tmp_path / "save.json")
    mine = match.view(0)["hand"][-1]["name"]
    page.locator(".tt-hand").get_by_text(mine).wait_for()
    page.wait_for_selector(".tt-log li:has-text('discards')", state="attached")
    tab.received.clear()
    press(page, "Review")
    page.wait_for_selector(".rv-review[aria-busy=false]")
    for step in range(1, len(match.steps)):
        press(page, "Next move")
        at_move(page, step)
    sent = "".join(tab.received)
    assert mine in sent
    assert not [name for name in secrets if name in sent]
    assert page.get_by_role("button", name="Export the replay").count() == 0


def test_a_users_text_stays_text_in_a_replay(visit, tmp_path):
    game = tt.load("frontrunner", strategy_cards=4, events=0)
    cards = json.loads(json.dumps(game.sheets["cards"]))
    for number, row in enumerate(cards):
        row["name"] = f"{MARKUP} {number}"
    results = tt.simulate(game.variant(cards=cards), n=1, seed=1, jobs=1)
    save_replay(results.replay(0), tmp_path / "replay.html")

    page = visit().page
    page.goto((tmp_path / "replay.html").as_uri())
    press(page, "Next move")
    at_move(page, 1)
    assert MARKUP in page.locator(".rv-moment").inner_text()
    assert page.locator("img").count() == 0


def test_write_a_bot_runs_its_tournament(voila, visit):
    page = visit(height=6000).open(voila, "write-a-bot")
    page.wait_for_selector(".tt-plot .bars")
    assert "'marker'" in page.locator(".jp-RenderedText", has_text="'votes'").inner_text()
    league = page.locator(".tt-chart", has_text="The league table")
    assert league.locator(".ytick").all_text_contents()[:2] == ["blindfold", "rule_of_thumb"]
