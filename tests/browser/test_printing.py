"""What is printed, measured in the PDF and the pictures themselves."""

import json
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from pdfminer.high_level import extract_pages, extract_text
from pdfminer.layout import LTContainer, LTRect
from PIL import Image

from tabletop.apps.cli import main
from tests.browser import harness

CASES = Path(__file__).parents[1] / "sheets" / "cases"
MM = 72 / 25.4
BACK, RED, BLUE = (43, 58, 92), (179, 38, 30), (31, 95, 158)
LAST_IS_LEFTMOST = """(p) => {
  const x = (at) => { const r = new Range();
    r.setStart(p.firstChild, at); r.setEnd(p.firstChild, at + 1);
    return r.getBoundingClientRect().x; };
  return x(p.firstChild.length - 1) < x(0);
}"""


@pytest.fixture
def printed(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    playwright = SimpleNamespace(chromium=browser.browser_type)
    monkeypatch.setenv("CHROMIUM", harness.find_chromium(playwright))

    def run(text, *words):
        Path("list.csv").write_text(text, "utf-8")
        assert main(["print", "list.csv", *words]) == 0

    return run


def boxes(part, colour):
    """Each one's left, bottom, width and height, in millimetres."""
    if isinstance(part, LTRect):
        fill = part.non_stroking_color
        if part.fill and isinstance(fill, tuple) and [round(255 * c) for c in fill] == list(colour):
            return [[side / MM for side in (part.x0, part.y0, part.width, part.height)]]
    inside = part if isinstance(part, LTContainer) else ()
    return [one for inner in inside for one in boxes(inner, colour)]


@pytest.mark.parametrize(
    ("size", "paper", "bleed", "sides"),
    [
        ("poker", "a4", 0, (63.5, 88.9)),
        ("bridge", "letter", 0, (57.15, 88.9)),
        ("mini", "a4", 3, (44.45, 63.5)),
        ("tarot", "letter", 3, (69.85, 120.65)),
        ("50x70", "a4", 1.5, (50, 70)),
    ],
)
def test_each_card_has_its_size_and_its_back_behind_it(printed, size, paper, bleed, sides):
    flags = ["--size", size, "--paper", paper, "--bleed", str(bleed), "--backs", "--out", "a.pdf"]
    printed("name,count,colour\nImp,3,red", *flags)
    front, back = extract_pages("a.pdf")
    whole = pytest.approx([side + 2 * bleed for side in sides], abs=0.2)
    fronts = [box for box in boxes(front, RED) if box[2:] == whole]
    backs = [box for box in boxes(back, BACK) if box[2:] == whole]
    assert len(fronts) == len(backs) == 3
    for (x, y, wide, _), (back_x, back_y, *_) in zip(fronts, backs, strict=True):
        assert (front.width / MM - x - wide, y) == pytest.approx((back_x, back_y), abs=0.25)
    cuts = [x + wide / 2 for x, _, wide, high in boxes(front, (0, 0, 0)) if wide < 0.5 < high]
    for edge in (fronts[0][0] + bleed, fronts[0][0] + bleed + sides[0]):
        assert min(abs(cut - edge) for cut in cuts) < 0.15


def test_other_scripts_are_text_in_the_pdf(printed):
    printed("name,count,text\nМельница,1,Πάρε μια κάρτα\nטחנה,1,שלוף", "--out", "a.pdf")  # noqa: RUF001
    text = extract_text("a.pdf")
    for word in ("Мельница", "κάρτα", "טחנה"[::-1]):  # as its letters stand, from left to right
        assert word in text


def test_cards_show_what_was_typed(printed, visit):
    page = visit().page

    def card(file, name):
        assert main(["print", str(file)]) == 0
        page.goto(Path("cards.html").resolve().as_uri())
        return page.locator(f'[data-card="{name}"]').first

    for file, name, words in [
        ("print-plus.csv", "Whetstone", "+2"),
        ("print-percent.xlsx", "Dagger", "25%"),
        ("print-link.csv", "Scout", "Look at the top card"),
        ("print-durability.csv", "Shield", "4\nDurability"),
        ("print-abbreviation.csv", "Clinic", "Dr. Moss"),
        ("print-cp1251.csv", "Мельница", "Мельница"),
    ]:
        assert words in card(CASES / file, name).inner_text()
    assert card(CASES / "print-hebrew.csv", "טחנה").get_by_text("שלוף").evaluate(LAST_IS_LEFTMOST)
    assert "stand-in" in card("clutch", "Farm Pickup").inner_text()
    Path("a.csv").write_text("name,text\nImp,**Draw** *one* <img src=x> 2*3*4 {fire}")
    imp = card("a.csv", "Imp")
    assert "Draw one <img src=x> 2*3*4 {fire}" in imp.inner_text()
    assert imp.locator("strong, em, img").all_inner_texts() == ["Draw", "one"]
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a PNG").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert Image.open(archive.open("001-Imp.png")).size == (750, 1050)


def test_pictures_are_300_dpi_with_art_and_bleed_or_with_little_ink(printed):
    Image.new("RGB", (900, 600), (0, 200, 0)).save("a.png")
    Path("look.csv").write_text("setting,value\nart,art\n")
    sheet = "name,count,colour,art\n../Imp,2,Blue,a.png"
    printed(sheet, "--look", "look.csv", "--png", "out", "--bleed", "3.175")
    (path,) = Path("out").iterdir()
    image = Image.open(path)
    assert (path.name, image.size) == ("001-Imp.png", (825, 1125))
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert {image.getpixel(at)[:3] for at in [(0, 0), (824, 1124)]} == {BLUE}
    assert image.getpixel((412, 400))[:3] == pytest.approx((0, 200, 0), abs=3)
    printed(sheet, "--look", "look.csv", "--png", "out", "--save-ink")
    assert Image.open(path).convert("L").resize((1, 1), Image.Resampling.BOX).getpixel((0, 0)) > 245


def test_a_simulators_deck_has_every_copy_and_each_id_finds_its_face(printed):
    rows = [f"Card {n},{1 + n % 2},{'red' if n % 3 else 'blue'}" for n in range(71)]
    printed("\n".join(["name,count,colour", *rows]), "--tts", "out", "--size", "mini")
    (deck,) = json.loads(Path("out/deck.json").read_text())["ObjectStates"]
    cards = deck["ContainedObjects"]
    assert [card["Nickname"] for card in cards] == [
        f"Card {n}" for n in range(71) for _ in range(1 + n % 2)
    ]
    assert deck["DeckIDs"] == [card["CardID"] for card in cards]
    images = {
        key: Image.open(sheet["FaceURL"].removeprefix("file://"))
        for key, sheet in deck["CustomDeck"].items()
    }
    assert [(max(one.size) <= 4096, one.mode) for one in images.values()] == [(True, "RGB")] * 2
    for card in cards:
        key, place = divmod(card["CardID"], 100)
        sheet, image = deck["CustomDeck"][str(key)], images[str(key)]
        down, across = divmod(place, sheet["NumWidth"])
        x, y = across * image.width // sheet["NumWidth"], down * image.height // sheet["NumHeight"]
        assert image.getpixel((x + 9, y + 9)) == (RED if int(card["Nickname"][5:]) % 3 else BLUE)
        assert Path(sheet["BackURL"].removeprefix("file://")).is_file()
