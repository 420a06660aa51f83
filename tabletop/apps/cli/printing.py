"""`tabletop print`."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ...cards.decks.deck import deck
from ...cards.face_parts import of_game, of_list
from ...cards.faces import SIZES, Face, look_in
from ...cards.reading.files import file_of
from ...engine.game import Game
from ...families import workbook
from ...games import known, load, recognise, sheet_of
from ...own_games import is_file
from ...support.errors import TabletopError
from ...support.files import check_writable, write_atomically
from ...support.words import counted
from .common import Commands, add_game, chosen_game, print_json
from .deck import add_reading, read_and_tell

if TYPE_CHECKING:
    from widgets.printing.cards import Printable
    from widgets.printing.pages import Pages

USUAL_BLEED = 3.0


def register(commands: Commands) -> None:
    parser = commands.add_parser("print", help="lay out a game's or a sheet's cards to print")
    add_game(parser, or_sheet=True)
    add = parser.add_argument
    add("--out", metavar="FILE", help="a .pdf or an .html file; cards.html by default")
    add("--png", metavar="FOLDER", help="a picture of each card, at 300 dpi")
    add("--tts", metavar="FOLDER", help="a deck for Tabletop Simulator")
    add("--cards", metavar="FILE", help="your own card sheet for that game")
    add("--look", metavar="FILE", help="the cards' look, if it is not in the sheet's Look tab")
    add("--paper", default="a4", metavar="SIZE", help="a4, the default, or letter")
    add("--size", help=f"{', '.join(SIZES)}, or millimetres, such as 70x120")
    add("--bleed", type=float, nargs="?", default=0, const=USUAL_BLEED, metavar="MM", help="3 mm")
    add("--backs", action="store_true", help="a page of backs after each page, for duplex")
    add("--save-ink", action="store_true", help="no fills and no art")
    add("--only", action="append", metavar="CARD", help="just this card; may be repeated")
    add("--since", metavar="SHEET", help="only the cards changed since this earlier sheet")
    add_reading(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from widgets.printing.pages import Pages, Setup

    out = args.out or ("" if args.png or args.tts else "cards.html")
    if out:
        if Path(out).suffix.lower() not in (".html", ".htm", ".pdf"):
            raise TabletopError("--out must end in .pdf or .html.")
        check_writable(out)
    cards = _chosen(args)
    pages = Pages(cards, Setup(args.paper, args.bleed, args.backs, args.save_ink))
    notes = list(cards.notes)
    said = _write(pages, out, args, notes)
    notes = list(dict.fromkeys(notes))
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    if args.json:
        copies = [{"name": card.name, "count": card.copies} for card in pages.cards]
        print_json({"cards": copies, "notes": notes})
    else:
        print("\n".join(said))


def _write(pages: "Pages", out: str, args: argparse.Namespace, notes: list[str]) -> list[str]:
    from widgets.printing import browser, simulator
    from widgets.printing.pages import Pages

    said = []
    if not pages.cards and not out.lower().endswith((".html", ".htm")):
        return ["There are no cards to print, so nothing was written."]
    if out.lower().endswith(".pdf"):
        data, missing = browser.pdf(pages)
        write_atomically(out, data)
        notes += missing
        said.append(f"Wrote {out}: {pages.summary}. Print it at 100%.")
    elif out:
        data, missing = pages.file()
        write_atomically(out, data)
        notes += [*missing, *pages.too_long()]
        said.append(f"Wrote {out}: {pages.summary}. Open it in a browser, and print at 100%.")
    if args.png:
        count = _fill(args.png, ((side.file, side.png) for side in browser.sides(pages, notes)))
        said.append(f"Wrote {counted(count, 'picture')} to {args.png}.")
    if args.tts:
        whole = Pages(pages.deck, pages.setup._replace(bleed=0, backs=True))
        _fill(args.tts, simulator.files(whole, browser.sides(whole, notes), Path(args.tts)))
        said.append(
            f"Wrote {Path(args.tts, 'deck.json')} and its pictures. Copy that file to Tabletop "
            "Simulator's Saves/Saved Objects folder. The format follows its documentation, and "
            "has not been tried in the program."
        )
    return said


def _fill(folder: str, files: Iterable[tuple[str, bytes]]) -> int:
    count = 0
    for name, data in files:
        try:
            Path(folder).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise TabletopError(f"Cannot make the folder {folder}: {error.strerror}.") from None
        write_atomically(Path(folder, name), data)
        count += 1
    return count


def _chosen(args: argparse.Namespace) -> "Printable":
    from widgets.printing.cards import changed, only, printable

    game, key, file = _game_and_sheet(args)
    face = look_in(args.look or file_of(file)) if args.look or file else None
    if args.look and not face:
        raise TabletopError(f"{args.look} has no Look tab, nor the header: setting, value.")
    if game:
        cards = _of_game(game, key, file, face)
    else:
        pile = read_and_tell(args.game, args)
        cards = printable(pile.name, [of_list(pile, face, file_of(args.game).parent)])
    if args.since:
        face = (None if args.look else look_in(file_of(args.since))) or face
        if game:
            earlier = _of_game(game.variant(**{key: args.since}), key, args.since, face)
        else:
            old = deck(args.since, name=args.name, count=args.count, header=args.header)
            earlier = printable(old.name, [of_list(old, face)])
        print(f"Only what has changed since {args.since} is printed.", file=sys.stderr)
        cards = changed(cards, earlier.had())
    cards = only(cards, args.only) if args.only else cards
    return cards._replace(size=args.size or cards.size)


def _game_and_sheet(args: argparse.Namespace) -> tuple[Game | None, str, str]:
    """The game, if there is one; the sheet that a file stands for; and that file."""
    chooses = args.name or args.count or args.header or args.keep or args.skip
    is_list = Path(args.game).suffix.lower() in workbook.ENDINGS and not workbook.is_game(args.game)
    if args.game in known() or (is_file(args.game) and not is_list) or not Path(args.game).suffix:
        if chooses:
            raise TabletopError("--name, --count, --header, --keep and --skip go with a list.")
        game = chosen_game(args)
        found = recognise(args.since, game) if args.since else None
        key = found[1] if found and found[0] == game.name else "cards"
        files = dict(setting.partition("=")[::2] for setting in args.set)
        if args.cards:
            files["cards"] = args.cards
        return game, key, files.get(key, "")
    if args.cards or args.set or args.players:
        raise TabletopError("--cards, --set and --players go with a game, not with a sheet.")
    if not chooses and (found := recognise(args.game, surely=True)):
        try:
            game = load(found[0], **{found[1]: args.game})
        except TabletopError:
            print(f"Note: {found[0]} cannot use it, so it is drawn as a list.", file=sys.stderr)
        else:
            print(f"Note: Its names are those of {found[0]}, so it is drawn so.", file=sys.stderr)
            return game, found[1], args.game
    return None, "", args.game


def _of_game(game: Game, key: str, file: str, face: Face | None) -> "Printable":
    from widgets.printing.cards import printable
    from widgets.table.board import board_for

    sheets = of_game(game, {key: sheet_of(game, key).draft(file)} if file else {})
    if key in sheets:
        folder = file_of(file).parent if file else sheets[key].folder
        sheets[key] = sheets[key]._replace(face=face or sheets[key].face, folder=folder)
    board = board_for(game)
    return printable(board.title(), sheets.values(), board)
