import json
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[3]


def test_the_page_marks_each_pitch_as_the_engine_plays_it():
    drawn = json.loads((ROOT / "trainer/web/page/src/pitch/markings.json").read_text())
    formats = tomllib.loads((ROOT / "profiles/formats.toml").read_text())
    assert drawn.keys() == formats.keys()
    for name, markings in drawn.items():
        assert markings.items() <= formats[name]["pitch"].items()
