"""What must be read before a session. The disk is another thread's work, and the tick only looks in."""

import math
from concurrent.futures import Executor, Future
from contextlib import suppress

from profiles.programmes import PROGRAMMES
from profiles.riders import name_key
from profiles.settings import Settings
from trainer.bus.messages import AvailableChoices, SessionChoices
from trainer.errors import UserError
from trainer.history.database.database import open_database
from trainer.history.database.privacy import list_privacy
from trainer.history.records.client import RecordsClient
from trainer.modes.registry import DRILLS, MODES
from trainer.modes.workouts.workout_source import workout_files
from trainer.station.planning.session_plan import SessionPlan, make_plan
from trainer.text import printable

OFFER_EVERY_S = 10
MAX_OFFERED = 100
MAX_OFFERED_LETTERS = 60  # with the above, keeps `status` within the size of a payload


class PlanLoader:
    def __init__(self, settings: Settings, has_bike: bool, disk: Executor, records: RecordsClient) -> None:
        self.look_up = records.find
        self.offer = AvailableChoices(
            modes=list(MODES),
            drills=[each.card() for each in DRILLS.values()],
            programmes=list(PROGRAMMES),
            mode=settings.mode,
            programme=settings.programme,
        )
        self.choices = SessionChoices()  # behind the newest plan
        self._settings = settings
        self._has_bike = has_bike
        self._disk = disk
        self._plan: Future[SessionPlan] | None = None
        self._next_offer: Future[AvailableChoices] | None = None
        self._offered_s = -math.inf
        self._records = records
        self._changes = records.changes

    @property
    def is_planning(self) -> bool:
        return self._plan is not None

    def ask_for_plan(self, choices: SessionChoices) -> None:
        self.choices = choices
        self._plan = self._disk.submit(
            make_plan, self._settings, choices, has_bike=self._has_bike, look_up=self.look_up
        )

    def take_plan(self) -> SessionPlan | None:
        """None until it is ready. Raises the `UserError` that says why there will be none."""
        if self._plan is None or not self._plan.done():
            return None
        plan, self._plan = self._plan, None
        return plan.result()

    def refresh_offer(self, now_s: float) -> None:
        """Riders and workout files come and go while the station runs. Going private cannot wait."""
        records = self._records
        is_due = now_s - self._offered_s >= OFFER_EVERY_S
        if self._next_offer is None and (is_due or records.changes != self._changes):
            self._changes = records.changes
            self._next_offer = self._disk.submit(_read_offer, self.offer, self._settings, records.in_gym)
        if self._next_offer is not None and self._next_offer.done():
            self.offer, self._next_offer, self._offered_s = self._next_offer.result(), None, now_s


def _read_offer(last: AvailableChoices, settings: Settings, in_gym: bool) -> AvailableChoices:
    """What cannot be read is left out. Whoever asks for it by name is told why."""
    workouts: list[str] = []
    riders: list[str] = []
    with suppress(UserError):
        names = workout_files(settings.data_dir)
        workouts = [name for name in names if name == printable(name[:MAX_OFFERED_LETTERS])]
    with suppress(UserError), open_database(settings.data_dir) as database:
        everyone = [] if in_gym else list_privacy(database)  # any display may read the offer
        riders = [rider.name for rider in everyone if not (rider.private or rider.locked)]
    own = next((name for name in riders if name_key(name) == name_key(settings.rider)), None)
    return last.model_copy(
        update={"workouts": workouts[:MAX_OFFERED], "riders": riders[:MAX_OFFERED], "rider": own}
    )
