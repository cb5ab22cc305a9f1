"""Judges what a station left on the disk. The history is read with plain SQL, from a copy."""

import json
import math
import shutil
import sqlite3
import tempfile
import zlib
from contextlib import closing
from pathlib import Path

from trainer.errors import UserError
from trainer.review.file.game_file import read_game
from trainer.review.replay.verifying import verify_game

_STORED = """SELECT id, name, finished, summary, (SELECT count(*) FROM samples WHERE session = s.number)
    FROM sessions AS s JOIN riders ON riders.number = s.rider"""


def audit_history(ledger, data_dir):
    """A copy, so that it is the next station which has to recover a dead one's log."""
    with tempfile.TemporaryDirectory() as copy:
        for file in data_dir.glob("history.sqlite3*"):
            shutil.copy(file, copy)
        with closing(sqlite3.connect(Path(copy, "history.sqlite3"))) as database:
            verdict = database.execute("PRAGMA integrity_check").fetchall()
            if verdict != [("ok",)] or database.execute("PRAGMA foreign_key_check").fetchall():
                ledger.breach("rides whole", f"the history is damaged: {verdict}")
            stored = {row[0]: row[1:] for row in database.execute(_STORED)}
    if strays := stored.keys() - ledger.rides.keys():
        ledger.breach("rides whole", f"a guest's ride, or one never played, is stored: {strays}")
    for session_id, ride in ledger.rides.items():
        if fault := _fault_in(ride, stored.get(session_id)):
            ledger.breach("rides whole", f"{fault}: {ride}, stored as {stored.get(session_id)}")
        lost_s = math.floor(ride.played_s) - (stored[session_id][3] if session_id in stored else 0)
        if ride.ended_on:
            ledger.measure(
                f"seconds of a ride lost when the process ended on {ride.ended_on}", max(lost_s, 0)
            )


def _fault_in(ride, stored):
    if stored is None:
        return None if ride.safe_s is None else "a ride is missing"
    rider, is_finished, summary, seconds = stored
    least = math.floor((ride.safe_s or 0) - ride.doubt_s) - (not ride.is_safely_finished)
    faults = {
        "it is another rider's": rider != ride.rider,
        "seconds are missing": seconds < least,
        "seconds were made up": seconds > ride.played_s + ride.doubt_s + 0.1,
        "it is not finished": ride.is_safely_finished and not is_finished,
        "it is not as long as was announced": is_finished and ride.announced_s not in (None, seconds),
        "it has no summary": not json.loads(summary),
    }
    return next((fault for fault, holds in faults.items() if holds), None)


def audit_games(ledger, data_dir):
    """Every file, whether or not its save was answered. One that has not changed is verified once."""
    files = {file.stem: file for file in data_dir.glob("games/*.ftgame")}
    if missing := ledger.games - files.keys():
        ledger.breach("games whole", f"saves that were answered ok have no file: {missing}")
    for name, file in sorted(files.items()):
        if ledger.verified.get(name) == (checksum := zlib.crc32(file.read_bytes())):
            continue
        ledger.verified[name] = checksum
        try:
            if not (verdict := verify_game(read_game(file))).match:
                ledger.breach("games whole", f"{name}: {' '.join(verdict.words)}")
        except UserError as error:
            ledger.breach("games whole", f"{name}: {error}")
    ledger.seen["saves answered ok"], ledger.seen["game files verified"] = len(ledger.games), len(files)
