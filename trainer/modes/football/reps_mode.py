"""A mode that is played in reps: the test, the drills and scenarios."""

from typing import TYPE_CHECKING

from trainer.drilling.stage import Stage
from trainer.modes.football.activity import FootballActivity
from trainer.modes.football.mode import FootballMode
from trainer.modes.interface import Setup

if TYPE_CHECKING:
    from trainer.drilling.reps import Reps


class RepsMode(FootballMode):
    ends_a_workout = True

    run: "Reps"  # what `set_up` gave

    def begin(self, setup: Setup) -> FootballActivity:
        return FootballActivity(self, setup)

    @property
    def is_live(self) -> bool:
        return self.run.stage is Stage.LIVE

    @property
    def reset_count(self) -> int:
        return self.run.lay_outs
