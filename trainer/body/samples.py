"""Where the build has put the sounds that `sounds/` makes."""

from importlib.metadata import distribution
from pathlib import Path

SAMPLES = Path(str(distribution("football-trainer").locate_file("trainer/samples")))
