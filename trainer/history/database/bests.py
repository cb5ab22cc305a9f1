"""Personal bests in the drills. They are read from the sessions, so deleting one takes its best with it."""

from datetime import datetime

from profiles.scenario import SCENARIO
from trainer.bus.messages import Payload
from trainer.history.database.database import Database
from trainer.history.database.sessions import ridden_by, start_of

# With one max() in a group, SQLite takes the other columns from its row. Of equal scores, the first stands.
_BESTS = """SELECT name AS rider, id AS session, started_unix_s, utc_offset_s,
        json_extract(tally, '$.drill.name') AS drill, json_extract(tally, '$.drill.title') AS title,
        json_extract(settings, '$.level') AS level, json_extract(settings, '$.legs') AS legs,
        json_extract(tally, '$.drill.reps') AS reps, json_extract(tally, '$.drill.won') AS won,
        count(*) AS runs, max(json_extract(tally, '$.drill.won') * 1e12 - sessions.number)
    FROM sessions JOIN riders ON riders.number = sessions.rider
    WHERE {whose} AND NOT json_extract(settings, '$.adapt')
        AND drill != ?
        AND json_array_length(tally, '$.drill.results') = json_extract(tally, '$.drill.reps')
        AND NOT (drill IS NULL OR level IS NULL OR legs IS NULL OR won IS NULL)
    GROUP BY name_key, drill, level, legs, reps ORDER BY name_key, drill, level, legs, reps"""


class Best(Payload):
    """Also what `--json` prints: fields may be added, and none is ever renamed or removed."""

    rider: str
    drill: str
    title: str
    level: str
    legs: str
    reps: int
    won: int
    runs: int
    session: str
    set_at: datetime


def read_bests(database: Database, rider: str | None = None) -> list[Best]:
    """Only of runs that were played to the last rep at a fixed level. Anyone can draw an easy scenario."""
    whose, keys = ridden_by(rider)
    rows = database.execute(_BESTS.format(whose=whose), (*keys, SCENARIO))
    return [Best.model_validate(dict(row) | {"set_at": start_of(database, row)}) for row in rows]
