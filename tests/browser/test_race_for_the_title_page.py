import tabletop as tt
from tests.browser.harness import overflow, play_by_clicking, press

NAME = "race-for-the-title"
EAGER = [".rt-card", ".rt-play"]  # use and buy cards, and never skip a match


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_a_short_season_under_voila(voila, visit):
    page = visit(motion=True).open(voila, NAME, "?seed=7&target=12")
    page.wait_for_selector(".tt-welcome:has-text('first to 12')")
    page.locator(".tt-move", has_text="Rovers").click()
    page.wait_for_selector(".rt-play")
    assert page.locator(".rt-market .rt-card").count() == 15
    page.wait_for_selector(".tt-live .tt-plot :text('The title: 12')")

    page.locator(".rt-market .rt-card").first.click()
    page.wait_for_selector(".rt-early:has-text('Buying comes after the match')")
    page.get_by_role("button", name="Scrap").click()
    page.locator(".rt-near .tt-move").first.press("Enter")
    page.wait_for_selector(".tt-ticker:has-text('Rovers scraps')")
    assert page.locator(".rt-near .rt-card").count() == 4

    # Every move is drawn on the board, so none falls back to a plain button.
    while play_by_clicking(page, 1, prefer=EAGER):
        page.wait_for_selector(".tt-move, .tt-result")
        assert not page.locator(".tt-actions .tt-move").count()
    champion = max(map(int, texts(page, ".rt-points")))
    assert champion >= 12
    assert f" {champion}" in page.locator(".tt-result").inner_text()
    assert "Incident" in page.locator(".tt-log").text_content()


def test_a_short_season_under_jupyterlab(lab, visit):
    page = visit().open_in_lab(lab, NAME)
    press(page, "Short season")
    page.wait_for_selector(".tt-welcome:has-text('first to 20')")
    assert play_by_clicking(page, prefer=[".rt-play", "[data-last]"]) >= 8
    assert max(map(int, texts(page, ".rt-points"))) >= 20

    press(page, "Review this game")
    page.get_by_label("Move", exact=True).press("ArrowRight")  # also a key of JupyterLab's
    page.wait_for_selector(".rv-review[data-step='1'] .rv-moment")
    page.locator(".rv-side .tt-plot").scroll_into_view_if_needed()
    page.wait_for_selector(".rv-side .tt-plot svg")


def test_four_clubs_fit_a_phone_with_the_odds_against_each_rival(voila, visit):
    match = tt.load(NAME, 4, choose_clubs=False).start(7)
    seats = ",".join("person" if seat == match.to_move else "easy" for seat in range(4))
    query = f"?seed=7&players=4&choose_clubs=no&seats={seats}"
    page = visit(width=390, dark=True).open(voila, NAME, query)
    page.wait_for_selector(".rt-busy .rt-play")
    chances = [p for move in match.moves() for p in match.odds(move).values()]
    odds = [str(p) if 0 < p < 1 else f"{100 * p}%" for p in chances]
    assert texts(page, ".rt-chances b") == odds
    assert len(odds) == 9
    assert overflow(page) == 0


def test_an_incident_that_applies_is_named_with_three_clubs(voila, visit, tmp_path):
    (season,) = tt.matches(tt.load(NAME, 3, target=20), n=1, seed=1)
    positions = map(season.rewound, range(season.moves_made))
    match = next(one for one in positions if any(e["kind"] == "effect" for e in one.log()))
    effect = next(entry for entry in match.log() if entry["kind"] == "effect")
    tt.Session(match, ["person"] * 3).save(tmp_path / "season.json")
    page = visit(width=390).open(voila, NAME)
    page.locator(".tt-tools input[type=file]").set_input_files(tmp_path / "season.json")
    club, card = match.view()["names"][effect["seat"]], effect["card"]
    named = page.locator(".rt-incident", has_text=f"Incident for {club}")
    assert named.inner_text() == f"Incident for {club}: {card['name']}. {card['text']}"
