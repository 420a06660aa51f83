"""However a sheet was saved, it gives the same cards, or says exactly what is wrong."""

import datetime
import io
import random
import zipfile

import openpyxl
import pytest

import tabletop as tt
from tabletop.cards.reading.files import Upload
from tabletop.cards.writing import sheet_bytes
from tests.sheets.samples import (
    CLEAN,
    GRID,
    as_csv,
    as_xlsx,
    changed,
    patched,
    problems,
    read,
    text_of,
    typed,
    widened,
)

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
SAME = {
    "upper case": [[c.upper() if at else c for at, c in enumerate(map(str, r))] for r in GRID],
    "spaces": [[f"\u00a0 {cell} " for cell in row] for row in GRID],
    "column order": [row[::-1] for row in GRID],
    "a title": [["Cards"], ["Name: Ada", "v2; draft, 3"], [], *GRID],
    "empty rows": [GRID[0], [], GRID[1], ["", "", ""], *GRID[2:], *[[""] * 5] * 50],
    "a margin": [["", *row] for row in GRID],
    "extra columns": widened("Art notes", "a, b; c", "two\nlines", "#REF!"),
    "a subtitle": widened("Title", "the First", "", "the Third"),
    "card numbers": widened("Num", 7, 8, 9),
    "a column twice": widened("Qty", 2, 1, 0),
    "the header twice": [*GRID[:2], GRID[0], *GRID[2:]],
    "a total": [*GRID, ["Total", "", 3, "", ""]],
    "a broken name": changed(2, "name", "Café\nCrème"),
    "decomposed accents": changed(2, "name", "Cafe\u0301 Cre\u0300me\u200b"),
    "a phrase a line": changed(2, "effect", "Draw 1.\r\nattack \u22122;"),
    "a wrapped phrase": changed(4, "effect", "next\nattack + 1"),
    "a hyphenated kind": changed(3, "kind", "Big-Beast"),
    "a blank count": changed(3, "count", ""),
    "a unit": changed(1, "cost", "Cost ($)"),
    "Type": changed(1, "kind", "Type"),
    **{h: changed(1, "name", h) for h in ("Title", "Card", "Card Name", "card_name")},
    **{
        h: changed(1, "count", h) for h in ("Qty.", "Quantity", "Copies", "Num", "Duplication", "#")
    },
    **{n: changed(2, "count", n) for n in ("+2", "2.0", "2,00", "x2", "2×", "02")},
    **{n: changed(2, "cost", n) for n in ("$5,000", "5.000 €", "5\u202f000", "5,000.00", "5E+03")},
    **{n: changed(3, "cost", n) for n in ("\u22123", "–3", "-$3", "$-3.00")},
}


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("separator", ",;\t")
def test_any_separator_and_encoding(separator, encoding):
    assert read(as_csv(GRID, separator, encoding)) == CLEAN


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "mac_roman"])
@pytest.mark.parametrize("separator", ",;\t")
def test_any_separator_in_an_old_western_encoding(separator, encoding):
    names = ["Épée du château", "Sorcière de la forêt", "Café crème"]
    grid = [GRID[0], *[[name, *row[1:]] for name, row in zip(names, GRID[1:], strict=True)]]
    assert read(as_csv(grid, separator, encoding)) == read(as_csv(grid))


@pytest.mark.parametrize("grid", SAME.values(), ids=SAME)
def test_the_same_cards_however_they_are_typed(grid):
    for upload in (*[as_csv(grid, separator) for separator in ",;\t"], as_xlsx(grid)):
        assert read(upload) == CLEAN


@pytest.mark.parametrize("ending", ["\n", "\r", "\r\r\n"])
def test_any_line_ending_and_excels_separator_line(ending):
    assert read(typed(f"sep=;{ending}" + text_of(GRID, ";", ending))) == CLEAN


def test_rows_and_data_frames_are_read_like_files():
    import pandas as pd

    rows = [dict(zip(["Card", "Type", "Qty", "COST", "effect"], r, strict=True)) for r in GRID[1:]]
    rows[1]["Qty"] = None
    assert read(rows) == read(pd.DataFrame(rows)) == CLEAN


def test_a_formula_gives_its_saved_value():
    book = as_xlsx(changed(2, "count", "=1+1"))
    assert problems(book)[0][:2] == (2, "count")
    assert "no saved value" in problems(book)[0][2]
    assert read(patched(book, b"</f><v />", b"</f><v>2.0000000000000004</v>")) == CLEAN


def test_a_formula_may_have_saved_empty_text():
    book = as_xlsx(changed(3, "count", '=""'))
    assert read(patched(book, b'<c r="C3">', b'<c r="C3" t="str">')) == CLEAN


def test_an_effect_that_became_a_formula_is_reported():
    book = patched(as_xlsx(changed(3, "effect", "=+2 attack")), b"<v />", b"<v>#NAME?</v>")
    book = patched(book, b'<c r="E3">', b'<c r="E3" t="e">')
    for upload in (book, as_csv(changed(3, "effect", "#NAME?"))):
        [(row, column, message)] = problems(upload)
        assert (row, column) == (3, "effect")
        assert "took this for a formula" in message


