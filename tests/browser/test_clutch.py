import tabletop as tt
from tests.browser.harness import overflow, play_by_clicking, press, stamp

# Heads for the end, and never shuffles cards in and out of the garage.
ONWARDS = [
    "[data-move^='buy']",
    "[data-move^='upgrade']",
    "[data-move^='play']",
    "[data-move^='discard']",
    ".tt-primary",
]


def opening(players, wanted):
    """The first deal that starts with a decision of seat 0's for which `wanted(match)` holds."""
    game = tt.load("clutch", players)
    starts = (game.start(seed) for seed in range(2000))
    return next(match for match in starts if match.to_move == 0 and wanted(match))


def click(page, key):
    before = stamp(page)
    page.locator(f'.tt-move[data-move="{key}"]').click()
    page.wait_for_selector(f".tt-game:not([data-stamp='{before}'])")


def play_to_the_end(page, goal):
    while play_by_clicking(page, 1, prefer=ONWARDS):
        page.wait_for_selector(".tt-move, .tt-result")
        assert not page.locator(".tt-actions .tt-move").count()  # the board draws every move
    flags = [dash.locator(".cl-won").count() for dash in page.locator(".cl-dash").all()]
    assert max(flags) == goal and flags.count(goal) == 1
    assert (
        f"Player {flags.index(goal) + 1}"
        in page.locator(".cl-lane:has-text('Winner')").inner_text()
    )
    page.locator(".tt-live").scroll_into_view_if_needed()
    page.wait_for_selector(".tt-live .tt-plot :text-is('Race')")


def test_a_car_is_paid_for_by_hand_and_a_whole_game_is_played_under_voila(voila, visit):
    match = opening(3, lambda match: "pick-cash:2" in [move.key for move in match.moves()])
    page = visit().open(voila, "clutch", f"?seed={match.seed}&players=3&races=2")
    page.wait_for_selector(".cl-of-3")
    match.play("pick-cash:2")
    click(page, "pick-cash:2")
    while match.view(0)["phase"] == "pay":
        assert f"pay ${match.view(0)['owed']:,}" in page.locator(".tt-headline").inner_text()
        click(page, match.moves()[0].key)
        match.play(match.moves()[0])
    car, mine = match.view(0)["drivers"][0]["car"], page.locator(".cl-dash").first
    assert car["name"] in mine.inner_text()
    assert mine.locator(".cl-reading").all_text_contents() == [str(car["hp"]), str(car["r"])]
    play_to_the_end(page, 2)


def test_a_whole_game_under_jupyterlab(lab, visit):
    page = visit().open_in_lab(lab, "clutch")
    press(page, "First to 3 races")
    page.wait_for_selector(".tt-welcome:has-text('win 3 races')")
    play_to_the_end(page, 3)


def test_six_fit_a_phone_and_a_race_shows_its_chances_and_can_be_skipped(voila, visit):
    def close_race(match):
        uncertain = any(0 < chance < 1 for chance in match.forecast().values())
        return uncertain and any(card["kind"] == "sabotage" for card in match.view(0)["hand"])

    match = opening(6, close_race)
    page = visit(width=390, dark=True).open(voila, "clutch", f"?seed={match.seed}&players=6")
    page.wait_for_selector(".cl-of-6")
    shown = page.locator(".cl-chances").inner_text()
    assert all(f"({chance})" in shown for chance in match.forecast().values() if chance)
    assert page.locator(".cl-stat:has-text('Blow-up: 0%')").count() == 2
    assert overflow(page) == 0

    while page.wait_for_selector(".tt-move") and page.locator("[data-move=roll]").count():
        click(page, "roll")
    assert page.locator(".cl-stat .tt-die").count() >= 2
    press(page, "Pass for the rest of this race")
    page.wait_for_selector(".tt-log li:text-matches('wins the race|is void')", state="attached")

    press(page, "Odds explorer")
    page.wait_for_selector(".tt-panel :text-is('5/12')")
    page.get_by_label("Cold Air Intake").first.check()
    page.wait_for_selector(".tt-panel :text('47 HP against 47 HP')")
    assert overflow(page) == 0
