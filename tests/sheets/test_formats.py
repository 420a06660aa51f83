"""ODS, XLS, JSON and YAML, their limits, and the corners of XLSX."""

import io
import json
import random
import sys
import zipfile
from xml.sax.saxutils import escape

import pytest
import xlwt
import yaml

import tabletop as tt
from tabletop.cards.reading import other_workbooks, workbook
from tabletop.cards.reading.files import Upload
from tabletop.cards.writing import sheet_bytes
from tests.sheets.samples import CLEAN, GRID, as_xlsx, changed, patched, problems, read

ROWS = [dict(zip(GRID[0], row, strict=True)) for row in GRID[1:]]
SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


def zipped(name, parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for part, data in parts.items():
            archive.writestr(part, data)
    return Upload(name, out.getvalue())


def as_ods(**tabs):
    """A cell that starts with `<` is XML."""

    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p>'
        return value if value.startswith("<") else f"{text}</table:table-cell>"

    def table(title, grid):
        rows = [f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in grid]
        padding = '<table:table-row table:number-rows-repeated="1048000">'
        padding += '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
        return f'<table:table table:name="{title}">{"".join(rows)}{padding}</table:table>'

    body = f"<office:spreadsheet>{''.join(map(table, tabs, tabs.values()))}</office:spreadsheet>"
    content = f"<office:document-content {SPACES}><office:body>{body}</office:body>"
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"{content}</office:document-content>",
    }
    return zipped("cards.ods", parts)


def as_xls(edit=lambda sheet: None, **tabs):
    book, out = xlwt.Workbook(), io.BytesIO()
    for title, grid in tabs.items():
        sheet = book.add_sheet(title, cell_overwrite_ok=True)
        for down, row in enumerate(grid, 2):
            for across, value in enumerate(row, 1):
                sheet.write(down, across, value)
        edit(sheet)
    book.save(out)
    return Upload("cards.xls", out.getvalue())


@pytest.mark.parametrize("save", [as_ods, as_xls])
def test_another_workbook_gives_the_same_cards(save):
    book = save(Notes=[["name", "phone"], ["Ada", 5]], v1=GRID)
    assert read(book) == CLEAN
    assert tt.deck(Upload(f"{book.name}#notes", book.data)).cards[0]["name"] == "Ada"


def test_their_rows_keep_their_numbers_and_merges():
    assert problems(as_xls(a=changed(3, "cost", "free")))[0][:2] == (5, "cost")
    merged = as_xls(lambda sheet: sheet.write_merge(3, 5, 3, 3, 2), a=GRID)
    assert [row["count"] for row in read(merged)] == [2, 2, 2]
    top = '<table:table-cell table:number-rows-spanned="2" office:value-type="float" '
    grid = changed(2, "count", f'{top}office:value="4"/>')
    grid = changed(3, "count", "<table:covered-table-cell/>", grid)
    assert [row["count"] for row in read(as_ods(a=grid))] == [4, 4, 0]


def test_a_failed_formula_in_ods_is_reported():
    cell = '<table:table-cell table:formula="of:=1/0" office:value-type="string" '
    cell += 'office:string-value=""><text:p>#DIV/0!</text:p></table:table-cell>'
    assert "gives an error" in problems(as_ods(a=changed(2, "count", cell)))[0][2]


@pytest.mark.parametrize("dump", [json.dumps, yaml.safe_dump])
@pytest.mark.parametrize("name", ["cards.txt", None])
def test_json_and_yaml_give_a_games_cards(dump, name):
    name = name or ("cards.json" if dump is json.dumps else "cards.yml")
    for whole in (ROWS, {"cards": ROWS}):
        assert read(Upload(name, dump(whole).encode("utf-16"))) == CLEAN


