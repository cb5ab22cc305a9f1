"""All that is kept outside the station: the time, the luck, the brake, and what the oracle has seen."""

import random
import zlib
from collections import Counter, deque
from dataclasses import dataclass, field

from devices.bike.simulated.brake import Brake
from profiles.riders import RiderProfile
from tests.stress.common.bike import Trainer
from trainer.app.config import pairing
from trainer.history.database.database import open_database
from trainer.history.database.riders import add_rider

STATION_CAP_W = 280
CAPS_W = {"Ann": 120, "Bo": 190, "Cy": None}  # of the riders who are stored before the run


def set_up_the_station(data_dir):
    pairing.remember(data_dir, "home", Trainer.address, "Trainer")
    with open_database(data_dir, create=True) as database, database.writing():
        for name, cap_w in CAPS_W.items():
            add_rider(database, RiderProfile(name=name, ftp_w=200, load_cap_w=cap_w))


@dataclass
class SeenRide:
    rider: str
    played_s: float = 0  # by the oracle's own stopwatch
    doubt_s: float = 0.1  # a station that wakes plays a few ticks to catch up
    announced_s: int | None = None
    is_finished: bool = False
    safe_s: float | None = None  # how much had been played when the disk last had time to take it
    is_safely_finished: bool = False
    ended_on: str | None = None  # if the process ended before all of it was safe


@dataclass
class Ledger:
    luck: random.Random
    wanted_faults: int = 0
    now_s: float = 1000.0
    wall_step_s: float = 0.0
    brake: Brake = field(default_factory=Brake)
    model: str = ""
    is_load_unmarked: bool = False
    until_s: dict[str, float] = field(default_factory=dict)
    storm_ends_s: float = 0.0
    faults: Counter = field(default_factory=Counter)
    seen: Counter = field(default_factory=Counter)
    worst: dict[str, float] = field(default_factory=dict)
    rides: dict[str, SeenRide] = field(default_factory=dict)
    games: set[str] = field(default_factory=set)
    verified: dict[str, int] = field(default_factory=dict)
    breaches: list[tuple[str, str]] = field(default_factory=list)
    diary: deque = field(default_factory=lambda: deque(maxlen=60))
    diary_at_breach: list[str] = field(default_factory=list)
    digest: int = 0  # of all that the station published and wrote to the trainer
    is_over: bool = False

    def has(self, *faults):
        return any(self.until_s.get(fault, 0) > self.now_s for fault in faults)

    def note(self, line):
        self.diary.append(f"{self.now_s:10.2f} {line}")

    def measure(self, name, value):
        self.worst[name] = max(self.worst.get(name, 0), value)

    def absorb(self, data):
        self.digest = zlib.crc32(data, self.digest)

    def breach(self, invariant, how):
        self.diary_at_breach = self.diary_at_breach or list(self.diary)
        self.breaches.append((invariant, f"at {self.now_s:.2f} s, {how}"))

    def findings(self):
        for title, figures in (("Faults", self.faults), ("Seen", self.seen), ("Worst", self.worst)):
            yield f"\n{title}"
            yield from (f"{round(figure, 1):8}  {name}" for name, figure in sorted(figures.items()))
        if self.breaches:
            yield from ("\nBefore the first breach", *self.diary_at_breach)
        yield from (f"\nBROKEN, {invariant}: {how}" for invariant, how in self.breaches[:5])
        if not self.breaches:
            yield "\nEvery invariant held."
