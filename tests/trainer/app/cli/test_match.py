import json
from pathlib import Path

import pytest
from PIL import Image

from trainer.realism.tracking.clip_file import read_recording

pytestmark = pytest.mark.engine


def test_json_gives_the_last_game(trainer):
    code, out, _ = trainer("match --seed 4 --games 3 --minutes 2 --format 8V8 --json")
    result = json.loads(out)
    assert (code, result["seed"], set(result["score"])) == (0, 6, {"home", "away"})
    assert json.loads(trainer("match --seed 6 --minutes 2 --format 8v8 --json")[1]) == result


def test_each_option_changes_the_game(trainer):
    options = ["", "--format 8v8", "--level amateur", "--opponent press", "--opponent-level amateur"]
    assert len({trainer(f"match --seed 1 --minutes 1 {option}")[1] for option in options}) == len(options)


def test_clips_are_unbroken_play_and_do_not_change_the_game(trainer):
    assert trainer("match --seed 2 --minutes 5 --clips a/b") == trainer("match --seed 2 --minutes 5")
    clips = [read_recording(path).clip() for path in Path("a/b").iterdir()]
    assert 150 < sum(clip.seconds for clip in clips) < 300
    for clip in clips:
        assert clip.seconds >= 15
        assert (len(clip.names), clip.names.count("gk")) == (22, 2)
        assert (abs(clip.ball) < (52.7, 34.2)).all()


def test_a_moment_is_drawn(trainer):
    assert trainer("match --seed 2 --minutes 1 --plot moment.png --at 58")[0] == 0
    assert len(Image.open("moment.png").getcolors(1 << 24)) > 100


@pytest.mark.parametrize(
    "options",
    [
        "--seed -1",
        "--minutes nan",
        "--minutes 0",
        "--games 0",
        "--level god",
        "--at 601",
        "--plot x.doc",
        "--clips f",
    ],
)
def test_a_bad_option_is_one_line(trainer, options):
    Path("f").touch()
    code, _, err = trainer(f"match --seed 1 {options}")
    assert (code, err.count("\n")) == (2, 1)
    assert options.split()[0] in err