@pytest.mark.parametrize(
    "whole",
    [
        {"Imp": 3, "Ogre": 2},
        {"Imp": {"qty": 3, "tags": ["a", "b"]}, "Ogre": {"qty": 2, "stats": {"hp": 4}}},
        {"name": "Rush", "cards": [{"title": "Imp", "copies": 3}, {"title": "Ogre", "copies": 2}]},
        {"game": {"deck": {"Imp": 3, "Ogre": 2}, "sideboard": {"Wisp": 9}}},
        {"fiends": [{"name": "Imp", "qty": 3}], "giants": [{"name": "Ogre", "qty": 2}]},
        {"tags": ["a", "b", "c"], "things": [{"name": "Imp", "n": 3}, {"name": "Ogre", "n": 2}]},
        {"a1": {"name": "Imp", "count": 3}, "a2": {"name": "Ogre", "count": 2}},
        {"main": ["3 Imp", "2x Ogre"], "side": ["1 Wisp"]},
        [{"Imp": 3}, {"Ogre": {"count": 2}}],
        [["name", "count"], ["Imp", 3], ["Ogre", 2]],
        [{"card": {"name": "Imp"}, "quantity": 3}, {"card": {"name": "Ogre"}, "quantity": 2}],
    ],
)
def test_a_list_of_any_shape(whole):
    for upload in (
        Upload("a.json", json.dumps(whole, indent=1).encode()),
        Upload("a.yaml", yaml.safe_dump(whole).encode()),
    ):
        assert [(c["name"], c["count"]) for c in tt.deck(upload).cards] == [("Imp", 3), ("Ogre", 2)]


def test_yaml_keeps_what_was_typed_and_follows_aliases():
    text = b"- &a {name: No, qty: 010, at: 1:30, weight: 1.250}\n- {<<: *a, name: On}"
    same = {"count": 10, "at": "1:30", "weight": 1.25}
    assert tt.deck(Upload("a.yaml", text)).cards == [{"name": "No"} | same, {"name": "On"} | same]


def test_a_card_a_line_or_a_document():
    assert tt.deck(Upload("a.jsonl", b'{"name": "a", "qty": 2}\n{"name": "b"}')).copies == 3
    assert tt.deck(Upload("a.yaml", b"name: a\nqty: 2\n---\nname: b")).copies == 3


def laughs():
    lines = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join(["a0: &a0 [x]", *lines])


FILLED = '<table:table-cell office:value-type="float" office:value="1" '
REFUSED = [
    ("a.json", lambda: "[" * 100_000, "nested over 20"),
    ("a.json", lambda: "[" * 30 + "1" + "]" * 30, "nested over 20"),
    ("a.json", lambda: json.dumps([{"name": "a"}] * 5001), "over 5,000 rows"),
    ("a.json", lambda: json.dumps([{f"f{n}": "a", "g": 1} for n in range(201)]), "200 fields"),
    ("a.json", lambda: json.dumps([[0] * 100] * 3001), "300,000 values"),
    ("a.json", lambda: '[{"name": "a"},\n]', "line 2"),
    ("a.json", lambda: '{"Imp": 1, "Imp": 2}', "'Imp' twice"),
    ("a.json", lambda: '"words"', "no list of cards"),
    ("a.yaml", lambda: "[" * 100_000, "nested over 20|nesting depth"),
    ("a.yaml", lambda: "[" * 30 + "]" * 30, "nested over 20"),
    ("a.yaml", laughs, "aliases written out"),
    ("a.yaml", lambda: f"- &a {'x' * 99_999}\n" + "- *a\n" * 99, "aliases written out"),
    ("a.yaml", lambda: "- &a0 []\n" + "".join(f"- &a{n + 1} [*a{n}]\n" for n in range(30)), "deep"),
    ("a.yaml", lambda: "&a [*a]", "holds itself"),
    ("a.yaml", lambda: "Imp: 1\nImp: 2", "'Imp' twice"),
    ("a.yaml", lambda: "- !!python/object/apply:print [1]", "faulty at line 1"),
    ("a.ods", lambda: as_ods(a=[[f'{FILLED}table:number-columns-repeated="9999999"/>']]), "large"),
    ("a.ods", lambda: as_ods(a=[["name"], *[["a"]] * 5001]), "over 5,000 rows"),
    ("a.xls", lambda: as_xls(lambda sheet: sheet.write(3, 255, "x"), a=GRID), "200 columns"),
    ("a.xls", lambda: as_xls(a=GRID).data[:700], "damaged"),
]


