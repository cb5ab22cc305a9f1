import base64
import zlib

import pytest

from tests.rigs.history import REPORT, SCANNING, moment, ratings_of, record, sessions, store
from trainer.errors import UserError
from trainer.history.database.database import open_database
from trainer.history.database.reports import read_report
from trainer.history.records.session_upload import pack, store_once, unpack


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"score":75', f'"score":{10**400}'),
        ('"home":2', f'"home":{2**63}'),
        ('"seed":7', '"seed":NaN'),
        ("2026-03-14T07", "0001-01-01T00"),
        ('"title":"', '"title":"' + "x" * 70_000),
    ],
    ids=["rating", "goals", "setting", "date", "title"],
)
def test_a_session_that_would_spoil_the_history_or_the_leaderboard_is_refused(old, new, tmp_path):
    record(tmp_path)
    with open_database(tmp_path) as database:
        packed = pack(database, sessions(tmp_path)[0])
    assert unpack(packed).progress.score.home == 2
    changed = zlib.decompress(base64.b64decode(packed)).decode().replace(old, new)
    with pytest.raises(UserError, match="no ride can have"):
        unpack(base64.b64encode(zlib.compress(changed.encode())).decode())


def test_picture_choice_and_the_moments_reach_the_kiosk(tmp_path):
    ratings = ratings_of((9, 10), (1, 2), habits=[SCANNING.model_copy(update={"formula": 2})])
    report = REPORT.model_copy(update={"reading_tip": "Look.", "moments": [moment()] * 3})
    store(tmp_path, ratings=ratings, report=report, settings={"intensity": "tempo", "questions": False})
    with open_database(tmp_path) as station, open_database(tmp_path / "kiosk", create=True) as kiosk:
        (sent,) = sessions(tmp_path)
        store_once(kiosk, "home", unpack(pack(station, sent)))
        assert read_report(kiosk, sent.id) == report
    assert (sessions(tmp_path / "kiosk"), sent.ratings) == ([sent], ratings)
