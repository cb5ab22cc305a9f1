"""The legs: steady riding, harder when his player runs or the tank is low, and a heart that trails."""

import math
from random import Random

from sim.view import Snapshot

CRUISE = 0.6  # this and the next three are shares of FTP
PER_MPS = 0.06
EMPTY_TANK = 0.6
WOBBLE = 0.05
EFFORT_STEP = 0.05  # so that whole watts say the same about his effort at any FTP
LEGS_LAG_S = 1.5
HEART_LAG_S = 25.0
WARM_BPM = 100.0
RESTING_BPM = 70.0
BPM_AT_FTP = 165.0


class BotPedalling:
    def __init__(self, ftp_w: float, random: Random) -> None:
        self._ftp_w = ftp_w
        self._random = random
        self._effort = CRUISE
        self._wobble = 0.0
        self._heart_bpm = WARM_BPM
        self._clock_s = 0.0

    def pedal(self, snapshot: Snapshot, load_share: float | None) -> tuple[int, float, int]:
        elapsed_s = max(snapshot.clock_s - self._clock_s, 0.0)
        if int(snapshot.clock_s) != int(self._clock_s):
            self._wobble = self._random.uniform(-WOBBLE, WOBBLE)
        self._clock_s = snapshot.clock_s
        wanted = (CRUISE if load_share is None else load_share) + self._wobble
        if load_share is None and snapshot.human is not None:
            you = snapshot.players[snapshot.human]
            wanted += PER_MPS * math.hypot(you.vx, you.vy) + EMPTY_TANK * (1 - you.burst / 100)
        self._effort = _towards(self._effort, wanted, elapsed_s / LEGS_LAG_S)
        steady_bpm = RESTING_BPM + (BPM_AT_FTP - RESTING_BPM) * min(self._effort, 1.25)
        self._heart_bpm = _towards(self._heart_bpm, steady_bpm, elapsed_s / HEART_LAG_S)
        effort = EFFORT_STEP * round(self._effort / EFFORT_STEP)
        return round(effort * self._ftp_w), round(65 + 27 * self._effort, 1), round(self._heart_bpm)


def _towards(value: float, wanted: float, lags: float) -> float:
    return wanted + (value - wanted) * math.exp(-lags)
