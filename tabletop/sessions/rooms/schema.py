"""The tables of rooms.sqlite. A new format is a new entry, which starts from the last."""

FILE = "rooms.sqlite"

FORMATS = [
    [
        """CREATE TABLE pairings (
            id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT UNIQUE, open INTEGER, made REAL,
            host TEXT, page TEXT, title TEXT, hints INTEGER, clock INTEGER, settings TEXT
        )""",
        """CREATE TABLE rooms (
            code TEXT PRIMARY KEY, revision INTEGER, touched REAL, host TEXT, page TEXT,
            pairing INTEGER, record TEXT
        )""",
        # These two are long, so they are kept from the rows that every page watches.
        """CREATE TABLE settings (
            room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE, settings TEXT
        )""",
        "CREATE TABLE moves (room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE, moves TEXT)",
        """CREATE TABLE invitations (
            code TEXT PRIMARY KEY, room TEXT REFERENCES rooms ON DELETE CASCADE
        )""",
        """CREATE TABLE presence (
            room TEXT REFERENCES rooms ON DELETE CASCADE, device TEXT, heard REAL,
            PRIMARY KEY (room, device)
        )""",
        "CREATE TABLE names (device TEXT PRIMARY KEY, name TEXT, used REAL)",
        """CREATE TABLE results (
            room TEXT, number INTEGER, finished REAL, host TEXT, pairing INTEGER, game TEXT,
            record TEXT, save TEXT, PRIMARY KEY (room, number)
        )""",
    ],
    [  # A row for each move, so that a move costs the same however many came before it.
        """CREATE TABLE steps (
            room TEXT REFERENCES rooms ON DELETE CASCADE, step INTEGER, played TEXT,
            PRIMARY KEY (room, step)
        ) WITHOUT ROWID""",
        "INSERT INTO steps SELECT room, key + 1, value FROM moves, json_each(moves.moves)",
        "DROP TABLE moves",
    ],
]
