"""`trainer bike scan`, `pair`, `forget` and `record`."""

import json
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from devices.bike.packet_log import MAX_SECONDS
from trainer.app.cli.station_options import (
    AsJson,
    Config,
    DataDir,
    Station,
    Text,
    Texts,
    option,
    settings_from,
)
from trainer.errors import UserError
from trainer.text import one_line

SCAN_S = 5.0
LONGEST_SCAN_S = 120
NONE_HEARD = "No bike or sensor was heard. Pedal to wake it, and close any other app that is connected to it."

Device = Annotated[
    str | None, typer.Argument(metavar="DEVICE", help="Its whole name, its address or tcp://HOST:PORT.")
]


class DeviceRole(StrEnum):
    BIKE = "bike"
    SENSOR = "sensor"
    REMOTE = "remote"


def scan(
    seconds: Annotated[float, typer.Option(metavar="N", help="How long to listen.")] = SCAN_S,
    everything: Annotated[
        bool, typer.Option("--all", help="Also list devices that do not say what they measure.")
    ] = False,
    station: Station = None,
    data_dir: DataDir = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """List the bikes, sensors and remotes that are near, and those that are paired."""
    import asyncio

    from devices.bike import scan
    from trainer.app.bike_setup.listing import rows_of, table
    from trainer.app.bike_setup.radio import link_errors_to_the_user, real_transports
    from trainer.app.config import pairing

    _check_seconds(seconds, LONGEST_SCAN_S)
    settings = settings_from(config, station=station, data_dir=data_dir)
    with link_errors_to_the_user():
        heard = asyncio.run(scan.scan(seconds, real_transports().network))
    try:
        paired = pairing.load(settings.data_dir, settings.station)
    except UserError as error:
        _remark(f"trainer: {error}")
        paired = pairing.Pairing()
    rows = rows_of(heard, paired)
    shown = [row for row in rows if everything or row.abilities or row.paired]
    if as_json:
        print(json.dumps({"devices": [asdict(row) for row in shown]}))
        return
    if shown:
        print(table(shown), flush=True)
    if not any(row.heard for row in shown):
        _remark(NONE_HEARD)
    elif paired.bike is None or not paired.bike.confirmed:
        _remark('Choose yours with `trainer bike pair "ITS WHOLE NAME"`, or by its address.')
    if heard and all(device.on_network and device.signal_dbm is None for device in heard):
        _remark("Nothing was heard over Bluetooth. `trainer doctor` checks the adapter.")
    if hidden := len(rows) - len(shown):
        _remark(f"Other devices: {hidden}. Some bikes do not say what they measure; --all lists them.")


def pair(
    device: Device = None,
    role: Annotated[
        DeviceRole | None,
        typer.Option("--as", case_sensitive=False, help="Otherwise told by what it measures."),
    ] = None,
    power_scale: Annotated[Text, option("X", "Multiply its power by this.")] = None,
    station: Station = None,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Confirm a bike, a sensor or a remote as yours. A bike gets no resistance until you have."""
    from trainer.app.bike_setup import pair as pairs

    if device is None:
        raise UserError("Name the device to pair. `trainer bike scan` lists those that are near.")
    settings = settings_from(config, station=station, data_dir=data_dir)
    scale = None if power_scale is None else pairs.parse_scale(power_scale)
    print(one_line(pairs.pair(settings, device, role, scale)))


def forget(
    device: Device = None,
    everything: Annotated[bool, typer.Option("--all", help="Every device of the station.")] = False,
    station: Station = None,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Stop using a paired bike, sensor or remote."""
    from trainer.app.bike_setup import pair as pairs

    settings = settings_from(config, station=station, data_dir=data_dir)
    if everything == (device is not None):
        raise UserError(f"Give either one device or --all. {pairs.what_is_paired(settings)}")
    for sentence in pairs.forget(settings, device):
        print(one_line(sentence))


def record(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file for the log.")],
    seconds: Annotated[
        float, typer.Option(metavar="N", show_default=False, help="Stop this long after connecting.")
    ] = MAX_SECONDS,
    bike: Annotated[Text, option("WHICH", "auto, a name, an address or tcp://HOST:PORT.")] = None,
    sensor: Annotated[Texts, option("WHICH", "A further sensor. May be repeated.")] = None,
    station: Station = None,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Log the raw packets of the bike and its sensors, for a bug report.

    It only reads, and the log holds no address. `trainer run --bike replay:FILE` plays it back.
    """
    from trainer.app.bike_setup import record as recorder

    _check_seconds(seconds, MAX_SECONDS)
    settings = settings_from(config, bike=bike, sensor=sensor, station=station, data_dir=data_dir)
    print(one_line(recorder.record(settings, file, seconds, _remark)))


def _check_seconds(seconds: float, most: int) -> None:
    if not 0 < seconds <= most:
        raise UserError(f"--seconds: {seconds:g} is out of range. Give seconds above 0 and up to {most}.")


def _remark(sentence: str) -> None:
    typer.echo(one_line(sentence), err=True)
