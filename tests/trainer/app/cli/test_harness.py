import json
import re
from pathlib import Path

import pytest
from PIL import Image

from profiles.bands import BANDS, Band

pytestmark = pytest.mark.engine


def test_json_and_plot_hold_every_finding_whatever_the_number_of_jobs(trainer):
    _, out, _ = trainer("harness --only styles --games 1 --jobs 2 --json --plot bands.png")
    assert trainer("harness --only STYLES --games 1 --jobs 1 --json")[1] == out
    styles = json.loads(out)["studies"]["styles"]
    assert (styles["games"], len(styles["findings"])) == (4, 12)
    assert Image.open("bands.png").height > 300


def test_a_measure_that_is_out_names_a_moment_that_can_be_drawn(trainer, monkeypatch):
    monkeypatch.setitem(BANDS["realism"], "fouls", Band(high=0))
    code, out, _ = trainer("harness --only realism --games 1 --jobs 1")
    assert code == 1
    assert re.search(r"Fouls .* at most 0 +OUT", out)
    look = re.search(r"Fouls is out. Look at:\n  trainer (match .*)", out)[1]
    assert trainer(look.replace("moment.png", "moment.svg"))[0] == 0

    assert "foul" in Path("moment.svg").read_text(encoding="utf-8")
