import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from profiles.settings import Settings
from tests.rigs.processes import posix_only
from trainer.app.config.settings import load_settings
from trainer.errors import UserError


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    """The usual settings file, not yet written, on a machine with no settings of its own."""
    for name in [name for name in os.environ if name.startswith("TRAINER_")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr("trainer.app.config.settings.user_config_path", lambda _: tmp_path)
    return tmp_path / "settings.toml"


def refusal(flags, config=None):
    with pytest.raises(UserError) as refused:
        load_settings(flags, config)
    assert "\n" not in str(refused.value)
    return str(refused.value)


def test_defaults():
    found = load_settings({})
    assert (found.mode, found.format, found.level, found.minutes) == ("match", "8v8", "amateur", 10)
    assert (found.seed, found.bike, found.headset) == (None, "auto", "auto")


def test_flags_beat_the_environment_which_beats_the_file(file, monkeypatch):
    file.write_text("ftp = 100\nminutes = 1\nseed = 1\n")
    monkeypatch.setenv("TRAINER_FTP", "200")
    monkeypatch.setenv("TRAINER_MINUTES", "2")
    monkeypatch.setenv("TRAINER_SEED", "")
    found = load_settings({"ftp": "300"})
    assert (found.ftp, found.minutes, found.seed) == (300, 2, 1)


def test_which_file_is_read(file, tmp_path, monkeypatch):
    own, named = tmp_path / "bike-2" / "settings.toml", tmp_path / "named.toml"
    own.parent.mkdir()
    for path, ftp in ((file, 100), (own, 200), (named, 300)):
        path.write_text(f"ftp = {ftp}")
    assert load_settings({}).ftp == 100
    assert load_settings({"data_dir": own.parent}).ftp == 200
    assert load_settings({"data_dir": own.parent}, named).ftp == 300
    monkeypatch.setenv("TRAINER_CONFIG", str(named))
    assert load_settings({}).ftp == 300


def test_a_file_as_people_save_it(file):
    text = '\ufeff# mine\r\n\r\nLevel = "Semi Pro"\r\nBot-Skill = "1"\r\nFORMAT = "11V11"\r\nstation = 3\r\n'
    file.write_bytes(f'{text}bike = "KICKR 1A"\r\nrider = " Zoë "\r\nheadset = "NONE"'.encode())
    found = load_settings({})
    assert (found.level, found.bot_skill, found.format, found.station) == ("semi-pro", 1, "11v11", "3")
    assert (found.bike, found.rider, found.headset) == ("KICKR 1A", "Zoë", "none")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b'levle = "pro"', "levle: there is no such setting. Did you mean level?"),
        (b'level = "god"', "level: 'god' is not a choice. Give one of recreational, amateur, semi-pro, pro."),
        (b"ftp = 9000", "ftp: '9000' is too high. Give a number of watts from 30 to 700."),
        (b"ftp = nan", "ftp: 'nan' is"),
        (b"seed = true", "seed: 'True' is not a whole number"),
        (b'simulate = "maybe"', "simulate: 'maybe' is not a yes or a no"),
        (b"ftp = [1]", "ftp: a list"),
        (b"ftp = 100\nFTP = 200", "given twice"),
        (b"[trainer]\nftp = 100", "trainer: the file has no sections"),
        (b"\nlevel = pro", "line 2"),
        (rb'data_dir = "C:\Users\sam"', "line 1, column 17). Put a Windows path in single quotes"),
        (rb'data_dir = "C:\Gym"', "single quotes"),
        (rb'data_dir = "D:\trainer"', "data_dir: a backslash in it was read as a tab"),
        (b'station = "a/b"', "station: The station name"),
        ('rider = "Zoë"'.encode("utf-16"), "UTF-8"),
        pytest.param(b"a = " + b"[" * 5000, "deeply", id="nested"),
        pytest.param(b"#" * 70000, "65536", id="huge"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(file, content, named):
    file.write_bytes(content)
    line = refusal({})
    assert line.startswith(str(file))
    assert named in line


def test_a_windows_path_in_single_quotes_is_kept(file):
    file.write_bytes(rb"data_dir = 'D:\trainer'")
    assert str(load_settings({}).data_dir).endswith(r"D:\trainer")


@posix_only
def test_a_named_file_must_be_readable(tmp_path):
    assert "No such file" in refusal({}, tmp_path / "missing.toml")
    assert "directory" in refusal({}, tmp_path)


def test_a_bad_value_is_named_where_it_was_given(monkeypatch):
    monkeypatch.setenv("TRAINER_BOT_SKILL", "2")
    assert refusal({}).startswith("TRAINER_BOT_SKILL: '2' is too high")
    assert refusal({"bot_skill": "-1"}).startswith("--bot-skill: '-1' is too low")


def test_a_brokers_password_is_not_repeated():
    assert "hunter2" not in refusal({"broker": "mqt://me:hunter2@127.0.0.1"})


@pytest.mark.parametrize(
    ("key", "value", "named"),
    [
        ("bike", "tcp://", "tcp://HOST:PORT"),
        ("bike", "http://127.0.0.1:1", "tcp://HOST:PORT"),
        ("bike", "replay:", "replay:FILE"),
        ("sensor", ["Strap", "tcp://127.0.0.1:99999"], "tcp://HOST:PORT"),
        ("sensor", list("abcdefg"), "too many"),
        ("control", "hard", "slope"),
        ("power_scale", ["103"], "0.25 to 10"),
        ("power_scale", ["1,03"], "decimal point"),
        ("wheel_mm", "28", "circumference"),
        ("power_curve", "magic", "kinetic-road-machine"),
        ("load_cap", "0", "too low"),
    ],
)
def test_a_bad_bike_setting_names_its_flag_and_the_fix(key, value, named):
    line = refusal({key: value})
    assert line.startswith(f"--{key.replace('_', '-')}: ")
    assert named in line


def test_sensors_are_a_list_in_a_flag_a_variable_or_the_file(file, monkeypatch):
    file.write_text('sensor = ["Strap 1", "Cadence"]\ncontrol = "ERG"\npower_curve = [0, 3.26, 0, 0.0046]')
    assert (load_settings({}).sensor, load_settings({}).control) == (("Strap 1", "Cadence"), "erg")
    monkeypatch.setenv("TRAINER_SENSOR", "Strap 2, Pedals,")
    assert load_settings({}).sensor == ("Strap 2", "Pedals")
    assert load_settings({"sensor": ["A", "B"]}).sensor == ("A", "B")


def test_what_is_not_built_is_refused():
    assert refusal({"mode": "drills"}).startswith("--mode: ")


def test_simulate_chooses_the_devices_not_given_beside_it(file):
    file.write_text('bike = "KICKR"')
    found = load_settings({"simulate": True, "headset": "none"})
    assert (found.bike, found.headset) == ("sim", "none")


@pytest.mark.parametrize(
    ("flags", "minutes"),
    [({"duration": 30}, 10), ({"duration": 1200}, 21), ({"duration": 1200, "minutes": 2}, 2)],
)
def test_a_match_outlasts_the_duration_unless_its_length_is_given(flags, minutes):
    assert load_settings(flags).minutes == minutes


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(list(Settings.model_fields)), st.text() | st.floats() | st.integers())
def test_any_value_is_taken_or_refused_by_its_name(key, value):
    try:
        taken, line = load_settings({key: value}).model_fields_set, ""
    except UserError as error:
        taken, line = set(), str(error)
    assert key in taken or line.startswith(f"--{key.replace('_', '-')}: ")


@pytest.mark.parametrize("typed", ["4-4-2", "442", " 4 4 2 ", "4\u20134\u20132", "4_4_2"])
def test_a_formation_is_read_however_it_is_typed(typed):
    assert load_settings({"format": "11v11", "formation": typed}).formation == "4-4-2"


def test_a_formation_of_another_format_is_refused_with_the_choices():
    assert refusal({"opponent_formation": "4-4-2"}) == (
        "--opponent-formation: 8v8 has no formation '4-4-2': choose 3-3-1, 2-4-1, 3-2-2, or the format 11v11."
    )


def test_the_files_formation_gives_way_to_a_flags_format_unless_it_is_nobodys(file):
    file.write_text('format = "11v11"\nformation = 442\noffside = false')
    assert load_settings({}).settled().formation == "4-4-2"
    small = load_settings({"format": "9v9"}).settled()
    assert (small.formation, small.offside) == ("3-2-3", False)
    assert "--formation: 9v9 has no" in refusal({"format": "9v9", "formation": "4-4-2"})
    file.write_text('formation = "9-9-9"')
    assert "formation: 9v9 has no formation '9-9-9'" in refusal({"format": "9v9"})
