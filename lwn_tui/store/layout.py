"""The layout of a table's SQLite file, and how its rows are encoded."""

import json
import sqlite3
import zlib

from lwn_tui.state.delta import Json

FORMAT = 2

# Steps that have been undone have numbers below 0, the next to redo lowest. An amendment's `superseded` rows are the
# steps that it replaced or, while it is undone, those that it made.
JOURNAL = (
    "CREATE TABLE journal (game TEXT, step INTEGER, id TEXT, entry BLOB, changes BLOB, PRIMARY KEY (game, step))",
    "CREATE TABLE superseded (amendment TEXT, offset INTEGER, id TEXT, entry BLOB, changes BLOB,"
    " PRIMARY KEY (amendment, offset))",
)
TABLES = (
    "CREATE TABLE facts (game TEXT, name TEXT, data TEXT, PRIMARY KEY (game, name)) WITHOUT ROWID",
    "CREATE TABLE state (game TEXT, name TEXT, data TEXT, PRIMARY KEY (game, name))",
    "CREATE TABLE rulesets (digest TEXT PRIMARY KEY, data TEXT)",
    "CREATE TABLE seats (name TEXT PRIMARY KEY, data TEXT)",
    *JOURNAL,
)
# What reading a damaged row raises. Text that is not UTF-8 gives a ValueError too.
UNREADABLE = (ValueError, TypeError, zlib.error)


def as_text(data: Json) -> str:
    return json.dumps(data, separators=(",", ":"))


def packed(data: Json) -> bytes:
    """Compression makes a step small, and its checksum shows up any damage."""
    packer = zlib.compressobj(1, wbits=12, memLevel=4)  # with the usual sizes, setting up takes most of the time
    return packer.compress(as_text(data).encode()) + packer.flush()


def unpacked(blob: bytes) -> Json:
    return json.loads(zlib.decompress(blob))


def connect(path: object, timeout: float = 5) -> sqlite3.Connection:
    connection = sqlite3.connect(str(path), timeout=timeout, isolation_level=None)
    connection.text_factory = bytes.decode  # so that bad UTF-8 is a ValueError, not SQLite's "cannot use the file"
    return connection


def make_durable(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA cache_size = -256")  # KB; the state is in memory already, and the rules are read once
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # without it macOS leaves a write in the drive's cache


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def sound(connection: sqlite3.Connection) -> bool:
    """Whether every page and every row can be read."""
    try:
        if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
            return False
        for table in ("facts", "state", "rulesets", "seats"):
            for (data,) in connection.execute(f"SELECT data FROM {table}"):
                json.loads(data)
        compressed = format_of(connection) > 1
        for table in ("journal", "superseded") if compressed else ("journal",):
            for row in connection.execute(f"SELECT entry, changes FROM {table}"):
                for cell in row:
                    (zlib.decompress if compressed else json.loads)(cell)
    except (sqlite3.Error, *UNREADABLE):
        return False
    return True