def test_a_name_that_became_a_date_is_reported():
    assert "a date" in problems(as_xlsx(changed(2, "name", datetime.date(2024, 3, 1))))[0][2]


def test_a_merged_cell_is_in_each_of_its_rows():
    rows = read(as_xlsx(GRID, lambda sheet: sheet.merge_cells("C2:C4")))
    assert [row["count"] for row in rows] == [2, 2, 2]


def test_the_tab_with_the_cards_is_found_and_a_tie_is_not_guessed():
    assert read(as_xlsx(Notes=[["name", "phone"], ["Ada", 5]], v1=GRID)) == CLEAN
    assert read(as_xlsx(old=GRID[:2], Cards=GRID)) == CLEAN
    tie = as_xlsx(v1=GRID[:2], v2=GRID)
    with pytest.raises(tt.TabletopError, match="'v1' and 'v2' fit equally"):
        read(tie)
    assert read(Upload("cards.xlsx#V2", tie.data)) == CLEAN


def test_every_problem_is_told_at_once_by_row_and_column():
    grid = [
        ["My cards"],
        ["Card", "kind", "Qty", "cost", "effect"],
        ["Imp", "spel", "1.234", "2.5", "drow 1; +2 attack"],
        [],
        ["imp", "big beast", -1, "free", "next attack 1; draw 0"],
    ]
    assert problems(as_csv(grid)) == [
        (3, "kind", "'spel' is not known. Did you mean 'spell'?"),
        (3, "Qty", "'1.234' may mean 1234 or 1.234. Write it with no separator."),
        (3, "cost", "'2.5' is not a whole number. Write 2 or 3."),
        (
            3,
            "effect",
            "'drow 1' is not understood. Did you mean 'draw {n}'? "
            "'+2 attack' is not understood. Did you mean 'attack +2'?",
        ),
        (5, "Card", "Row 3 has this name too. Rename or merge them."),
        (5, "Qty", "count must be from 0 to 20,000, not -1."),
        (5, "cost", "'free' is not a number. Write a whole number, such as 2."),
        (
            5,
            "effect",
            "'next attack 1' is for spell cards, not for big beast cards. "
            "The number in 'draw 0' must be from 1 to 99.",
        ),
    ]


@pytest.mark.parametrize(
    ("column", "heading"),
    [("count", "cuont"), ("count", "Quantty"), ("cost", "cst"), ("cost", "Mana cost")]
    + [("effect", heading) for heading in ("efect", "Rules text", "What it does")]
    + [("kind", "knid")],
)
def test_a_misnamed_column_is_not_passed_over(column, heading):
    [(row, where, message)] = problems(as_csv(changed(1, column, heading)))
    assert (row, where) == (1, heading)
    assert f"Did you mean {column!r}?" in message


@pytest.mark.parametrize(
    ("upload", "where", "words"),
    [
        (as_csv(widened("Qty", 3, 3, 3)), (1, "Qty"), "Columns C and F both give the count"),
        (as_csv(widened("cost", 3, 3, 3)), (1, "cost"), "Columns D and F both give the cost"),
        (as_csv(widened("Effect 2", "draw 1", "", "")), (1, "Effect 2"), "joined by ';'"),
        (as_csv([row[1:] for row in GRID]), (1, "name"), "There is no column 'name'"),
        (as_csv(changed(2, "cost", "5,000"), ";"), (2, "cost"), "may mean 5000 or 5."),
        (as_csv(changed(2, "cost", "5.000")), (2, "cost"), "may mean 5000 or 5."),
        (as_csv(changed(2, "cost", "1,2,3")), (2, "cost"), "not a number"),
        (typed("name;kind;effect\nImp;spell;draw 1; draw 2"), (2, "D"), "past the last heading"),
        (typed("name;kind;effect;art\nImp;spell;draw 1; draw 2"), (2, "effect"), "next column"),
        (as_csv(changed(2, "name", "x" * 2001)), (2, "name"), "2,000 characters"),
    ],
)
def test_what_is_ambiguous_is_not_guessed(upload, where, words):
    [(*found, message)] = problems(upload)
    assert tuple(found) == where
    assert words in message


