import json
import os
from pathlib import Path

import pytest

from trainer.app.config import pairing
from trainer.app.config.pairing import PairedDevice, PairedRemote, Pairing
from trainer.errors import UserError

BIKE, STRAP = "F2:00:00:00:00:01", "F2:00:00:00:00:02"
FIRST_VERSION = {
    "version": 1,
    "bike": {"address": BIKE, "name": "Trainer", "power_scale": 0.9},
    "sensors": [{"address": STRAP, "name": "Strap", "power_scale": 1.0}],
}


def stored(folder, content):
    path = pairing.pairing_file(folder, "home")
    path.parent.mkdir()
    path.write_bytes(content)
    return path


def test_each_station_has_its_own_devices_and_looking_writes_nothing(tmp_path):
    assert pairing.load(tmp_path, "home") == Pairing()
    pairing.forget(tmp_path, "home", BIKE)
    assert not list(tmp_path.iterdir())

    pairing.remember(tmp_path, "home", BIKE, "Trainer", power_scale=0.9)
    pairing.remember(tmp_path, "home", STRAP, "Strap", as_sensor=True)
    assert json.loads(pairing.pairing_file(tmp_path, "home").read_text()) == {
        "version": 3,
        "bike": FIRST_VERSION["bike"] | {"confirmed": True},
        "sensors": [FIRST_VERSION["sensors"][0] | {"confirmed": True}],
        "remotes": [],
    }
    assert pairing.load(tmp_path, "gym-2") == Pairing()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_version_opens_however_an_editor_saved_it(tmp_path, encoding):
    stored(tmp_path, json.dumps(FIRST_VERSION, indent=1).replace("\n", "\r\n").encode(encoding))
    assert [(d.name, d.power_scale) for d in pairing.load(tmp_path, "home").devices] == [
        ("Trainer", 0.9),
        ("Strap", 1.0),
    ]


def test_a_first_version_bike_with_no_scale_stays_unconfirmed_until_it_is_paired_itself(tmp_path):
    stored(tmp_path, json.dumps(FIRST_VERSION).replace("0.9", "1.0").encode())
    pairing.remember(tmp_path, "home", "F2:00:00:00:00:03", "Pedals", as_sensor=True)
    assert [d.confirmed for d in pairing.load(tmp_path, "home").devices] == [False, True, True]
    assert pairing.remember(tmp_path, "home", BIKE, "Trainer") == pairing.load(tmp_path, "home").bike
    assert pairing.load(tmp_path, "home").bike.confirmed


def test_a_file_that_release_0_1_wrote_opens_whole_and_takes_a_remote(tmp_path):
    path = stored(tmp_path, released := Path(__file__).with_name("pairing_version_1.json").read_bytes())
    before = pairing.load(tmp_path, "home")
    assert path.read_bytes() == released
    assert [(d.address, d.name, d.power_scale, before.role(d)) for d in before.devices] == [
        (BIKE, "KICKR CORE B1CE", 0.9, "bike"),
        (STRAP, "Pulsmåler", 1.0, "sensor"),
        ("tcp://192.0.2.7:36866", "Pedals", 1.03, "sensor"),
    ]
    remote = PairedRemote(address="F2:00:00:00:00:09", name="Clicker")
    pairing.remember_remote(tmp_path, "home", remote)
    assert pairing.load(tmp_path, "home") == before.model_copy(update={"remotes": (remote,)})


def test_a_remote_that_has_moved_replaces_itself_and_a_third_is_refused(tmp_path):
    for host, known_as in ((1, "left"), (2, "right"), (3, "left")):
        remote = PairedRemote(address=f"tcp://192.0.2.{host}:1", name="Phone", id=known_as)
        pairing.remember_remote(tmp_path, "home", remote)
    assert [(r.id, r.address[-3]) for r in pairing.load(tmp_path, "home").remotes] == [
        ("right", "2"),
        ("left", "3"),
    ]
    with pytest.raises(UserError, match="takes 2 remotes"):
        pairing.remember_remote(tmp_path, "home", PairedRemote(address="A", name="Third"))


def test_a_device_keeps_its_scale_and_has_one_role(tmp_path):
    stored(tmp_path, json.dumps(FIRST_VERSION).encode())
    pairing.remember(tmp_path, "home", BIKE.lower(), "Pedals", as_sensor=True)
    pairing.forget(tmp_path, "home", STRAP)
    pedals = PairedDevice(address=BIKE.lower(), name="Pedals", power_scale=0.9)
    assert pairing.load(tmp_path, "home") == Pairing(sensors=(pedals,))


def test_sensors_have_a_limit(tmp_path):
    for number in range(pairing.MAX_SENSORS):
        pairing.remember(tmp_path, "home", f"A{number}", "Strap", as_sensor=True)
    with pytest.raises(UserError, match="takes 6 sensors"):
        pairing.remember(tmp_path, "home", "B", "Strap", as_sensor=True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON.*line 1"),
        (b'{"version": 1,\n"bike": {"addr', "not JSON.*line 2"),
        (b"\xff\x00\xfe", "not JSON"),
        (b"[" * 60000, "not JSON"),
        (b" " * 70000, "over 65536 bytes"),
        (b"[]", "no version"),
        (b'{"version": 4, "bikes": []}', "newer football-trainer"),
        (b'{"version": 1, "sensor": []}', "sensor: Extra"),
        (b'{"version": 1, "bike": {"address": "A", "name": "", "power_scale": NaN}}', "bike.power_scale"),
        (json.dumps(FIRST_VERSION).replace(STRAP, BIKE).encode(), "there twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_newer_file_is_named_and_left_alone(tmp_path, content, cause):
    path = stored(tmp_path, content)
    with pytest.raises(UserError, match=cause):
        pairing.remember(tmp_path, "home", BIKE, "Trainer")
    with pytest.raises(UserError, match=r"home\.json"):
        pairing.forget(tmp_path, "home", BIKE)
    assert path.read_bytes() == content


def test_a_failed_write_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = stored(tmp_path, content := json.dumps(FIRST_VERSION).encode())
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(UserError, match="No space left"):
        pairing.forget(tmp_path, "home", BIKE)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], content)
