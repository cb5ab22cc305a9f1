import csv
import gzip
import json
import random
from pathlib import Path

import numpy as np
import pytest

from tests.rigs.processes import posix_only
from tests.rigs.tracking import HEADER, rows, save

pytestmark = pytest.mark.engine


def table(path):
    header, *body = csv.reader(Path(path).read_text(encoding="utf-8").splitlines())
    assert header == HEADER
    return body


def places(body):
    return np.array([row[3:] for row in body], dtype=float)


@pytest.mark.parametrize(
    "clip",
    [
        {"seconds": 0},
        {"seconds": 0.2},
        {"hz": 25, "seconds": 0.52},
        {"a_side": 8, "scale": 0.65},
        {"a_side": 4},
    ],
    ids=str,
)
def test_play_goes_on_from_the_last_frame_with_the_same_ids(clip, trainer):
    given = rows(**clip)
    last = [row for row in given if row[0] == given[-1][0]]
    save(Path("a.csv"), given)
    assert trainer("stage a.csv --out new/folder")[0] == 0
    played = table("new/folder/a.csv")
    assert [row[:3] for row in played] == [[f"{k / 5:.1f}", *row[1:3]] for k in range(21) for row in last]
    paths = places(played).reshape(21, len(last), 2)
    assert (paths[0] == places(last)).all()
    assert (
        0 < np.linalg.norm(np.diff(paths[:, :-1], axis=0), axis=-1).max() < 2.2
    )  # everyone is still himself


def test_the_order_of_rows_is_kept_and_does_not_change_the_play(trainer):
    given = [[t, team, "Keeper" if player == "gk" else player, x, y] for t, team, player, x, y in rows(0)]
    shuffled = random.Random(1).sample(given, len(given))
    save(Path("a.csv"), given)
    save(Path("b.csv"), shuffled)
    trainer("stage a.csv b.csv --out out")
    assert [row[1:3] for row in table("out/b.csv")[-23:]] == [row[1:3] for row in shuffled]
    assert sorted(table("out/b.csv")) == sorted(table("out/a.csv"))


def test_at_plays_as_if_the_clip_ended_there(trainer):
    save(Path("long.csv"), [[float(t) + 60, *rest] for t, *rest in rows(3)])
    save(Path("cut.csv"), rows(1.2))
    trainer("stage long.csv --at 61.2 --seconds 2 --out out")
    trainer("stage cut.csv --seconds 2 --out out")
    assert table("out/long.csv") == table("out/cut.csv")
    assert table("out/long.csv")[-1][0] == "2.0"


def test_only_the_clip_and_the_seed_decide_the_play(trainer):
    save(Path("a.csv"), rows())
    save(Path("b.csv"), rows(2))
    trainer("stage a.csv --seed 5 --out alone")
    trainer("stage b.csv a.csv --seed 5 --out together")
    trainer("stage a.csv --seed 6 --out reseeded")
    assert table("alone/a.csv") == table("together/a.csv") != table("reseeded/a.csv")


def test_gzip_in_gives_gzip_out(trainer):
    Path("a.csv.gz").write_bytes(gzip.compress(save(Path("a.csv"), rows()).read_bytes()))
    trainer("stage a.csv a.csv.gz --out out")
    assert gzip.decompress(Path("out/a.csv.gz").read_bytes()) == Path("out/a.csv").read_bytes()


def test_a_clip_that_the_engine_filmed_can_be_staged(trainer):
    trainer("match --seed 1 --format 8v8 --minutes 4 --clips filmed")
    clip = min(Path("filmed").iterdir())
    assert trainer(f"stage {clip} --at 5 --out out")[0] == 0
    assert (places(table(f"out/{clip.name}")[:17]) == places(table(clip)[25 * 17 : 26 * 17])).all()


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("stage a.csv --out .", "would overwrite the input a.csv"),
        pytest.param("stage a.csv --out link", "would overwrite the input a.csv", marks=posix_only),
        ("stage a.csv --out out/..", "would overwrite the input a.csv"),
        ("stage a.csv other/a.csv --out out", "have the same name"),
        ("stage a.csv nowhere.csv --out out", "Cannot read nowhere.csv"),
        ("stage other --out out", "Cannot read other"),
        ("stage a.csv --out a.csv", "Give --out another path"),
        ("stage a.csv --at 1.5 --out out", "Give a t from 0 to 1."),
        ("stage a.csv --at nan --out out", "--at nan"),
        ("stage a.csv --seconds 0 --out out", "--seconds 0"),
        ("stage a.csv --seconds inf --out out", "--seconds inf"),
        ("stage a.csv --seed -1 --out out", "--seed -1"),
        ("compare a.csv", "a.csv is too short: it lasts 1.0 s"),
        ("compare a.csv --plot a.csv", ".png"),
        ("compare a.csv --seed 4294967295", "--seed"),
        ("convert opta a.csv a.csv --out out", "sportec"),
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(command, said, trainer):
    before = save(Path("a.csv"), rows()).read_bytes()
    save(Path("other/a.csv"), rows())
    Path("link").symlink_to(".")
    code, out, err = trainer(command)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert said in err
    assert (Path("a.csv").read_bytes(), Path("out").exists()) == (before, False)


def test_compare_prints_the_same_figures_as_a_table_and_as_json(trainer):
    save(Path("a.csv"), rows(5.2, a_side=5))
    save(Path("$b^$.csv"), rows(4.2, a_side=4))
    save(Path("scrap.csv"), rows(1))
    code, out, err = trainer("compare a.csv $b^$.csv scrap.csv --json --plot plots/gap.png")
    report = json.loads(out)
    assert (code, report["starts"], list(report["clips"])) == (0, 3, ["a.csv", "$b^$.csv"])
    assert "scrap.csv is too short" in err
    assert Path("plots/gap.png").read_bytes().startswith(b"\x89PNG")
    *_, gaps, ratios = trainer("compare a.csv $b^$.csv")[1].splitlines()
    assert gaps.split()[-5:] == [f"{gap:.2f}" for gap in report["gap_m"].values()]
    assert ratios.split()[-5:] == [f"{ratio:.2f}" for ratio in report["ratio_to_damped"].values()]
