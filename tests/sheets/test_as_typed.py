"""A cell keeps what was typed, no row goes unsaid, and a doubt is asked about."""

import datetime
from fractions import Fraction
from pathlib import Path

import pytest
import xlwt

import tabletop as tt
from tabletop.apps.cli import main
from tabletop.cards.reading.cells import as_shown, text_lines
from tabletop.cards.reading.choices import ChoiceError
from tabletop.cards.reading.files import Upload
from tabletop.cards.reading.formats import formatted
from tests.sheets.samples import (
    CLEAN,
    GRID,
    as_csv,
    as_xlsx,
    changed,
    patched,
    problems,
    read,
    typed,
)
from tests.sheets.test_formats import as_ods, as_xls
from tests.sheets.test_untidy_lists import BOTH, ONES, counts, warned

CASES = Path(__file__).with_name("cases")


def names(source, **choices):
    return [card["name"] for card in tt.deck(source, **choices).cards]


def test_the_odds_of_the_misread_files():
    assert tt.deck(CASES / "icon-headings.csv").chance("cost 🌲>=2", hand=2) == Fraction(2, 3)
    assert tt.deck(CASES / "percent-cells.csv").chance("crit>0", hand=2) == Fraction(44, 45)
    assert tt.deck(CASES / "printings.txt").chance("Tin Owl", hand=3) == Fraction(34, 55)


@pytest.mark.parametrize(
    ("file", "copies"),
    [
        ("tagged-maybe.txt", 12),
        ("quiz.csv", 4),
        ("removed-tab.xlsx", 12),
        ("line-count-headings.txt", 20),
    ],
)
def test_the_copies_in_the_misread_files(file, copies):
    assert tt.deck(CASES / file).copies == copies


def test_the_names_in_the_misread_files():
    for file in ("one-a-line.txt", "word-list.txt"):
        assert names(CASES / file) == (CASES / file).read_text().splitlines()
    assert counts(CASES / "bars.md") == {"Elf": 1, "Imp": 1}
    assert counts(CASES / "titel.csv") == {"Mühle": 2, "Turm": 3}
    assert counts(CASES / "plain.ods") == {"Heron": 3, "Stoat": 4}


@pytest.mark.parametrize(
    "lines",
    [
        ["Apple", "Name", "Title", "Count", "Total", "Deck", "Forest"],
        ["Apple", "Bridge", "Card", "Dragon"],
        ["Bees?", "Card", "Run, hide, or fight.", "Yes; and no.", "Note: a dog.", "Tea."],
        ["Orla, the Ferrier", "Bob, the Builder", "Imp"],
        ["A card, a name, a title", "Rain", "Snow", "Hail"],
        ["1,000 bees", "Wasps", "Ants", "Moths"],
        ["Soup,but louder", "Tea", "Toast"],
    ],
)
def test_a_list_of_one_card_a_line_loses_nothing(lines):
    assert names(Upload("a.txt", "\n".join(lines).encode())) == lines
    assert names(Upload("a.txt", "\n".join(["Name", *lines]).encode())) == lines


@pytest.mark.parametrize(
    "text",
    [
        "# Deck\n\nSome words, here.\n\n"
        "| Name | Qty | Text |\n|:--|--:|:-:|\n| Imp | 3 | a, b, c |\n"
        "| Ogre | 2 | d \\| e |\n\nMore soon.",
        "Name | Qty\n--- | ---\nImp | 3\nOgre | 2",
        "+------+-----+\n| Name | Qty |\n+------+-----+\n| Imp | 3 |\n| Ogre | 2 |\n+------+-----+",
        "Nr;Bezeichnung;Anzahl\nA-1;Imp;3\nA-2;Ogre;2",
        "Código,Carta,Cantidad\nBASE-001,Imp,3\nBASE-002,Ogre,2",
        "3 Imp (2xm) 14p *F*\n2 Ogre (PLST) ZNR-201 [Ramp,Big] ^Have,#37d67a^",
        "3 Imp (sld) 7★\n2 Ogre\n1 Wisp (m20) 3 [Sideboard]\n1 Rat [Maybeboard{noDeck}]",
        "3 Imp\n2 Ogre\n1 Wisp #!Maybeboard",
        "3 Imp\n2 Ogre\n1 Wisp (sideboard)",
        "name,qty,board\nImp,3,main\nOgre,2,main\nWisp,1,Sideboard",
        "name,qty,maybeboard\nImp,3,false\nOgre,2,false\nWisp,1,true",
        "3 Imp (neo)\n2 Ogre (m21) 4",
        "Name,Count\n---,---\nImp,3\nOgre,2",
        "name,qty\nImp,3\n" + ",\n" * 500 + "Ogre,2",
        "1 Creatures\n3 Imp\n\n1 Lands\n2 Ogre",
        "Fiends (1)\n3 Imp\nGiants - 1\n2 Ogre",
        "Fiends: 1\nImp x3\n\nGiants: 1\nOgre x2",
    ],
)
def test_other_files_of_the_same_kinds(text):
    assert counts(typed(text)) == BOTH
    assert "Wisp" not in text or "Wisp" in warned(tt.deck, typed(text))


