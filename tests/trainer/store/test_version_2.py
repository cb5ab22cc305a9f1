import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from profiles.comfort import Comfort
from trainer.errors import UserError
from trainer.store.bests import read_bests
from trainer.store.database import FILE_NAME, open_database
from trainer.store.privacy import check_pin, read_privacy
from trainer.store.reports import read_report
from trainer.store.riders import list_riders
from trainer.store.sessions import list_sessions


def test_version_2_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.executescript(Path(__file__).with_name("version_2.sql").read_text(encoding="utf-8"))

    with open_database(tmp_path) as database:
        (rider,) = list_riders(database)
        assert (rider.name, rider.load_cap_w) == ("Zoë", 300)
        assert rider.comfort == Comfort(layout="left-only", reach_deg=60)

        reports = {session.title: read_report(database, session.id) for session in list_sessions(database)}
        assert {title: len(each.receptions) for title, each in reports.items()} == {"get-open": 2, "match": 1}
        assert [(best.drill, best.won, best.reps) for best in read_bests(database)] == [("get-open", 2, 3)]

        locked = read_privacy(database, "Zoë")
        check_pin(database, locked, "2468", 0)
        with pytest.raises(UserError):
            check_pin(database, locked, "1357", 0)
