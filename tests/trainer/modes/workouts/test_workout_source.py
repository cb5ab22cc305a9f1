import pytest

from tests.rigs.workouts import steady, zwo_text
from trainer.errors import UserError
from trainer.modes.workouts.workout_source import find_named_workout, find_workout


@pytest.fixture
def save(tmp_path, monkeypatch):
    (tmp_path / "workouts").mkdir()
    monkeypatch.chdir(tmp_path)
    return lambda path, seconds=7: (tmp_path / path).write_text(zwo_text(steady(seconds, 1)))


@pytest.mark.parametrize("name", ["ramp-test", "Ramp Test", " ramp_test "])
def test_ours_need_no_data_folder(tmp_path, name):
    assert find_workout(name, tmp_path / "absent").is_ramp_test


@pytest.mark.parametrize("find", [find_workout, find_named_workout])
@pytest.mark.parametrize("name", ["week-1.5", "Week 1.5.ZWO", "4x4"])
def test_the_riders_folder_is_searched_and_wins(tmp_path, save, find, name):
    save("workouts/Week 1.5.ZWO")
    save("workouts/4x4.zwo")
    assert find(name, tmp_path).seconds == 7


@pytest.mark.parametrize("path", ["{}/other.zwo", "workouts/../other.zwo", "./other.zwo", "other.zwo"])
def test_only_the_local_form_opens_a_path(tmp_path, save, path):
    save("other.zwo")
    assert find_workout(path.format(tmp_path), tmp_path).seconds == 7
    with pytest.raises(UserError, match="There is no workout"):
        find_named_workout(path.format(tmp_path), tmp_path)


@pytest.mark.parametrize("find", [find_workout, find_named_workout])
@pytest.mark.parametrize("name", ["", "..", "../a", "a\0.zwo", "/a\0.zwo", "x" * 5000 + ".zwo"], ids=range(6))
def test_an_odd_name_is_only_an_error(tmp_path, save, find, name):
    with pytest.raises(UserError):
        find(name, tmp_path)


def test_two_files_with_one_name_are_not_chosen_between(tmp_path, save):
    save("workouts/a.zwo")
    save("workouts/a.erg")
    with pytest.raises(UserError, match=r"could be 'a\.erg' or 'a\.zwo'"):
        find_workout("a", tmp_path)
    assert find_workout("a.zwo", tmp_path).seconds == 7


def test_a_slip_gets_a_suggestion(tmp_path):
    with pytest.raises(UserError, match="Did you mean endurance"):
        find_workout("endurence", tmp_path)


def test_an_accent_saved_by_a_mac_is_found_as_typed(tmp_path, save):
    save("workouts/Cafe\u0301.zwo")
    assert find_named_workout("caf\u00e9", tmp_path).name == "Caf\u00e9"
