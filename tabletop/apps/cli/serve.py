"""`tabletop serve`."""

import argparse
import os
import sys
import threading
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ...classroom import schema
from ...hosting.database import on_a_network
from ...hosting.visitor import PUPIL, TEACHER
from ...lessons.files import is_lesson_file, page_of
from ...own_games import notebook_of
from ...support import resources
from ...support.errors import TabletopError, whole_number
from ..own_notebooks import with_own_games, with_own_lesson
from ..server import forks, limits, network
from ..server.door import Door
from .common import Commands

if TYPE_CHECKING:
    from ...classroom.classes import Classes
    from ...sessions.rooms.store import Rooms

SEATS = 100


def register(commands: Commands) -> None:
    parser = commands.add_parser("serve", help="open the dashboards in a browser")
    parser.set_defaults(run=run)
    parser.add_argument("game", nargs="?", metavar="FILE", help="your own game or lesson")
    parser.add_argument("--port", metavar="N", help="the first free one from 8866 by default")
    parser.add_argument("--no-browser", action="store_true")
    parser.add_argument(
        "--abandoned-after",
        default=120,
        metavar="SECONDS",
        help="when to end a page whose browser has gone; 120 by default",
    )
    room = parser.add_argument_group("for other devices on your network")
    company = room.add_mutually_exclusive_group()
    company.add_argument(
        "--classroom", action="store_true", help="serve a class, behind a join code"
    )
    company.add_argument(
        "--friends", action="store_true", help="play with friends, each at their own device"
    )
    room.add_argument("--host", metavar="ADDRESS", help="listen on this one address alone")
    room.add_argument("--max-visitors", metavar="N", help=f"people at a time; {SEATS} by default")
    room.add_argument("--data", metavar="FOLDER", help="where codes, rooms and results are kept")
    room.add_argument("--new-codes", action="store_true", help="lock out all who had the old ones")


def run(args: argparse.Namespace) -> None:
    with ExitStack() as held:
        _serve(args, held)


def _serve(args: argparse.Namespace, held: ExitStack) -> None:
    port = None if args.port is None else whole_number("--port", args.port, 1, 65535)
    patience = whole_number("--abandoned-after", args.abandoned_after, 1, 86_400)
    door, classes, rooms, seats, host = None, None, None, None, "127.0.0.1"
    if shared := args.classroom or args.friends:
        seats = whole_number("--max-visitors", args.max_visitors or SEATS, 1, 1000)
        host = args.host or network.EVERYWHERE
    elif args.host or args.max_visitors or args.data or args.new_codes:
        raise TabletopError(
            "--host, --max-visitors, --data and --new-codes need --classroom or --friends."
        )
    teaching = args.game is not None and is_lesson_file(args.game)
    game = held.enter_context(with_own_games(None if teaching else args.game))
    lesson = held.enter_context(with_own_lesson(args.game if teaching else None))
    capacity = limits.make_room(seats)
    listener = held.enter_context(network.listen(host, port))
    port = listener.getsockname()[1]
    if shared:
        door, classes = _prepare_classroom(args.data, args.new_codes, args.classroom, held)
        rooms = _prepare_rooms(door, args.new_codes, held)
    everywhere = host == network.EVERYWHERE
    hosts = (network.own_addresses() or ["127.0.0.1"]) if everywhere else [host]
    addresses = [f"http://{name}:{port}" for name in hosts]
    here = f"http://127.0.0.1:{port}" if everywhere else addresses[0]

    def ready() -> None:
        if door:
            (_announce_classroom if door.school else _announce_to_friends)(addresses, here, door)
        else:
            print(f"The games are at {here}/")
        start = f"{here}/voila/render/{notebook_of(game.name)}" if game else f"{here}/"
        if lesson:
            start = f"{here}/voila/render/lessons/teacher.ipynb"
            print(f"{lesson.title} is at {here}/voila/render/lessons/{page_of(lesson)}.ipynb")
            print(f"Its key and printouts are at {start}")
            print("After an edit, reload the page. A class keeps the lesson that it began with.")
        if game:
            print(f"{game.heading()} is at {start}")
            print(f"Its lab is at {here}/voila/render/playtest.ipynb")
            print("After an edit, reload the page.")
        if capacity.seats != seats and capacity.files is None:
            print(f"On Windows, {capacity.seats} pupils can join at once, and not {seats}.")
        elif capacity.seats != seats:
            print(
                f"This system allows only {capacity.files} open files, so {capacity.seats} pupils "
                f"can join at once, and not {seats}. For more, raise `ulimit -Hn`."
            )
        print("Press Ctrl-C to stop.", flush=True)
        if not args.no_browser:
            first = f"{here}/classroom" if door and door.school and not lesson else start
            page = f"{first}?join={door.codes[TEACHER]}" if door else start
            threading.Thread(target=_open_browser, args=(page,), daemon=True).start()

    notebooks = resources.folder("notebooks").resolve()
    resources.offer_template()
    os.chdir(notebooks)  # or kernels would import a checkout that happens to lie in this folder

    forks.preheat()  # before the slow imports, so that the two overlap
    # jsonschema would spend two seconds on a grammar that no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

    import asyncio

    from ..server import app

    if sys.platform == "win32":  # the only loop there that ZeroMQ can use
        asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())
    asyncio.run(
        app.run(listener, notebooks, addresses[0], door, classes, rooms, capacity, patience, ready)
    )