def test_the_first_question_of_a_quiz_is_a_card():
    assert tt.deck(typed("Who wrote Emma?,Austen\nWhat is 2+2?,4\nAnd 3+3?,6")).copies == 3


def test_wide_digits_are_a_number_and_a_lone_count_is_no_name():
    assert tt.deck(typed("name,crit\nImp,\uff10\uff0e\uff15")).cards[0]["crit"] == 0.5
    assert names(Upload("a.json", b'[{"count": 5}, {"name": "Imp"}]')) == ["(row 1)", "Imp"]


def test_what_follows_a_name_stays_in_it_or_gets_a_column():
    assert names(typed("2 Potion (big)\n1 Sword [Broken]")) == ["Potion (big)", "Sword [Broken]"]
    card = tt.deck(CASES / "tagged-maybe.txt").cards[0]
    assert card == {"name": "Tin Owl", "count": 2, "set": "m21", "number": 52, "tags": "[Ramp]"}


@pytest.mark.parametrize("aside", ["Removed Cards", "Cut", "Old deck", "Card ideas"])
def test_a_tab_of_cards_that_are_out_is_not_the_deck(aside):
    book = as_xlsx(**{aside: [[*GRID[0], "source"], GRID[1]], "Base set": GRID})
    assert (tt.deck(book).copies, read(book)) == (3, CLEAN)


def test_two_likely_readings_stop_a_call_and_a_command(tmp_path, capsys):
    book = as_xlsx(Spring=[["name", "qty"], ["Imp", 3]], Autumn=[["name"], ["Ogre"], ["Wisp"]])
    with pytest.raises(ChoiceError, match=r"'Spring' and 'Autumn'.*cards\.xlsx#Spring"):
        tt.deck(book)
    path = tmp_path / "pairs.csv"
    path.write_text("Imp,Cave\nOgre,Bridge\n")
    for command in (["deck"], ["print", "--out", str(tmp_path / "a.html")]):
        assert main([*command, str(path)]) == 2
        assert "is row 1 ('Imp, Cave') the header, or a card?" in capsys.readouterr().err
        assert main([*command, str(path), "--header", "none"]) == 0
        assert "It has no header" in capsys.readouterr().err
    assert names(path, header=1) == ["Ogre"]
    assert names(path, header="lines") == ["Imp,Cave", "Ogre,Bridge"]


def test_every_row_that_is_left_out_is_named_and_can_be_brought_back():
    upload = typed("My deck\n\nname,qty\nImp,3\nname,qty\nOgre,2\nTotal,5")
    deck = tt.deck(upload)
    assert deck.reading == "The header is row 3. It takes name from 'name' and count from 'qty'."
    assert [note.split(",")[0] for note in deck.notes] == [
        "Row 1 is above the header",
        "Row 5 repeats the header",
        "Row 7 is a total",
    ]
    assert names(upload, keep=[7], skip=[4]) == ["Ogre", "Total"]
    assert names(CASES / "tagged-maybe.txt", keep=[2])[1] == "Old Scheme"


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.25, "0%", "25%"),
        (0.125, "0.0%", "12.5%"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (0, '+0;-0;"–"', "–"),
        (2, r"\+General", "+2"),
        (1450, '"$"#,##0', "$1,450"),
        (-4.5, r"#,##0.00\ [$€-407]", "-4.50 €"),
        (-450, r'_("$"* #,##0_);[Red]_("$"* \(#,##0\)', "$(450)"),
        (7, "000", "007"),
        (2.5, '0" gold"', "3 gold"),
        (12000, '0,"k"', "12k"),
        (0.5, "# ?/?", "1/2"),
        (-1.5, r"#\ ?/4", "-1 2/4"),
        (2, "# ??/??", "2"),
        (1.3333, "?/?", "4/3"),
        (12345, "0.00E+00", "1.23E+04"),
        (0.09996, "0.0E+0", "1.0E-1"),
        (12345, "##0.0E+0", "12.3E+3"),
        (5, '[>3]"many";0', "5"),
    ],
)
def test_a_number_is_shown_in_its_format(value, code, shown):
    cell = formatted(value, code)
    assert (float(cell), as_shown(cell)) == (value, shown)


