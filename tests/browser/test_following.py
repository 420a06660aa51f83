"""A rival's turn can be followed: on a phone, on a laptop, and by ear."""

import tabletop as tt
from tests.browser.harness import play_by_clicking, press, stamp
from tests.browser.test_in_sight import in_sight

TOO_SMALL = """[...document.querySelectorAll('.tt-game :is(button, summary, .tt-move)')]
    .filter((el) => el.offsetWidth && Math.min(el.offsetWidth, el.offsetHeight) < 44)
    .map((el) => el.textContent)"""
LISTEN = """() => {
    globalThis.heard = [];
    const note = (changes) => heard.push(...changes.flatMap((one) => [...one.addedNodes]));
    const said = document.querySelector('[role=log]');
    new MutationObserver(note).observe(said, { childList: true }); }"""
COUNT_FLIGHTS = """{
    globalThis.flights = 0;
    const usual = Element.prototype.animate;
    Element.prototype.animate = function (...given) { flights++; return usual.apply(this, given); };
}"""
CUT_OFF = """[...document.querySelectorAll('.tt-top .tt-button, .tt-headline > span')]
  .filter((el) => {
    const [own, room] = [el, el.closest('.tt-headline') ?? el.closest('.tt-game')]
        .map((one) => one.getBoundingClientRect());
    return el.offsetWidth && (own.right > room.right + 1 || own.bottom > room.bottom + 1); })
    .map((el) => el.textContent)"""


def tap(page, selector):
    """Twice in one place: the first shows the move, and the second makes it."""
    before, move = stamp(page), page.locator(f".tt-move{selector}").last
    move.tap()
    box = move.bounding_box()
    in_sight(page, ".tt-preview")
    assert stamp(page) == before
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_selector(f".tt-game:not([data-stamp='{before}']) .tt-move")


def test_a_phone_shows_the_rivals_whole_turn_and_replays_it(voila, visit):
    tab = visit(width=390, height=760, touch=True)
    tab.page.add_init_script(COUNT_FLIGHTS)
    page = tab.open(voila, "race-for-the-title", "?seed=993210625&target=20")
    account = page.locator(".tt-account")
    while not account.locator("li", has_text="buys").count():
        page.wait_for_selector(".tt-move")
        ending = page.locator(".tt-dock .tt-move:is([data-move=end], [data-move=no-match])")
        if ending.count():
            before = stamp(page)
            ending.first.dispatch_event("click")
            page.wait_for_selector(f".tt-game:not([data-stamp='{before}']) .tt-move")
        else:
            tap(page, "")
    told = account.locator("li").all_inner_texts()
    assert len(in_sight(page, ".tt-account .tt-die")) >= 2
    assert len(told) > 2 and account.locator("ol").evaluate("el => el.scrollTop") == 0
    assert len(in_sight(page, ".tt-dock .tt-card")) >= 4
    assert page.evaluate(TOO_SMALL) == []
    assert page.locator(".tt-top").bounding_box()["height"] < 60
    assert page.locator(".tt-scene :text('stand-in'):visible").count() == 1
    press(page, "Hint")
    in_sight(page, ".tt-hint")

    assert page.evaluate("flights") == 0
    page.emulate_media(reduced_motion="no-preference")
    press(page, "Replay")
    page.get_by_text("Replaying…").wait_for()
    page.wait_for_function("flights > 0")
    press(page, "Stop")
    page.wait_for_selector(".tt-move")
    assert account.locator("li").all_inner_texts() == told


def test_a_whole_game_is_played_as_text_and_each_line_is_said_once(voila, visit, tmp_path):
    page = visit(touch=True).open(voila, "soccer", "?seed=7&field_players=4")
    press(page, "As text")
    moves = page.locator(".tt-panel .tt-row button")
    moves.first.wait_for()
    page.evaluate(LISTEN)
    assert page.locator(".tt-game :is([aria-live], [role=status], [role=log])").count() == 1
    previewed = False
    while page.wait_for_selector(".tt-move, .tt-result") and moves.count():
        if not previewed and page.locator(".tt-move:has-text('Pass forward')").count():
            previewed = True
            tap(page, ":has-text('Pass forward')")
        else:
            before = stamp(page)
            moves.first.press("Enter")
            page.wait_for_selector(f".tt-game:not([data-stamp='{before}'])")
    with page.expect_download() as download:
        press(page, "Save")
    match = tt.resume(download.value.path())
    *said, ending = page.evaluate("heard.map((node) => node.textContent)")
    told = [line for line in said if not line.startswith("Your turn")]
    assert told == [entry["text"] for entry in match.log(0, 1)][-len(told) :]
    assert len(told) >= len(match.log(0, 2)) and ending.startswith("Game over")
    assert previewed


def test_four_player_clutch_fits_a_laptop_and_the_tools_fit_jupyterlab(voila, lab, visit):
    page = visit(width=1280, height=800).open(voila, "clutch", "?seed=7&players=4")
    for seed in range(7):
        play_by_clicking(page, 1, seed=seed)
        page.wait_for_selector(".tt-move")
        foot = "document.querySelector('.tt-dock').getBoundingClientRect().bottom + scrollY"
        assert page.evaluate(foot) <= 800
    page = visit(width=1300).open_in_lab(lab, "soccer")
    page.wait_for_selector(".tt-move")
    assert page.locator("#filebrowser").is_visible()
    assert page.evaluate(CUT_OFF) == []
