"""Which gait a player is in, how far through its stride, and where that points his hips."""

from math import atan2, hypot, inf, pi, radians, remainder, tau
from typing import NamedTuple

from sim.codes import DT
from sim.view import PlayerView
from trainer.body.moves import MOVES
from trainer.body.moves.gaits import AHEAD, BEHIND, LEFT, RIGHT, TURN_DEG
from trainer.body.moves.postures import CUT_LEFT, CUT_RIGHT, FREE, START, STOP, Style

STILL_MPS = 0.15
# A gait is kept this far past its limits, and for this long, so that it does not flicker.
SPEED_MARGIN = 0.08
STILL_MARGIN = 0.4
ARC_MARGIN_RAD = 0.2
SETTLE_TICKS = 12

ARCS_RAD = {AHEAD: 0.95, LEFT: 0.65, RIGHT: 0.65, BEHIND: pi - 2.25}  # either side of each heading
MOST_TWIST_RAD = 1.3  # between hips and torso
HIPS_RAD_PER_S = 13.0
TURN_FROM_RAD = 0.6
TURN_RAD_PER_S = 4.5
HARD_MPS2 = 3.0  # a start, stop or cut: about a tenth of a match's running
LAG_S = 0.15  # acceleration is taken over about this long, so that a bump is not one
RUNNING_MPS = 1.8
MANOEUVRE_TICKS = 18  # about a step
MOST_HURRY = 0.25  # how much a stride is shortened or stretched to meet the ball


class Footing(NamedTuple):
    """A gait, and the speeds and directions of travel for which it is kept."""

    move: str
    stride_m: float = 0.0
    low_mps: float = 0.0
    high_mps: float = STILL_MPS * (1 + STILL_MARGIN)
    heading_rad: float = 0.0
    arc_rad: float = inf


def footing_for(style: Style, speed_mps: float, off_rad: float) -> Footing:
    """For travel at `off_rad` from the way the torso faces."""
    if speed_mps < STILL_MPS:
        return Footing(style.still)
    heading = min(ARCS_RAD, key=lambda h: abs(remainder(off_rad - radians(h), tau)) - ARCS_RAD[h])
    low_mps = STILL_MPS * (1 - STILL_MARGIN)
    for name, legs, top_mps in style.gaits + FREE.gaits:
        if legs.heading == heading:
            if speed_mps <= top_mps:
                high_mps, arc_rad = top_mps * (1 + SPEED_MARGIN), ARCS_RAD[heading] + ARC_MARGIN_RAD
                return Footing(name, legs.stride_m, low_mps, high_mps, radians(heading), arc_rad)
            low_mps = max(low_mps, top_mps * (1 - SPEED_MARGIN))
    raise ValueError(f"no gait for {speed_mps} m/s")


