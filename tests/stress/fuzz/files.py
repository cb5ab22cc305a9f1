"""The files that people bring, each read and then used."""

import json

import numpy as np

from devices.bike.interface import BikeReading
from profiles.riders import RiderProfile
from profiles.settings import Settings
from profiles.workouts import limits
from profiles.workouts.builder import JOINERS_AND_MARKS
from profiles.workouts.files import OUR_FOLDER
from tests.stress.fuzz.mutations import in_json, in_text
from tests.stress.fuzz.target import Target
from trainer.errors import UserError

COURSE = """[COURSE HEADER]\nDESCRIPTION = Two steps\nFTP = 250\nMINUTES {unit}\n[END COURSE HEADER]
[COURSE DATA]\n0.00\t50\n0.50\t100\n0.50\tLAP\n0.50\t120\n1.33\t120\n[END COURSE DATA]
[COURSE TEXT]\n10\tSpin\t5\n[END COURSE TEXT]\n"""
SHORT_ZWO = """<?xml version="1.0"?>\n<workout_file>\n<name>A &amp; B</name>\n<ftpOverride>200</ftpOverride>
<workout>\n<Ramp Duration="9" PowerLow="0.4" PowerHigh="0.9" Cadence="90">
<textevent timeoffset="2" message="Go"/>\n</Ramp>\n<SteadyState Duration="5" Zone="2" ramptest="1"/>
<IntervalsT Repeat="2" OnDuration="3" OffDuration="4" OnPower="1.2" OffPower="0.5"/>
<FreeRide Duration="5"/>\n<MaxEffort Duration="5"/>\n</workout>\n</workout_file>\n"""


def _in_either(content, draw):
    return in_json(content, draw) or in_text(content, draw)


def _is_plain(text):
    return all(letter.isprintable() or letter in JOINERS_AND_MARKS for letter in text)


def _use_workout(path):
    from trainer.modes.workouts import plan_text
    from trainer.modes.workouts.plan import plan
    from trainer.modes.workouts.runner import WorkoutRunner
    from trainer.modes.workouts.workout_source import open_workout

    workout = open_workout(path)
    assert 1 <= workout.seconds <= limits.MAX_SECONDS
    assert all(step.seconds > 0 for step in workout.steps)
    planned = plan(workout, 200)
    assert all(
        map(_is_plain, [plan_text.headline(planned), *"\n".join(plan_text.describe(planned)).split("\n")])
    )
    json.dumps(json.loads(plan_text.as_json(planned)), allow_nan=False)
    follower = WorkoutRunner(workout, 700, cap_w=2000)
    for ride_s in sorted({*workout.starts_s[:20], *np.linspace(0, workout.seconds + 1, 10).tolist()}):
        follower.advance(ride_s, BikeReading(round(ride_s) % 400))
        assert follower.load is None or -1e-9 <= follower.load.watts <= 2000
        assert 0 <= follower.effort_pct <= 1000
        assert _is_plain(follower.progress().text or "")
    follower.stop()


def workouts(folder):
    """An input is a suffix, then the file."""

    def use(content):
        path = folder / f"ride.{content[:3].decode() if content[:3] in (b'erg', b'mrc') else 'zwo'}"
        path.write_bytes(content[3:])
        _use_workout(path)

    seeds = [f"zwo{SHORT_ZWO}".encode(), b"zwo" + (OUR_FOLDER / "quick-warm-up.zwo").read_bytes()]
    seeds += [(kind + COURSE.format(unit=unit)).encode() for kind, unit in (("erg", "WATTS"), ("mrc", "%"))]
    return Target(seeds, use, UserError, in_text)


def fit_workouts(folder):
    """An input is the records alone, so that a change to it is not stopped by the checksum."""
    from tests.rigs import workouts as fit

    def use(content):
        (folder / "ride.fit").write_bytes(fit.sealed(content))
        _use_workout(folder / "ride.fit")

    steps = [
        fit.fit_step(None, 50, 60, ends_by=fit.OPEN, intensity=fit.WARM_UP, name="Easy", index=0),
        fit.fit_step(8, 1300, 1340, notes="Go", second_target=fit.CADENCE, second_low=95, index=1),
        fit.fit_step(4, zone=1, intensity=fit.REST, index=2),
        fit.fit_repeat(1, 3),
        fit.fit_step(9, 220, 240, target=fit.HEART_RATE, index=4),
    ]
    return Target([fit.unsealed(fit.fit_bytes(*steps, order=order)) for order in "<>"], use, UserError)


