"""Riders, as a phone and the staff make and change them."""

from typer.testing import CliRunner

from profiles.settings import Settings
from sim.codes import DT
from trainer.app.cli.rider import app
from trainer.history.records.client import RecordsClient
from trainer.history.records.requests import Change, Changes, Join, Joining, RiderResponse


def join(folder, **joining):
    return RecordsClient(Settings(data_dir=folder)).ask(Join(joining=Joining(**joining)), RiderResponse)


def change_profile(rig, **changes):
    """As whoever is signed in at that station."""
    records = rig.records
    with records.changing():
        records.update(
            records.ask(Change(**records.signed_in.credentials, changes=Changes(**changes)), RiderResponse)
        )


def rider_command(folder, *words):
    done = CliRunner().invoke(app, [*map(str, words), "--data-dir", str(folder)])
    assert done.exit_code == 0, done.exception


def wait(rig, seconds):
    rig.now_s += seconds
    rig.play(2 * DT)
