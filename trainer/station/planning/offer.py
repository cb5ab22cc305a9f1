"""What there is to choose from, read on another thread."""

import math
from concurrent.futures import Executor
from contextlib import suppress

from profiles.formations import FORMATIONS
from profiles.programmes import PROGRAMMES
from profiles.riders import name_key
from profiles.settings import Settings
from trainer.background import Job
from trainer.bus.messages import AvailableChoices
from trainer.errors import UserError
from trainer.history.database.database import open_database
from trainer.history.database.privacy import list_privacy
from trainer.history.records.client import RecordsClient
from trainer.modes.registry import DRILLS, MODES
from trainer.modes.workouts.workout_source import workout_files
from trainer.text import printable

OFFER_EVERY_S = 10
MAX_OFFERED = 100
MAX_OFFERED_LETTERS = 60  # with the above, keeps `status` within the size of a payload


class OfferLoader:
    def __init__(self, settings: Settings, background: Executor, records: RecordsClient) -> None:
        self.offer = AvailableChoices(
            modes=list(MODES),
            drills=[each.card() for each in DRILLS.values()],
            programmes=list(PROGRAMMES),
            formations={name: list(each) for name, each in FORMATIONS.items()},
            mode=settings.mode,
            programme=settings.programme,
        )
        self._settings = settings
        self._reading = Job[AvailableChoices](background)
        self._offered_s = -math.inf
        self._records = records
        self._changes = records.changes

    def update(self, now_s: float) -> None:
        """Riders and workout files come and go while the station runs. Going private cannot wait."""
        records = self._records
        is_due = now_s - self._offered_s >= OFFER_EVERY_S
        if not self._reading.is_pending and (is_due or records.changes != self._changes):
            self._changes = records.changes
            self._reading.start(_read_offer, self.offer, self._settings, records.backend.is_public)
        if offer := self._reading.take():
            self.offer, self._offered_s = offer, now_s


def _read_offer(last: AvailableChoices, settings: Settings, is_public: bool) -> AvailableChoices:
    """What cannot be read is left out. Whoever asks for it by name is told why."""
    workouts: list[str] = []
    riders: list[str] = []
    with suppress(UserError):
        names = workout_files(settings.data_dir)
        workouts = [name for name in names if name == printable(name[:MAX_OFFERED_LETTERS])]
    with suppress(UserError), open_database(settings.data_dir) as database:
        everyone = [] if is_public else list_privacy(database)  # any display may read the offer
        riders = [rider.name for rider in everyone if not (rider.private or rider.locked)]
    own = next((name for name in riders if name_key(name) == name_key(settings.rider)), None)
    return last.model_copy(
        update={"workouts": workouts[:MAX_OFFERED], "riders": riders[:MAX_OFFERED], "rider": own}
    )
