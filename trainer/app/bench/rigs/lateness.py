"""Each tick's lateness in a real station. The buckets of its own histogram are too coarse for a benchmark."""

import sys
from array import array
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

from trainer.app.bench.rigs.processes import PYTHON
from trainer.web.metrics import StationMetrics

# The `trainer` command, with the file for the notes as a first argument.
NOTED_TRAINER = (
    *PYTHON,
    "-c",
    f"import trainer.app.cli, {__name__}; {__name__}.run_noted(trainer.app.cli.main)",
)


def read_lateness_s(file: Path, from_s: float, to_s: float) -> list[float]:
    beats = array("d", file.read_bytes())
    return [late_s for at_s, late_s in zip(beats[::2], beats[1::2], strict=True) if from_s <= at_s <= to_s]


def run_noted(main: Callable[[list[str]], None]) -> None:
    _, file, *arguments = sys.argv
    beats, beat = array("d"), StationMetrics.beat

    def noted(station_metrics: StationMetrics, deadline_s: float, now_s: float) -> None:
        if now_s >= deadline_s:
            beats.extend((now_s, now_s - deadline_s))
        beat(station_metrics, deadline_s, now_s)

    try:
        with patch.object(StationMetrics, "beat", noted):
            main(arguments)
    finally:
        Path(file).write_bytes(beats.tobytes())