class Footwork:
    __slots__ = (
        "_footing",
        "_manoeuvre",
        "_manoeuvre_until",
        "_settles_tick",
        "_style",
        "_velocity",
        "hips_rad",
        "move",
        "phase",
        "x",
        "y",
    )

    def __init__(self, p: PlayerView) -> None:
        self.move, self.hips_rad, self.x, self.y = FREE.still, p.facing_rad, p.x, p.y
        self.phase = p.id * 0.382 % 1  # so that a team does not breathe or march in step
        self._style, self._footing, self._settles_tick = FREE, Footing(FREE.still), 0
        self._manoeuvre, self._manoeuvre_until, self._velocity = FREE, 0, (p.vx, p.vy)

    def step(self, p: PlayerView, style: Style, tick: int, seconds: float) -> None:
        x, y, vx, vy, facing = p.x, p.y, p.vx, p.vy, p.facing_rad
        speed, off = hypot(vx, vy), atan2(vy, vx) - facing
        kept = LAG_S / (LAG_S + seconds)
        dx, dy = (vx - self._velocity[0]) * kept, (vy - self._velocity[1]) * kept
        self._velocity = vx - dx, vy - dy
        if style is FREE and speed > RUNNING_MPS:
            style = self._running_style(p, dx, dy, tick)
        move, stride_m, low, high, heading, arc = self._footing
        twist = remainder(off - heading, tau)
        fits = low <= speed <= high and -arc <= twist <= arc
        if style is not self._style or (not fits and tick >= self._settles_tick):
            self._style, self._settles_tick = style, tick + SETTLE_TICKS
            move, stride_m, _, _, heading, _ = self._footing = footing_for(style, speed, off)
            twist = remainder(off - heading, tau)
        if stride_m:
            self.move = move
            self.phase = (self.phase + hypot(x - self.x, y - self.y) / stride_m) % 1
            self.turn_hips(facing, twist, HIPS_RAD_PER_S * seconds)
        else:
            self._stand(facing, seconds)
        self.x, self.y = x, y

    def turn_hips(self, facing_rad: float, twist_rad: float, most_rad: float) -> None:
        """Towards `twist_rad` from the torso. Comparisons, as this runs for everyone on every tick."""
        now = remainder(self.hips_rad - facing_rad, tau)
        if twist_rad > now + most_rad:
            twist_rad = now + most_rad
        elif twist_rad < now - most_rad:
            twist_rad = now - most_rad
        if twist_rad > MOST_TWIST_RAD:
            twist_rad = MOST_TWIST_RAD
        elif twist_rad < -MOST_TWIST_RAD:
            twist_rad = -MOST_TWIST_RAD
        self.hips_rad = remainder(facing_rad + twist_rad, tau)

    def resume(self, p: PlayerView, phase: float) -> None:
        """After another move has had his legs: the next step chooses afresh."""
        self.x, self.y, self.phase, self._settles_tick = p.x, p.y, phase, 0
        self._velocity = p.vx, p.vy

    def stride_to_meet(self, p: PlayerView, in_ticks: float, seconds: float) -> None:
        """Adjusts his stride, as a dribbler does, to have a foot out in front for the next touch."""
        footing = self._footing
        if footing.stride_m and not footing.heading_rad and in_ticks > 0:
            cycles_per_s = hypot(p.vx, p.vy) / footing.stride_m
            short = remainder(MOVES[footing.move].contact - self.phase - cycles_per_s * in_ticks * DT, 0.5)
            most = MOST_HURRY * cycles_per_s
            hurry = min(max(short / max(in_ticks * DT, seconds), -most), most)
            self.phase = (self.phase + hurry * seconds) % 1

    def _running_style(self, p: PlayerView, dx: float, dy: float, tick: int) -> Style:
        """From the velocity that he has lately gained."""
        if tick < self._manoeuvre_until:
            return self._manoeuvre
        if hypot(dx, dy) <= HARD_MPS2 * LAG_S:
            return FREE
        ahead, left = dx * p.vx + dy * p.vy, dy * p.vx - dx * p.vy
        if abs(left) > abs(ahead):
            self._manoeuvre = CUT_LEFT if left > 0 else CUT_RIGHT
        else:
            self._manoeuvre = START if ahead > 0 else STOP
        self._manoeuvre_until = tick + MANOEUVRE_TICKS
        return self._manoeuvre

    def _stand(self, facing_rad: float, seconds: float) -> None:
        """His feet stay put until the torso has turned well round, and then step after it."""
        before, lag = self.hips_rad, remainder(facing_rad - self.hips_rad, tau)
        turning = self.move in ("turn_left", "turn_right")
        if self._style is FREE and abs(lag) > (0.01 if turning else TURN_FROM_RAD):
            self.move = "turn_left" if lag > 0 else "turn_right"
            self.turn_hips(facing_rad, 0.0, TURN_RAD_PER_S * seconds)
            self.phase = (self.phase + abs(remainder(self.hips_rad - before, tau)) / radians(TURN_DEG)) % 1
            return
        self.move = self._footing.move
        self.phase = (self.phase + seconds / MOVES[self.move].seconds) % 1
        if self._style is not FREE:
            self.turn_hips(facing_rad, 0.0, TURN_RAD_PER_S * seconds)
