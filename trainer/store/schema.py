"""The tables. A file's version is the number of migrations it has had: add to the list, never edit it."""

APPLICATION_ID = int.from_bytes(b"FbTr")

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
)
