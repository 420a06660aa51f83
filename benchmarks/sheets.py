"""CPU time to read the largest sheets allowed, and to refuse larger ones."""

import io
import json
import time
import zipfile
from collections.abc import Callable
from functools import partial

import openpyxl
import yaml

import tabletop as tt
from tabletop.cards.reading.cells import MAX_BYTES, MAX_ROWS
from tabletop.cards.reading.files import Upload
from tabletop.cards.writing import sheet_bytes


def zip_bomb() -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(100_000_000))
    return out.getvalue()


def beside_a_large_tab(rows: list[dict[str, object]]) -> bytes:
    book, out = openpyxl.Workbook(write_only=True), io.BytesIO()
    log, cards = book.create_sheet("Log"), book.create_sheet("Cards")
    for row in range(4_000):
        log.append([row * column for column in range(72)])
    for line in (rows[0], *[row.values() for row in rows]):
        cards.append(list(line))
    book.save(out)
    return out.getvalue()


def timed(label: str, work: Callable[[], object]) -> None:
    start, outcome = time.process_time(), "done"
    try:
        work()
    except tt.TabletopError:
        outcome = "refused"
    print(f"{label:44}{outcome:9}{1000 * (time.process_time() - start):6.0f} ms")


def main() -> None:
    for name in tt.games():
        timed(f"first load of {name}", partial(tt.load, name))
    cards = tt.load("frontrunner").sheets["cards"]
    rows = [cards[at % len(cards)] | {"name": f"Card {at}"} for at in range(MAX_ROWS)]
    files = {
        "5,000 rows of CSV": sheet_bytes(rows, "csv"),
        "5,000 rows of XLSX": sheet_bytes(rows, "xlsx"),
        "5,000 rows of JSON": json.dumps(rows).encode(),
        "5,000 rows of YAML": yaml.safe_dump(rows).encode(),
        "the cards beside a tab of 288,000 cells": beside_a_large_tab(cards),
        "5,000 wrong effects": sheet_bytes([row | {"effect": "FLL +1"} for row in rows], "csv"),
        "a million rows": b"name\n" + b"a\n" * 1_000_000,
        "a file over the limit": bytes(MAX_BYTES + 1),
        "a zip bomb": zip_bomb(),
    }
    for label, data in files.items():
        timed(label, partial(tt.load, "frontrunner", cards=Upload("cards", data)))
    blank = Upload("cards.txt", b"3 Imp" + b"\n" * 4_900_000 + b"2 Ogre")
    timed("4.9 million blank lines", partial(tt.deck, blank))
    deck = tt.deck(
        [{"name": f"c{n}", "count": 1, "a": n % 2, "b": n % 3, "c": n % 5} for n in range(100)]
    )
    wants = ["4 a=0", "3 b=0", "2 c=0", "3 c>2", "2 b=1", "1 c7"]
    timed("six overlapping wants, 20 of 100 cards", partial(deck.chance, *wants, hand=20))
    for count in (4, 6):
        separate = partial(deck.chance, *wants[:count], hand=20, separate=True)
        timed(f"{count} of them, as separate cards", separate)


if __name__ == "__main__":
    main()
