"""`python -m trainer.bench.noted_station FILE run ...` is `trainer run`, with each tick's lateness noted.

The buckets of the station's own histogram are too coarse for this.
"""

import sys
from array import array
from pathlib import Path
from unittest.mock import patch

from trainer.cli import main
from trainer.web.vitals import Vitals


def read_lateness_s(file: Path, from_s: float, to_s: float) -> list[float]:
    beats = array("d", file.read_bytes())
    return [late_s for at_s, late_s in zip(beats[::2], beats[1::2], strict=True) if from_s <= at_s <= to_s]


def _run(file: Path, arguments: list[str]) -> None:
    beats, beat = array("d"), Vitals.beat

    def noted(vitals: Vitals, deadline_s: float, now_s: float) -> None:
        if now_s >= deadline_s:
            beats.extend((now_s, now_s - deadline_s))
        beat(vitals, deadline_s, now_s)

    try:
        with patch.object(Vitals, "beat", noted):
            main(arguments)
    finally:
        file.write_bytes(beats.tobytes())


if __name__ == "__main__":
    _run(Path(sys.argv[1]), sys.argv[2:])
