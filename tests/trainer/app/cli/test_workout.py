import json

import pytest

from tests.rigs.processes import posix_only
from tests.rigs.workouts import fit_bytes, fit_step, steady, zwo_text


def test_show_folds_repeats_and_gives_the_totals(trainer):
    code, out, _ = trainer("workout show 30-15 --ftp 200 --data-dir .")
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert code == 0
    assert rows[rows.index("10:00 10 x effort 0:30 230 115 5 100") + 1] == "recovery 0:15 100 50 1 85"
    assert {"Length 34:00", "Zone 5 VO2 max 10:00"} <= set(rows)


def test_json_scores_only_the_steps_with_a_target(trainer, tmp_path):
    (tmp_path / "a.zwo").write_text(zwo_text(steady(3600, 0.8), '<FreeRide Duration="600"/>'))
    shown = json.loads(trainer("workout show a.zwo --ftp 250 --json --data-dir .")[1])
    metrics = shown["metrics"]
    assert (shown["length_s"], metrics["missing_s"]) == (4200, 600)
    assert (metrics["intensity"], metrics["training_stress"], metrics["work_kj"]) == (0.8, 64, 720)
    assert [(step["at_s"], step["start_w"]) for step in shown["steps"]] == [(0, 200), (3600, None)]
    assert "10:00 has no target" in trainer("workout show a.zwo --data-dir .")[1]


@posix_only
def test_the_list_has_ours_and_the_riders_even_if_one_is_broken(trainer, tmp_path):
    (tmp_path / "workouts").mkdir()
    (tmp_path / "workouts" / "Mine\x1b[2J.zwo").write_text(zwo_text(steady(3600, 1)))
    (tmp_path / "workouts" / "bad.zwo").write_text(zwo_text(steady(60, 75)))
    code, out, _ = trainer("workout list --data-dir .")
    rows = dict(line.split(maxsplit=1) for line in out.splitlines() if line)
    assert code == 0
    assert {"warm-up", "recovery", "endurance", "30-15", "repeated-sprints", "4x4", "ramp-test"} < set(rows)
    assert rows["mine?[2j"] == "1:00:00  intensity 1.00  stress 100"
    assert [name for name, about in rows.items() if "cannot be ridden" in about] == ["bad"]


def shown_w(trainer, arguments):
    shown = json.loads(trainer(f"workout show {arguments} --json --data-dir .")[1])
    return [step["start_w"] for step in shown["steps"]]


def test_show_gives_the_watts_that_this_rider_would_be_sent(trainer, tmp_path):
    (tmp_path / "workouts").mkdir()
    (tmp_path / "workouts" / "Big.fit").write_bytes(fit_bytes(fit_step(60, 50), fit_step(300, 1240)))
    assert "big " in trainer("workout list --data-dir .")[1]
    assert shown_w(trainer, "big") == [100, 150]
    assert "Until you give an FTP" in trainer("workout show big --data-dir .")[1]
    assert shown_w(trainer, "big --ftp 200") == [100, 240]
    assert shown_w(trainer, "big --ftp 100") == [50, 120]
    assert "lowered to suit an FTP of 100 W" in trainer("workout show big --ftp 100 --data-dir .")[1]
    assert trainer("rider add Sam --ftp 260 --load-cap 230 --data-dir .")[0] == 0
    (tmp_path / "settings.toml").write_text('rider = "Sam"')
    assert shown_w(trainer, "big") == [130, 230]


def test_a_files_text_stays_text(trainer, tmp_path):
    (tmp_path / "a.mrc").write_text(
        "DESCRIPTION=[red]a\x1b[2J\x07\n[COURSE DATA]\n0 50\n1 50\n[END COURSE DATA]"
    )
    assert trainer("workout show a.mrc --data-dir .")[1].splitlines()[1] == "[red]a[2J"


@pytest.mark.parametrize(
    ("arguments", "says"),
    [("a.zwo", "a.zwo, line 3: Power '75' is too high. Give"), ("4x4 --ftp 5", "--ftp: '5' is too low")],
)
def test_a_refusal_is_one_line(trainer, tmp_path, arguments, says):
    (tmp_path / "a.zwo").write_text(zwo_text(steady(60, 75)))
    code, out, err = trainer(f"workout show {arguments} --data-dir .")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"trainer: {says}")