@pytest.mark.parametrize(("name", "make", "cause"), REFUSED)
def test_a_file_past_a_limit_or_faulty_is_refused_with_the_cause(name, make, cause):
    made = make()
    data = made.encode() if isinstance(made, str) else getattr(made, "data", made)
    with pytest.raises(tt.TabletopError, match=cause):
        tt.deck(Upload(name, data))


def test_a_python_without_the_readers_says_so_and_reads_the_rest(monkeypatch):
    monkeypatch.setitem(sys.modules, "yaml", None)
    monkeypatch.delitem(sys.modules, "tabletop.cards.reading.yaml_documents", raising=False)
    monkeypatch.setattr(other_workbooks, "find_spec", lambda name: None)
    for upload in (as_xls(a=GRID), Upload("a.yaml", b"Imp: 2")):
        with pytest.raises(tt.TabletopError, match=r"lacks.*CSV or XLSX"):
            read(upload)
    assert read(as_ods(a=GRID)) == CLEAN
    assert read(as_xlsx(GRID)) == read(Upload("a.json", json.dumps(ROWS).encode())) == CLEAN


def test_damaged_text_never_gives_a_traceback():
    rng, refused = random.Random(1), 0
    texts = {
        "a.json": json.dumps({"cards": ROWS, "b": {"c": [1]}}),
        "a.yaml": yaml.safe_dump({"cards": ROWS, "b": ROWS}),
        "a.txt": "Deck\n3 Imp\n// a\nOgre x2\n\n4\tRat\nSideboard (1)\n1 Wisp",
    }
    for name, text in [*texts.items()] * 300:
        letters = list(text)
        for _ in range(rng.randrange(1, 4)):
            at = rng.randrange(len(letters))
            letters[at : at + rng.randrange(12)] = rng.choices('[]{}:,-&*!"\n\t 1x', k=1)
        try:
            assert tt.deck(Upload(name, "".join(letters).encode())).cards
        except tt.TabletopError:
            refused += 1
    assert 100 < refused < 800


def test_a_tab_that_is_not_chosen_is_only_sampled(monkeypatch):
    book = as_xlsx(Log=[["name", "roll"], *[["a", n] for n in range(6000)]], Cards=GRID)
    cells, text = [], workbook._text
    monkeypatch.setattr(workbook, "_text", lambda *pair: cells.append(1) or text(*pair))
    assert read(book) == CLEAN
    assert tt.deck(book).copies == 3
    assert len(cells) < 400


def test_escapes_are_read_in_shared_and_inline_text():
    escaped = "Caf_x00E9__x0020__xD83C__xDFB2__x005F_x000D_"
    book = patched(as_xlsx(changed(2, "name", "MARK")), b"MARK", escaped.encode())
    assert read(book)[0]["name"] == "Café 🎲_x000D_"
    archive = zipfile.ZipFile(io.BytesIO(as_xlsx([["name"], ["MARK"]]).data))
    parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b'"inlineStr"><is><t>MARK</t></is>', b'"s"><v>0</v>')
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        b"</Types>", listed.encode()
    )
    parts["xl/sharedStrings.xml"] = (
        '<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        f"<si><r><t>{escaped}</t></r><r><t>!</t></r><rPh><t>sound</t></rPh></si></sst>"
    )
    assert tt.deck(zipped("a.xlsx", parts)).cards[0]["name"] == "Café 🎲_x000D_!"


def test_a_name_that_looks_like_an_escape_comes_back():
    rows = read([CLEAN[1] | {"name": name} for name in ("_x000D_", "_x005F_", "_x0041_x0042_")])
    assert read(Upload("a.xlsx", sheet_bytes(rows, "xlsx"))) == rows
