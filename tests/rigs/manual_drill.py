"""The examples in the manual's page on drills, run as they are written."""

import re
from pathlib import Path

DRILL_SOURCE, BEHAVIOUR_SOURCE = re.findall(
    r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/drills.md").read_text(), re.DOTALL
)
_names = {"__name__": "through_ball"}
exec(DRILL_SOURCE, _names)
ThroughBall = _names["ThroughBall"]
