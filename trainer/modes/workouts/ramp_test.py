"""Judges a ramp test: when the rider has reached their limit, and what FTP that shows."""

from collections import deque
from dataclasses import dataclass
from itertools import islice

from profiles.riders import MAX_FTP_W, MIN_FTP_W
from profiles.workouts.model import StepKind, Workout

FTP_SHARE_OF_BEST_MINUTE = 0.75
# The limit is fading (short of the step for most of a while) or cracking (far short for a moment).
# Cracking is seen before a stop pauses the game.
FADING_SHARE, FADING_S, FADING_WINDOW_S = 0.9, 15, 20
CRACKED_SHARE, CRACKED_S = 0.5, 5
MAX_SILENCE_S = 8
# A test that ends sooner is a doorbell or a wrong starting FTP, and would cut the FTP by a third or more.
MIN_TEST_S = 8 * 60
MAX_SHARE_OF_TOP_STEP = 1.25


@dataclass(frozen=True, slots=True)
class RampResult:
    ftp_w: int | None  # None: nothing is to change
    message: str


def cap_warning(workout: Workout, ftp_w: float, cap_w: float | None, gentle: bool) -> str | None:
    """For a ramp test that will meet the cap before it can count, so that nobody rides it for nothing."""
    climbed_s = 0.0
    for stair in (step for step in workout.steps if step.kind is StepKind.TEST):
        if cap_w is None or climbed_s >= MIN_TEST_S:
            break
        if (stair.watts(0, ftp_w) or 0) > cap_w:
            return f"This test cannot set your FTP: it will stop at {_the_cap(cap_w, gentle)}.{_lift(gentle)}"
        climbed_s += stair.seconds
    return None


def _the_cap(cap_w: float, gentle: bool) -> str:
    return f"{cap_w:.0f} W, the limit until you give an FTP" if gentle else f"your load cap of {cap_w:.0f} W"


def _lift(gentle: bool) -> str:
    if gentle:
        return " Give your best guess at your FTP, and start the test again."
    return " The test needs a higher cap, or a lower FTP to start from."


class RampTest:
    def __init__(self, cap_w: float | None, gentle: bool = False) -> None:
        self.verdict: RampResult | None = None
        self._cap_w = cap_w
        self._gentle = gentle
        self._minute_w: deque[float] = deque(maxlen=60)
        self._shares: deque[float] = deque(maxlen=FADING_WINDOW_S)
        self._best_minute_w = 0.0
        self._top_step_w = 0.0
        self._ridden_s = 0
        self._silent_s = 0

    def add(self, power_w: float | None, step_w: float) -> None:
        """One second on the stairs."""
        if self._cap_w is not None and step_w > self._cap_w:
            self.abandon(f"reached {_the_cap(self._cap_w, self._gentle)}", _lift(self._gentle))
        elif power_w is None:
            self._on_nothing()
        else:
            self._ride(power_w, step_w)

    def abandon(self, because: str, advice: str = "") -> None:
        """`because` follows the words "The ramp test"."""
        so_far = ""
        if self._ridden_s >= MIN_TEST_S and self._doubt() is None:
            so_far = f" Your best minute until then suggests at least {self._ftp_w} W."
        self._change_nothing(f"The ramp test {because}", so_far + advice)

    @property
    def _ftp_w(self) -> int:
        return round(FTP_SHARE_OF_BEST_MINUTE * self._best_minute_w)

    def _ride(self, power_w: float, step_w: float) -> None:
        self._silent_s = 0
        self._ridden_s += 1
        self._top_step_w = max(self._top_step_w, step_w)
        self._minute_w.append(power_w)
        if len(self._minute_w) == self._minute_w.maxlen:
            self._best_minute_w = max(self._best_minute_w, sum(self._minute_w) / len(self._minute_w))
        self._shares.append(power_w / step_w if step_w else 1)
        fading_s = sum(share < FADING_SHARE for share in self._shares)
        cracked_s = sum(share < CRACKED_SHARE for share in islice(reversed(self._shares), CRACKED_S))
        if fading_s >= FADING_S or cracked_s == CRACKED_S:
            self.reach_the_limit()

    def _on_nothing(self) -> None:
        self._silent_s += 1
        if self._silent_s < MAX_SILENCE_S:
            return
        # Some sensors fall silent as the cranks stop. Silence at full power is a lost link.
        last = list(self._shares)[-CRACKED_S:]
        if last and (last[-1] < CRACKED_SHARE or max(last) < FADING_SHARE):
            self.reach_the_limit()
        else:
            self.abandon("lost the bike's power reading")

    def reach_the_limit(self) -> None:
        if self._ridden_s < MIN_TEST_S:
            self._change_nothing(
                f"The ramp test ended in its first {MIN_TEST_S // 60} minutes, too soon to trust",
                " If that was your limit, ride it again from a lower FTP.",
            )
        elif doubt := self._doubt():
            self._change_nothing(doubt, " Check the bike's power reading, and hold each step's target.")
        else:
            self.verdict = RampResult(
                self._ftp_w,
                f"Your best minute was {self._best_minute_w:.0f} W, which makes your FTP {self._ftp_w} W.",
            )

    def _doubt(self) -> str | None:
        best = f"The best minute, {self._best_minute_w:.0f} W,"
        if self._best_minute_w > MAX_SHARE_OF_TOP_STEP * self._top_step_w:
            return f"{best} is far above the top step of {self._top_step_w:.0f} W"
        if not MIN_FTP_W <= self._ftp_w <= MAX_FTP_W:
            return f"{best} gives an FTP outside {MIN_FTP_W} to {MAX_FTP_W} W"
        return None

    def _change_nothing(self, cause: str, advice: str) -> None:
        self.verdict = RampResult(None, f"{cause}, so your FTP is unchanged.{advice}")
