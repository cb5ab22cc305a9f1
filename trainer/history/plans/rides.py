"""The parts of one planned ride, and the training stress to expect of them."""

from typing import Literal, NamedTuple

from profiles.names import IntensityName
from profiles.outrider import OUTRIDER
from profiles.programmes import BREAK_S
from profiles.training import TRAINING, FixedPartName
from trainer.bus.messages import Payload

HARD = (IntensityName.TEMPO, IntensityName.INTERVALS)
# A rider who is right about their FTP reaches their limit in the ramp test at four thirds of it.
RAMP_TEST_TOP = 1.4

PartName = FixedPartName | Literal["match"]


class Rider(NamedTuple):
    ftp_w: float
    cap_w: float | None

    @property
    def cap(self) -> float:
        """As a share of FTP."""
        return self.cap_w / self.ftp_w if self.cap_w else float("inf")

    def intensity_factor(self, intensity: IntensityName) -> float:
        """A cap takes the top off each effort, and the match makes no more efforts for that."""
        factors, loads = OUTRIDER.intensity_factors, OUTRIDER.resistance
        scale = factors[intensity] / factors[IntensityName.TEMPO]
        routine, effort = scale * loads.routine, min(scale * max(loads.efforts.values()), loads.heaviest)
        kept = min(max((self.cap - routine) / (effort - routine), 0), 1)
        return min(routine + kept * (factors[intensity] - routine), self.cap)


class PlannedPart(Payload):
    name: PartName
    most_s: int
    usual_s: int
    intensity: float
    is_hard: bool = False

    @property
    def stress(self) -> float:
        return 100 * self.intensity**2 * self.usual_s / 3600


class Outline(NamedTuple):
    """What a day is for, before its length is known."""

    intensity: IntensityName | None  # of its match. None is the ramp test, in the match's place
    has_reading_test: bool = False


class PlannedRide(Payload):
    intensity: IntensityName | None
    parts: tuple[PlannedPart, ...]

    @property
    def most_s(self) -> int:
        return sum(part.most_s + BREAK_S for part in self.parts) - BREAK_S

    @property
    def minutes(self) -> int:
        return -(-self.most_s // 60)

    @property
    def stress(self) -> float:
        return sum(part.stress for part in self.parts)

    @property
    def is_hard(self) -> bool:
        return any(part.is_hard for part in self.parts)

    def has(self, name: PartName) -> bool:
        return any(part.name == name for part in self.parts)

    @property
    def title(self) -> str:
        main = self.intensity or "ramp test"
        return (f"reading test and {main}" if self.has("reading-test") else main).capitalize()


def ride_of(outline: Outline, minutes: int, rider: Rider) -> PlannedRide:
    """The tests take what they take. A match gets the time that is left."""
    intensity, has_reading_test = outline
    names: list[FixedPartName] = ["reading-test"] if has_reading_test else []
    if intensity is None:
        names.append("ramp-test")
    elif intensity is not IntensityName.RECOVERY and not has_reading_test:
        names += ["warm-up", "drill"] if minutes >= TRAINING.minutes.shortest_with_a_drill else ["warm-up"]
    parts = [_fixed(name, rider) for name in names]
    if intensity:
        left_s = 60 * minutes - sum(part.most_s + BREAK_S for part in parts)
        usual_s = round(left_s / (1 + TRAINING.minutes.question_allowance / 2))
        factor, is_hard = rider.intensity_factor(intensity), intensity in HARD
        parts.append(
            PlannedPart(name="match", most_s=left_s, usual_s=usual_s, intensity=factor, is_hard=is_hard)
        )
    return PlannedRide(intensity=intensity, parts=tuple(parts))


def _fixed(name: FixedPartName, rider: Rider) -> PlannedPart:
    part = TRAINING.parts[name]
    return PlannedPart(
        name=name,
        most_s=part.most_s,
        usual_s=part.usual_s,
        intensity=min(part.intensity, rider.cap),
        is_hard=name == "ramp-test",
    )
