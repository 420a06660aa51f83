"""A designer's file under `tabletop serve`, and printed cards."""

import gzip
import io
import os
import re
import sys
from pathlib import Path

import pytest
from pdfminer.high_level import extract_pages
from pdfminer.layout import LTContainer, LTRect
from playwright.sync_api import expect

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.apps.publish.tools import check_tools
from tests.browser import harness
from tests.browser.harness import PATIENCE, overflow, play_by_clicking, press

MM = 72 / 25.4  # points


@pytest.fixture(scope="module")
def served(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    main(["new", str(folder / "fair")])
    with harness.tabletop("serve", "fair.py", cwd=folder) as server:
        server.file, server.source = folder / "fair.py", (folder / "fair.py").read_text()
        yield server


def become(server, game):
    server.file.write_text(f"from tests import own_games\n\nTheGame = own_games.{game}\n")


def test_a_file_is_played_to_the_end_and_an_edit_shows_on_reload(served, visit):
    served.file.write_text(served.source)
    page = visit(width=390, height=844).open(served, "index")
    page.get_by_role("link", name="Play Fair").click()
    page.locator(".tt-card.tt-move").first.wait_for()
    assert page.locator(".tt-plain-back").count() == 3
    assert play_by_clicking(page, clicks=2) == 2
    page.locator(".tt-card.tt-move").first.wait_for()
    assert play_by_clicking(page) == 3
    assert overflow(page) == 0
    served.file.write_text(served.source.replace("def moves(self):", "def moves(self)"))
    page.reload()
    page.get_by_text(re.compile(r"fair.py, line \d+: SyntaxError")).wait_for()
    served.file.write_text(served.source.replace('"Fair"', '"Frost Fair"'))
    page.reload()
    page.get_by_role("heading", name="Frost Fair").wait_for()
    page.locator(".tt-move").first.wait_for()


def test_its_lab_takes_saves_and_prints_its_cards(served, visit, tmp_path):
    served.file.write_text(served.source)
    page = visit(height=1000).open(served, "playtest")
    (tmp_path / "bad.json").write_text("{")
    page.locator("input[multiple]").set_input_files([tmp_path / "bad.json"])
    page.get_by_text("Left out bad.json").wait_for()
    press(page, "Print")
    with page.expect_download() as download:
        press(page, "Download the cards to print")
    assert Path(download.value.path()).read_text().count('data-card="Dumplings"') == 6


def test_a_click_does_only_what_it_says(served, visit):
    become(served, "Estates")
    page = visit().open(served, "fair", "?seed=4")
    moves = tt.load(tt.game_in(served.file)).start(4).moves()
    expect(page.locator(".tt-plain-move b")).to_have_text(
        [m.label for m in moves], timeout=PATIENCE
    )
    assert page.locator(".tt-card", has_text="Penny").count() > 0
    assert page.locator(".tt-card.tt-move").count() == 0


def test_a_board_drawn_in_python_is_played_on(served, visit):
    become(served, "DrawnNoughts")
    page = visit().open(served, "fair", "?seats=person,person")
    for square in (0, 3, 1, 4):
        page.locator(f".tt-drawing .tt-move[data-move='mark:{square}']").click()
    expect(page.locator(".tt-drawing text")).to_have_count(4, timeout=PATIENCE)
    assert page.locator(".tt-plain-move").all_inner_texts() == ["Nudge 1"]
    page.locator(".tt-drawing .tt-move[data-move='mark:2']").click()
    page.locator(".tt-result").wait_for()


def open_cards(visit, out, *words):
    assert main(["print", *map(str, words), "--out", str(out)]) == 0
    page = visit(height=1300).page
    page.goto(out.as_uri())
    return page


def rectangles(part):
    """Each one's left, bottom, width and height, in millimetres."""
    if isinstance(part, LTRect):
        return [[side / MM for side in (part.x0, part.y0, part.width, part.height)]]
    return (
        [one for inner in part for one in rectangles(inner)]
        if isinstance(part, LTContainer)
        else []
    )


@pytest.mark.parametrize("paper, size", [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_a_card_in_the_pdf_is_poker_size(visit, tmp_path, paper, size):
    page = open_cards(visit, tmp_path / "cards.html", "soccer", "--paper", paper)
    pages = list(extract_pages(io.BytesIO(page.pdf(prefer_css_page_size=True))))
    assert len(pages) == 3  # 22 cards, and no blank page
    assert (pages[0].width / MM, pages[0].height / MM) == pytest.approx(size, abs=0.5)
    drawn = rectangles(pages[0])
    poker = pytest.approx([63.5, 88.9], abs=0.25)
    corners = {(round(x), round(y)) for x, y, *sides in drawn if sides == poker}
    assert len(corners) == 9
    marks = sorted({round(x, 1) for x, _, wide, high in drawn if wide < 0.5 and 3 < high < 5})
    assert [x - marks[0] for x in marks] == pytest.approx([0, 63.5, 127, 190.5], abs=0.3)
    assert marks[0] == pytest.approx(min(corners)[0], abs=0.8)


@pytest.mark.parametrize("game", tt.games())
def test_every_card_of_our_games_fits(visit, tmp_path, game):
    page = open_cards(visit, tmp_path / "cards.html", game)
    assert (
        page.locator("[data-card] .tt-card-source").count() == page.locator("[data-card]").count()
    )
    assert page.locator("#too-long").is_hidden()
    assert "undefined" not in page.locator("main").inner_text()


def test_long_text_shrinks_and_then_is_warned_of(visit, tmp_path):
    sheet = tmp_path / "list.csv"
    rows = [f"{name},1,3,{'Draw a card and ' * n}" for name, n in (("Long", 30), ("Epic", 120))]
    sheet.write_text("\n".join(["name,copies,cost,text", *rows]))
    page = open_cards(visit, tmp_path / "cards.html", sheet)
    assert page.locator("#too-long").inner_text() == "Too much text to fit on a card: Epic."


@pytest.mark.install
def test_a_file_is_played_on_its_static_site(visit, tmp_path):
    try:
        check_tools()
    except tt.TabletopError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))
    main(["new", str(tmp_path / "fair")])
    (tmp_path / "diary.txt").write_text("PRIVATE WORDS")
    with (tmp_path / "fair.py").open("a") as source:
        source.write('# see "diary.txt"\n')
    assert main(["site", str(tmp_path / "out"), "--game", str(tmp_path / "fair.py")]) == 0
    command = [sys.executable, "-m", "http.server", "{port}", "--bind", "127.0.0.1"]
    with harness.Server(command, cwd=tmp_path / "out") as server:
        page, answers = visit().page, []
        page.context.on("response", lambda answer: answers.append(answer))
        page.goto(server.url)
        page.get_by_role("link", name="Play Fair").click()
        assert play_by_clicking(page) == 5
        [pack] = {one.url for one in answers if "/games." in one.url}
        sent = gzip.decompress(page.request.get(pack).body())
        assert b'# see "diary.txt"' in sent and b"PRIVATE WORDS" not in sent
