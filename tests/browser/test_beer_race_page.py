import re

from playwright.sync_api import expect

import tabletop as tt
from tests.browser.harness import overflow, play_by_clicking, press
from tests.games.beer_race_table import PLAIN
from tests.games.test_beer_race_board import ALCOHOL

# Anything but stopping for the day.
ONWARDS = [".tt-card", ":is(.br-swap *, .br-pastimes *, .br-routes *)"]


def finish(page, clicks):
    play_by_clicking(page, clicks, prefer=ONWARDS)
    return clicks + play_by_clicking(page, prefer=[".br-rest", ".tt-card"])


def test_a_whole_game_under_voila(voila, visit):
    page = visit().open(voila, "beer-race", "?seed=7&draft=true&short=true")
    page.wait_for_selector(".tt-live .tt-plot svg")
    assert page.locator(".br-country .br-place").count() == 34
    assert page.locator(".br-inset .br-place").count() == 7
    events = tt.load("beer-race", short=True).start(7).view(0)["events"]
    assert page.locator(".br-day p b").all_inner_texts() == [f"{e['name']}. " for e in events]
    assert "stand-in" in page.locator(".tt-stand-ins").inner_text()

    page.locator(".br-hand").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 0
    assert page.locator(".tt-headline").bounding_box()["y"] >= 0

    finish(page, 25)
    scores = [int(text.split()[0]) for text in page.locator(".br-score").all_inner_texts()]
    assert f"{scores[0]} for Blue" in page.locator(".tt-result").inner_text()
    assert f"by {max(scores)} to {min(scores)}" in page.locator(".tt-live").inner_text()
    press(page, "Score by source")
    page.wait_for_selector(".tt-live .bars")


def test_a_whole_game_under_jupyterlab(lab, visit):
    page = visit().open_in_lab(lab, "beer-race")
    press(page, "Short and simple")
    page.wait_for_selector(".br-start-phase")
    assert finish(page, 8) > 8
    page.locator(".tt-live").scroll_into_view_if_needed()
    page.wait_for_selector(".tt-live .tt-plot svg")
    assert page.locator(".tt-result").count() == 1


def test_a_phone_travels_by_the_map_and_is_warned_on_the_last_day(voila, visit, tmp_path):
    match = tt.load("beer-race", **PLAIN).start(7)
    while match.view(0)["day"] < 3 or match.to_move != 0:
        match.play("rest")
    for place in ["Uccle", "Grand-Place"] * 8:
        match.play(f"bike:{place}")
        if match.to_move == 1:
            match.play("rest")
    tt.Session(match).save(tmp_path / "late.json")
    page = visit(width=390, dark=True).open(voila, "beer-race")
    page.locator(".tt-tools input[type=file]").set_input_files(tmp_path / "late.json")

    page.wait_for_selector(".tt-move[data-place=Ghent]")
    hidden = "el => el.scrollWidth - el.clientWidth"
    assert page.locator(".br-pan").evaluate(hidden) == 0
    named = page.locator(".br-country .br-names text:visible")
    assert "Ghent" in named.all_text_contents()
    page.get_by_label("Enlarge the map").check()
    assert named.count() == 34

    page.locator(".tt-move[data-place=Ghent]").press("Enter")
    assert "4 TU\n1/6 late" in page.locator(".br-pop .br-risky").inner_text()
    assert overflow(page) == 0
    page.keyboard.press("Enter")
    page.wait_for_selector(".br-warning")
    assert "Ending elsewhere costs 15 VP" in page.locator(".br-warning").inner_text()
    assert re.search("quickest way: .* to Grand-Place", page.locator(".br-warning").inner_text())


def test_an_offer_to_a_driver_says_what_it_buys(voila, visit, tmp_path):
    (race,) = tt.matches(tt.load("beer-race", theme="chocolate"), n=1, seed=1)
    positions = map(race.rewound, range(race.moves_made))
    match = next(
        one
        for one in positions
        if one.to_move == 0 and any(m.kind == "hitchhike" and m.data.amount for m in one.moves())
    )
    tt.Session(match).save(tmp_path / "race.json")
    page = visit(width=390).open(voila, "beer-race")
    page.locator(".tt-tools input[type=file]").set_input_files(tmp_path / "race.json")
    assert "Offer a driver chocolates, for a surer lift" in page.inner_text(".br-offers")


def test_the_chocolate_page_never_mentions_alcohol(voila, visit):
    page = visit().open(voila, "beer-race", "?seed=7&theme=chocolate&short=true")

    def mentions():
        kinds = "[aria-label], [aria-description], [title], title, option"
        labels = f"[...document.querySelectorAll('{kinds}')]"
        labels += ".map(el => [el.ariaLabel, el.ariaDescription, el.title, el.textContent]).join()"
        return ALCOHOL.findall(page.inner_text("body") + page.title() + page.evaluate(labels))

    play_by_clicking(page, 6, prefer=ONWARDS)
    press(page, "New game")
    page.wait_for_selector(".tt-setup")
    assert not mentions()
    press(page, "Cancel")
    press(page, "Let a bot finish")
    page.wait_for_selector(".tt-result")
    press(page, "Sugar")
    for tab in ("Rules", "Odds explorer"):
        press(page, tab)
        page.wait_for_selector(f".tt-tab[aria-expanded=true]:text('{tab}')")
        assert not mentions()
    assert page.title() == "The Belgian Chocolate Race"


def test_the_keyboard_can_go_through_a_places_details_and_close_them(voila, visit):
    page = visit().open(voila, "beer-race", "?seed=7")
    page.locator(".br-country .br-place").first.click()
    page.locator(".br-close").focus()
    page.keyboard.press("Shift+Tab")
    expect(page.locator(".br-close")).not_to_be_focused()
    page.locator(".br-close").press("Enter")
    expect(page.locator(".br-pop")).to_have_count(0)