def zipped(**parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return out.getvalue()


def far(cell):
    return as_xlsx(GRID, lambda sheet: sheet.__setitem__(cell, "x")).data


REFUSED = {
    "It is empty": lambda: b" \n,,\n",
    "no header": lambda: text_of(GRID[1:]).encode(),
    'Row 3 has a quote (") that is not closed': lambda: b'name,kind\na,spell\n"b,spell\nc,spell',
    "or no workbook": lambda: b"\xd0\xcf\x11\xe0" + bytes(99),
    "not an XLSX workbook": lambda: zipped(mimetype="opendocument"),
    "damaged or cut short": lambda: as_xlsx(GRID).data[:900],
    "cut short or damaged": lambda: text_of(GRID).encode("utf-16")[:-1],
    "5,000,000 bytes": lambda: b"a" * 5_000_001,
    "over 5,000 rows": lambda: b"name,kind\n" + b"a,spell\n" * 5001,
    "over 200 columns": lambda: far("XFD2"),
    "over 20,000 cards": lambda: b"name,kind,count\na,spell,20000\nb,spell,1",
    "unpacked, it may have": lambda: zipped(bomb=bytes(20_000_001)),
    "300,000 cells": lambda: patched(as_xlsx(GRID), b"</row>", b"<c/>" * 80_000 + b"</row>").data,
    "rows past 1,048,576": lambda: patched(as_xlsx(GRID), b'row r="4"', b'row r="999999999"').data,
    "XML entities": lambda: (
        patched(as_xlsx(GRID), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet').data
    ),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(words):
    with pytest.raises(tt.TabletopError) as raised:
        read(Upload("cards", REFUSED[words]()))
    assert words in str(raised.value)


def test_a_workbook_that_only_claims_to_be_huge_is_read():
    assert read(patched(as_xlsx(GRID), b'ref="A1:E4"', b'ref="A1:XFD1048576"')) == CLEAN


@pytest.mark.slow
def test_a_damaged_file_never_gives_a_traceback():
    rng, refused = random.Random(1), 0
    for trial in range(600):
        data = bytearray(as_csv(GRID, ",;\t"[trial % 3]).data)
        for _ in range(rng.randrange(1, 6)):
            at = rng.randrange(len(data))
            data[at : at + rng.randrange(9)] = rng.choices(b"\"',;\t\r\n.0-e(#=\xe9", k=2)
        for reader in (read, tt.deck):
            try:
                reader(Upload("cards.csv", bytes(data)))
            except tt.TabletopError:
                refused += 1
    assert 300 < refused < 1150


AWKWARD = ["<b>", "=1+1", "+1", "-x", "-2", "@a", "'=x", "''+", "'a", "#N/A", '="a"', "007", "1.50"]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_awkward_names_stay_text_and_come_back_unchanged(form):
    rows = read([CLEAN[1] | {"name": name} for name in AWKWARD])
    assert [row["name"] for row in rows] == AWKWARD
    data = sheet_bytes(rows, form)
    assert read(Upload("cards", data)) == rows
    assert [card["name"] for card in tt.deck(Upload("cards", data)).cards] == AWKWARD
    if form == "xlsx":
        names = openpyxl.load_workbook(io.BytesIO(data)).active["A"][1:]
        assert [(cell.value, cell.data_type) for cell in names] == [(n, "s") for n in AWKWARD]
    else:
        lines = data.decode("utf-8-sig").splitlines()
        assert [line[:2] for line in lines if line.lstrip('"')[0] in "=+-@"] == ["-2"]


def test_an_exported_csv_may_be_saved_again_as_a_workbook():
    assert read(as_xlsx(changed(2, "name", "'=1+1")))[0]["name"] == "=1+1"


AS_EXCEL_SAVES = {
    "cp1251": ["Дракон", "Рыцарь света", "Золотая шахта", "Ведьма"],
    "cp1250": ["Smok", "Żołnierz", "Złota kopalnia", "Wiedźma"],
    "cp1253": ["Δράκος", "Ιππότης", "Χρυσωρυχείο", "Μάγισσα"],
    "cp1254": ["Ejderha", "Şövalye", "Altın madeni", "Cadı ağacı"],  # noqa: RUF001
    "gbk": ["火龙", "圣骑士", "金矿", "女巫"],
    "cp950": ["火龍", "聖騎士", "金礦", "女巫"],
    "cp932": ["ドラゴン", "光の騎士", "金鉱", "魔女"],
    "cp949": ["드래곤", "빛의 기사", "금광", "마녀"],
    "cp1252": ["McŠkoda", "Ford", "Fiat", "Audi"],
    "windows-1252": ["Dragon’s Hoard", "£5 Note", "Gold Mine", "Witch"],
}


@pytest.mark.parametrize(("encoding", "names"), AS_EXCEL_SAVES.items(), ids=AS_EXCEL_SAVES)
def test_a_list_in_excels_own_encoding_keeps_its_names_and_says_how_it_was_read(encoding, names):
    saved = as_csv([["name", "count"], *[[name, 2] for name in names]], encoding=encoding)
    with pytest.warns(tt.SheetWarning, match="It was read as"):
        assert [card["name"] for card in tt.deck(saved).cards] == names


def test_utf_8_is_known_for_certain_however_late_its_first_accent(recwarn):
    rows = [[f"Card {n} {'x' * 150}", 1] for n in range(1500)]
    deck = tt.deck(as_csv([["name", "count"], *rows, ["Łódź", 1]]))
    assert (deck.cards[-1]["name"], deck.notes, len(recwarn)) == ("Łódź", [], 0)