def test_each_kind_of_file_keeps_what_is_shown_beside_the_value():
    grid, style = [["name", "Crit"], ["Imp", 0.25]], xlwt.easyxf(num_format_str="0%")
    cell = '<table:table-cell office:value-type="percentage" office:value="0.25">'
    for upload in (
        typed("name,Crit\nImp,25%"),
        as_xlsx(grid, lambda sheet: setattr(sheet["B2"], "number_format", "0%")),
        as_xls(lambda sheet: sheet.write(3, 2, 0.25, style), a=grid),
        as_ods(a=[grid[0], ["Imp", f"{cell}<text:p>25%</text:p></table:table-cell>"]]),
    ):
        deck = tt.deck(upload)
        assert (deck.cards[0]["crit"], deck.typed) == (0.25, [{"Crit": "25%"}])
        assert [deck.chance(want, hand=1) for want in ("crit>20%", "crit>30%")] == [1, 0]
        with pytest.raises(tt.TabletopError, match="write 20%"):
            deck.chance("crit>20", hand=1)


def test_a_comparison_reads_units_and_names_what_it_cannot():
    deck = tt.deck(typed("name,cost,range\nImp,3 gold,2 m\nOgre,1 gold,9 ft\nWisp,X,"))
    with pytest.warns(tt.SheetWarning, match="'X'"):
        assert deck.chance("cost>2", hand=1) == Fraction(1, 3)
    with pytest.raises(tt.TabletopError, match="'2 m' and '9 ft'"):
        deck.chance("range>1", hand=1)


def test_headings_that_differ_by_a_sign_are_two_columns():
    upload = typed("name,Morale+,Morale-\nImp,2,0\nOgre,0,0\nWisp,0,3\nRat,0,1")
    deck = tt.deck(upload)
    assert [deck.chance(f"morale{sign}>0", hand=1) for sign in "+-"] == [0.25, 0.5]
    with pytest.raises(tt.TabletopError, match="may be"):
        deck.chance("morale>0", hand=1)
    sheet = tt.Sheet([], [tt.Column("morale-", int), tt.Column("morale+", int)], kinds=["card"])
    assert [(row["morale+"], row["morale-"]) for row in sheet.read(upload, {})][2] == (0, 3)
    assert read(as_csv(changed(1, "cost", "Cost 💰"))) == CLEAN


def test_a_formula_that_was_never_worked_out_is_not_zero():
    book = patched(as_xlsx(changed(2, "count", "=1+1")), b"</f><v />", b"</f><v>0</v>")
    assert "no saved value" in problems(book)[0][2]
    worked_out = patched(book, b'fullCalcOnLoad="1"', b"", "xl/workbook.xml")
    assert read(worked_out)[0]["count"] == 0


@pytest.mark.parametrize("error", ["#NV", "#WERT!", "#¡VALOR!", "#NOM?", "#N/D", "#ЗНАЧ!"])
def test_an_error_in_any_language_is_no_name(error):
    assert "gives an error" in problems(as_csv(changed(2, "name", error)))[0][2]
    assert "gives an error" in warned(tt.deck, typed(f"name,cost\nImp,{error}"))


def test_an_error_or_a_date_in_xls_is_reported():
    book = as_xls(lambda sheet: sheet.row(3).set_cell_error(3, "#REF!"), a=GRID)
    assert "gives an error" in problems(book)[0][2]
    day = datetime.date(2024, 3, 1), xlwt.easyxf(num_format_str="D-MMM")
    assert "a date" in problems(as_xls(lambda sheet: sheet.write(3, 1, *day), a=GRID))[0][2]


def test_hidden_rows_are_counted_and_named():
    grid = [["name"], ["Imp"], ["Ogre"]]
    ods = patched(
        as_ods(a=grid),
        b'<table:table-row><table:table-cell office:value-type="string"><text:p>Ogre',
        b'<table:table-row table:visibility="filter"><table:table-cell><text:p>Ogre',
        "content.xml",
    )
    for upload, row in (
        (as_xlsx(grid, lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True)), 3),
        (as_xls(lambda sheet: setattr(sheet.row(4), "hidden", True), a=grid), 5),
        (ods, 3),
    ):
        assert counts(upload) == ONES
        assert f"Row {row} is hidden, but was counted" in warned(tt.deck, upload)


def test_a_strict_workbook_is_read():
    book = as_xlsx(GRID)
    for part, kind in [
        ("xl/worksheets/sheet1.xml", "spreadsheetml"),
        ("xl/workbook.xml", "spreadsheetml"),
        ("xl/styles.xml", "spreadsheetml"),
        ("xl/workbook.xml", "officeDocument"),
        ("xl/_rels/workbook.xml.rels", "officeDocument"),
    ]:
        usual = f"http://schemas.openxmlformats.org/{kind}/2006/"
        book = patched(book, usual.encode(), f"http://purl.oclc.org/ooxml/{kind}/".encode(), part)
    assert read(book) == CLEAN


def test_blank_lines_are_passed_over_in_one_step_and_still_numbered():
    text = 'name,qty,text\nImp,3,"a\n \nb"' + "\n" * 100_000 + " \r\n" * 9 + "Ogre,two,\n"
    assert len(list(text_lines(text))) == 4
    with pytest.raises(tt.SheetError, match="row 100011, column qty"):
        tt.deck(typed(text))