def clips(folder):
    from tests.rigs.tracking import rows, save
    from trainer.realism.tracking.clip_file import read_recording
    from trainer.realism.tracking.play_on import continuation
    from trainer.review.file.game_file import decode, encode
    from trainer.review.tours.importing import tracked_game

    def use(content):
        recording = read_recording(folder / "clip.csv", content)
        try:
            played = continuation(recording, seed=1, frames=3)
            assert (np.abs(played.positions) < 100).all()
            decode(encode(tracked_game("A clip", recording)))
        except UserError as error:
            raise AssertionError("a clip that was read cannot be used") from error

    tables = rows(0, a_side=5), rows(0.4, a_side=5, scale=0.6), rows(0.2, hz=10)
    return Target([save(folder / "seed.csv", t).read_bytes() for t in tables], use, UserError, in_text)


def vendors(folder):
    """An input is a vendor's name and its files, with a form feed between each."""
    from tests.rigs.vendors import WRITERS, match
    from trainer.realism.tracking.providers import PROVIDERS
    from trainer.review.file.game_file import decode, encode
    from trainer.review.tours import import_play

    def use(content):
        name, *files = content.split(b"\f")
        if name.decode(errors="replace") not in WRITERS or not files:
            raise UserError("This describes no files.")
        paths = [folder / f"file{place}" for place in range(len(files))]
        for path, file in zip(paths, files, strict=True):
            path.write_bytes(file)
        for game in import_play(paths, name.decode()):
            decode(encode(game))

    def seed(name):
        frames = [frame for frame in match(PROVIDERS[name].usual_hz) if frame.period == 1 and frame.t <= 0.8]
        return "\f".join([name, *WRITERS[name](frames)]).encode()

    return Target(list(map(seed, WRITERS)), use, UserError, in_text)


def profiles(folder):
    from trainer.app.cli.history_tables import riders_table
    from trainer.history.database.database import open_database
    from trainer.history.database.profile_file import (
        make_profile,
        profile_as_json,
        profile_as_toml,
        read_profile_file,
    )
    from trainer.history.database.riders import add_rider, need_rider

    def read(content):
        path = folder / ("me.json" if content.startswith(b"{") else "me.toml")
        path.write_bytes(content)
        return make_profile(read_profile_file(path), RiderProfile(name="Sam"))

    def use(content):
        rider = read(content)
        assert read(profile_as_json(rider).encode()) == read(profile_as_toml(rider).encode()) == rider
        assert riders_table([rider]).replace("\n", "").isprintable()
        if rider not in stored:
            stored.add(rider)
            with open_database(folder, create=True) as database, database.writing():
                database.execute("DELETE FROM riders")
                add_rider(database, rider)
                assert need_rider(database, rider.name) == rider

    stored, rider = set(), RiderProfile(name="Zoë", weight_kg=61.5, load_cap_w=400)
    return Target(
        [write(rider).encode() for write in (profile_as_json, profile_as_toml)], use, UserError, _in_either
    )


def pairing(folder):
    from trainer.app.config.pairing import pairing_file, remember
    from trainer.app.daemon.device_factory import choose_bike

    path = pairing_file(folder, "home")

    def use(content):
        path.write_bytes(content)
        choose_bike(Settings(data_dir=folder))  # made, and never run

    remember(folder, "home", "tcp://127.0.0.1:36866", "A bike", power_scale=1.02)
    remember(folder, "home", "F2:00:00:00:00:02", "A strap", as_sensor=True)
    return Target([path.read_bytes()], use, UserError, _in_either)


def settings(folder):
    from trainer.app.config.settings import load_settings
    from trainer.app.daemon.device_factory import bike_options

    path = folder / "settings.toml"

    def use(content):
        path.write_bytes(content)
        read = load_settings({}, path)
        json.dumps(read.model_dump(mode="json"), allow_nan=False)
        bike_options(read.model_copy(update={"data_dir": folder}))

    usual = Settings(data_dir=folder).model_dump(mode="json", exclude_none=True)
    unusual = {
        "bike": "tcp://127.0.0.1:36866",
        "sensor": ["F2:00:00:00:00:02", "A strap"],
        "power_scale": [1.02, "A strap=0.98"],
        "power_curve": "0,5.2,0,0.02",
        "wheel_mm": 2105,
        "broker": "mqtts://me:secret@[::1]:8883",
        "duration": 30,
        "seed": 7,
    }
    seeds = [
        "".join(f"{key} = {json.dumps(each[key])}\n" for key in each).encode() for each in (usual, unusual)
    ]
    return Target(seeds, use, UserError, in_text)