def _prepare_classroom(
    data: str | None, fresh: bool, school: bool, held: ExitStack
) -> tuple[Door, "Classes"]:
    from jupyter_core.paths import jupyter_data_dir

    from ...classroom.classes import Classes
    from ..server.classroom import class_pass
    from ..server.folder import claimed

    usual = Path(jupyter_data_dir(), "tabletop-classroom" if school else "tabletop-friends")
    folder = Path(data or usual).resolve()
    held.enter_context(claimed(folder))
    door, classes = Door(folder, fresh, school), Classes(folder / schema.FILE)
    for file in (classes.file, door.departures):
        held.callback(file.close)
        file.check()  # a damaged file should stop the teacher now, not a pupil later
    if fresh:
        classes.change_codes()
    door.issuers.append(partial(class_pass, classes))
    os.environ["LOKY_MAX_CPU_COUNT"] = "1"  # one pupil's playtest must not take every core
    print(f"Codes and results are kept in {folder}")
    if on_a_network(folder):
        print("That is a network drive, so saving is slower. --data can name a local folder.")
    return door, classes


def _prepare_rooms(door: Door, fresh: bool, held: ExitStack) -> "Rooms":
    from ...sessions.rooms.schema import FILE
    from ...sessions.rooms.store import Rooms
    from ..server.rooms import room_pass

    rooms = Rooms(door.folder / FILE)
    held.callback(rooms.file.close)
    rooms.file.check()
    rooms.forget_presence()
    if (
        fresh
    ):  # their invitations would still let people in, and their seats' devices are locked out
        rooms.close_all()
    door.issuers.append(partial(room_pass, rooms))
    return rooms


def _announce_to_friends(addresses: list[str], here: str, door: Door) -> None:
    print(f"You open       {here}/?join={door.codes[TEACHER]}   (keep it to yourself)")
    print('Choose "Play together", and send each friend the link that your room shows.')
    print(f"To open rooms of their own, friends go to {' or '.join(addresses)}")
    print(f"Join code      {door.codes[PUPIL]}")


def _announce_classroom(addresses: list[str], here: str, door: Door) -> None:
    import segno

    code = door.codes[PUPIL]
    picture = segno.make(f"{addresses[0]}/?join={code}")
    picture.terminal(compact="utf" in str(sys.stdout.encoding).lower())
    print(f"Pupils go to   {' or '.join(addresses)}")
    print(f"Join code      {code}")
    print(f"Teacher's code {door.codes[TEACHER]}   (keep it off the projector)")
    print(f"To project the address and the join code, open {here}/classroom")
    print(f"To start a class, open {here}/voila/render/lessons/teacher.ipynb")


def _open_browser(address: str) -> None:
    import webbrowser

    # With no screen, Python would start a text browser in this very terminal.
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & {
        *os.environ
    }
    if not (has_screen and webbrowser.open(address)):
        print("No browser could be opened. Open the address above in one.", flush=True)
