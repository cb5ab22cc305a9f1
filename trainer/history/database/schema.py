"""The tables. A file's version is the number of migrations it has had: add to the list, never edit it."""

APPLICATION_ID = int.from_bytes(b"FbTr")

COPIED = (
    "number, name_key, name, identity, ftp_w, ftp_given, weight_kg, foot, position, load_cap_w, comfort, "
    "private, pin_hash"
)
_COPY = f"INSERT INTO rider_copies SELECT {COPIED}, copy FROM riders, (SELECT 1 AS copy UNION SELECT 2)"
_COPY_NEW = f"{_COPY} WHERE number = new.number;"
_FORGET_OLD = "DELETE FROM rider_copies WHERE number = +old.number;"  # with no type, as the key has


MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE riders (
    number INTEGER PRIMARY KEY,
    name_key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    ftp_w REAL NOT NULL,
    weight_kg REAL,
    foot TEXT NOT NULL,
    position TEXT NOT NULL,
    load_cap_w REAL
)""",
        """CREATE TABLE sessions (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    rider INTEGER NOT NULL REFERENCES riders ON DELETE CASCADE,
    station TEXT NOT NULL,
    started_unix_s INTEGER NOT NULL,
    utc_offset_s INTEGER NOT NULL,
    title TEXT NOT NULL,
    ftp_w REAL NOT NULL,
    weight_kg REAL,
    finished INTEGER NOT NULL,
    score_home INTEGER NOT NULL,
    score_away INTEGER NOT NULL,
    summary TEXT NOT NULL,
    settings TEXT NOT NULL,
    ratings TEXT
)""",
        "CREATE INDEX sessions_by_time ON sessions (started_unix_s)",
        "CREATE INDEX sessions_by_rider ON sessions (rider, started_unix_s)",
        """CREATE TABLE samples (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    second INTEGER NOT NULL,
    power_w INTEGER,
    cadence_rpm REAL,
    heart_rate_bpm INTEGER,
    target_w INTEGER,
    lap INTEGER NOT NULL,
    PRIMARY KEY (session, second)
) WITHOUT ROWID""",
    ),
    (
        "ALTER TABLE riders ADD COLUMN comfort TEXT",
        "ALTER TABLE sessions ADD COLUMN report TEXT",
        "ALTER TABLE sessions ADD COLUMN tally TEXT",
        "ALTER TABLE sessions ADD COLUMN measured_ftp_w REAL",
        "ALTER TABLE riders ADD COLUMN private INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE riders ADD COLUMN pin_hash TEXT",
        "ALTER TABLE riders ADD COLUMN wrong_pins INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE riders ADD COLUMN guessed_unix_s REAL NOT NULL DEFAULT 0",
        # It outlasts the session, so that one which was deleted does not come back when it is sent again.
        "CREATE TABLE receipts (digest TEXT PRIMARY KEY) WITHOUT ROWID",
    ),
    (
        "ALTER TABLE riders ADD COLUMN identity TEXT",
        # A station that was off when a rider was deleted asks about them later.
        "CREATE TABLE departed (identity TEXT PRIMARY KEY) WITHOUT ROWID",
    ),
    (
        "UPDATE riders SET identity = identity_by_name(name) WHERE identity IS NULL",
        "CREATE UNIQUE INDEX riders_by_identity ON riders (identity)",
        # 200 W was stored for whoever gave none. With a cap or a test, someone has at least thought about it.
        "ALTER TABLE riders ADD COLUMN ftp_given INTEGER NOT NULL DEFAULT 1",
        """UPDATE riders SET ftp_given = 0 WHERE ftp_w = 200 AND load_cap_w IS NULL
    AND number NOT IN (SELECT rider FROM sessions WHERE measured_ftp_w IS NOT NULL)""",
        # Sessions that were being held for a kiosk knew their rider only by name.
        "ALTER TABLE sessions ADD COLUMN by_identity INTEGER NOT NULL DEFAULT 0",
        # A clock can be wrong, so what is newest goes by the order stored.
        "CREATE INDEX sessions_in_order ON sessions (rider)",
        # An FTP that is still that of the test with the latest date gives way to the test stored last.
        """UPDATE riders SET ftp_w = (SELECT measured_ftp_w FROM sessions
        WHERE rider = riders.number AND measured_ftp_w IS NOT NULL ORDER BY number DESC)
    WHERE ftp_w = (SELECT measured_ftp_w FROM sessions
        WHERE rider = riders.number AND measured_ftp_w IS NOT NULL
        ORDER BY started_unix_s DESC, number DESC)""",
        # A damaged PIN, privacy flag or cap can look well formed. Two copies outvote it.
        f"CREATE TABLE rider_copies ({COPIED}, copy, PRIMARY KEY (number, copy)) WITHOUT ROWID",
        _COPY,
        f"CREATE TRIGGER rider_added AFTER INSERT ON riders BEGIN {_COPY_NEW} END",
        f"CREATE TRIGGER rider_changed AFTER UPDATE ON riders BEGIN {_FORGET_OLD} {_COPY_NEW} END",
        f"CREATE TRIGGER rider_deleted AFTER DELETE ON riders BEGIN {_FORGET_OLD} END",
    ),
    (
        "ALTER TABLE riders ADD COLUMN plan TEXT",
        "ALTER TABLE riders ADD COLUMN league TEXT",
        "ALTER TABLE sessions ADD COLUMN part TEXT",
    ),
)
