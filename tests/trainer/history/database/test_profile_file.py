import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.comfort import Comfort
from profiles.riders import RiderProfile
from trainer.errors import UserError
from trainer.history.database.profile_file import make_profile, profile_as_toml, read_profile_file

ZOE = RiderProfile(name="Zoë: 1,5", ftp_w=245, weight_kg=61.5, foot="left", position="left-back")


def read(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return make_profile(read_profile_file(folder / name))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.toml", profile_as_toml(ZOE)),
        ("a.toml", "\ufeff" + profile_as_toml(ZOE).replace("\n", "\r\n\r\n")),
        ("a.txt", "Name\t= 'Zoë: 1,5' # it's me\nFTP=245\nWeight='61,5'\nFOOT='Left'\nposition='Left Back'"),
        (
            "A.JSON",
            '\ufeff{"Name": "Zoë: 1,5",\r\n"FTP (W)": "245 W", "weightKg": 61.5, "foot": "LEFT",'
            ' "position": "left_back", "load cap": null}',
        ),
        ("a.json", '{"name":"Zoë: 1,5","ftp":245,"weight":"61,5 kg","foot":"left","position":"left-back"}'),
    ],
)
def test_profiles_as_people_save_them(tmp_path, name, content):
    assert read(tmp_path, name, content) == ZOE


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.toml", "name = Sam", "not TOML.*line 1.*straight quotes"),
        ("a.toml", 'name = "Sam"'.encode("utf-16"), "not UTF-8"),
        ("a.toml", 'name = "Sam"\nweight = "160 lb"', "weight: '160 lb'.*kilograms"),
        ("a.toml", 'name = "Sam"\nload_cap = "1,200"', "load_cap: '1,200'.*30 to 2000"),
        ("a.toml", 'name = "Sam"\nload_cap = 1,200', "not TOML.*line 2"),
        ("a.json", '{"name": "Sam",\n"weight": 61,5}', "not JSON.*line 2"),
        ("a.toml", 'name = "Sam"\nftp = true', "ftp: 'True'"),
        ("a.toml", 'name = "Sam"\nftp = nan', "ftp: 'nan'"),
        ("a.toml", 'name = "Sam"\nfpt = 200', "fpt: .*no such field"),
        ("a.toml", '[rider]\nname = "Sam"', "no sections"),
        ("a.toml", "v = 2\npin = 1", "version 1.*Upgrade"),
        ("a.json", '{"name": "Sam", "ftp": 200, "ftp": 300}', "given twice"),
        ("a.json", '{"name": "\\ud800"}', "name: .*invisible"),
        ("a.json", '[{"name": "Sam"}]', "not one rider"),
        pytest.param("a.json", "[" * 60000, "Nested too deeply", id="deep"),
        pytest.param("a.toml", "#" * 70000, "over 65536 characters", id="long"),
    ],
)
def test_a_refusal_names_the_cause(tmp_path, name, content, cause):
    with pytest.raises(UserError, match=cause):
        read(tmp_path, name, content)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.sampled_from("a\"'\\#=:1,5\u200d😀"), max_size=12))
def test_any_name_survives_export_and_import(tmp_path_factory, middle):
    rider = RiderProfile(name=f"<{middle}>")
    assert tomllib.loads(profile_as_toml(rider))["name"] == rider.name
    assert read(tmp_path_factory.getbasetemp(), "name.toml", profile_as_toml(rider)) == rider


def test_comfort_is_written_flat_and_a_file_without_it_has_the_usual(tmp_path):
    comfort = Comfort(layout="left-only", vignette=False, eye_height_m=1.55, reach_deg=60)
    rider = RiderProfile(name="Sam", comfort=comfort)
    typed = 'name = "Sam"\nlayout = "Left Only"\nvignette = "off"\neye_height = "1,55 m"\nreach = "60°"'
    assert read(tmp_path, "a.toml", typed) == read(tmp_path, "a.toml", profile_as_toml(rider)) == rider
    assert read(tmp_path, "a.toml", 'v = 1\nname = "Sam"\nftp_w = 200.0').comfort == Comfort()
    with pytest.raises(UserError, match=r"yaw_gain: '9'.*1 to 2\.5"):
        read(tmp_path, "a.toml", 'name = "Sam"\nyaw_gain = 9')
