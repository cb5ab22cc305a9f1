"""With the ball: shape up for it, take a touch, and pass or shoot."""

from dataclasses import dataclass
from random import Random

from sim.codes import Request, Role
from sim.view import PlayerView
from trainer.angles import wrap_deg
from trainer.bot.ability import Ability
from trainer.bot.hands import BotControls
from trainer.bot.perception import Perception, step_from
from trainer.coach.geometry import Point, bearing_deg, distance_m

PRESSED_M = 3.5
FREE_M = 5.0
DECIDES_S = 0.45  # before a pass arrives: to play it first time, or to turn
PRESS_AGAIN_S = 0.7
TOUCH_M = 4.0
DRIVE_ROOM_M = 6.5
SHOOTING_RANGE_M = 21.0
LOFT_FROM_M = 18.0
BLOCKED_M = 1.2


@dataclass(slots=True)
class _Plan:
    """How he means to deal with this ball, settled as it comes."""

    opens_body: bool
    touches_forward: bool
    dither_s: float
    release_s: float | None = None  # set when it arrives


class BallPlayer:
    def __init__(self, ability: Ability, random: Random) -> None:
        self._ability = ability
        self._random = random
        self._plan: _Plan | None = None
        self._kick: BotControls | None = None
        self._kick_s = 0.0

    def hands(self, picture: Perception) -> BotControls | None:
        """None when the ball is neither his nor on its way to him."""
        ball, you = picture.ball, picture.you
        if you.id not in (ball.owner, ball.receiver):
            self._plan = self._kick = None
            return None
        plan = self._plan = self._plan or self._make_plan()
        if self._kick and picture.now_s - self._kick_s < PRESS_AGAIN_S:
            return self._kick._replace(request=Request.NONE)  # the thumb lifts; the stick holds the aim
        if self._is_time(picture, plan):
            self._kick = self._choose_kick(picture)
            self._kick_s = picture.now_s
            return self._kick
        if ball.owner is None and not _is_arriving(picture):
            return BotControls()
        forward = plan.touches_forward and (ball.owner is not None or not _is_shut_in(picture))
        opening = plan.opens_body and ball.owner is None and forward
        return BotControls(_touch_deg(picture, forward), 1.0 if forward else 0.6, open_body=opening)

    def _make_plan(self) -> _Plan:
        ability, random = self._ability, self._random
        return _Plan(
            opens_body=random.random() < ability.opens_body,
            touches_forward=random.random() < ability.touches_forward,
            dither_s=random.uniform(0.4, 1.3) if random.random() < ability.dithers else 0.0,
        )

    def _is_time(self, picture: Perception, plan: _Plan) -> bool:
        ball, you = picture.ball, picture.you
        room_m = picture.room_m(you)
        if ball.owner is None:
            return _is_arriving(picture) and room_m < PRESSED_M and not plan.dither_s
        if plan.release_s is None:
            carry_s = _carry_s(picture, room_m)
            plan.release_s = picture.now_s + carry_s + plan.dither_s
        return picture.now_s >= plan.release_s

    def _choose_kick(self, picture: Perception) -> BotControls:
        you, goal = picture.you, Point(picture.end_m, 0)
        in_range = distance_m(you, goal) < SHOOTING_RANGE_M * (0.5 + picture.scale / 2)
        if in_range and abs(bearing_deg(you, goal)) < 55:
            return BotControls(bearing_deg(you, goal), 0.5, request=Request.SHOOT)
        mate = max(picture.mates, key=lambda mate: self._merit(picture, mate))
        over_the_top = picture.lane_m(you, mate) < BLOCKED_M and distance_m(you, mate) > LOFT_FROM_M
        return BotControls(
            bearing_deg(you, mate), 0.6, request=Request.LOFT if over_the_top else Request.PASS
        )

    def _merit(self, picture: Perception, mate: PlayerView) -> float:
        you = picture.you
        length_m = distance_m(you, mate)
        return (
            1.5 * min(picture.lane_m(you, mate), 3.0)
            + 0.4 * min(picture.room_m(mate), 6.0)
            + 0.1 * (mate.x - you.x)
            - 0.2 * max(0.0, length_m - 18)
            - 0.8 * max(0.0, 6 - length_m)
            - 2.0 * (mate.role == Role.KEEPER)
            - 6.0 * (mate.x > picture.onside_up_to_m)
            + self._random.gauss(0, self._ability.misjudgement)
        )


def _is_arriving(picture: Perception) -> bool:
    ball, you = picture.ball, picture.you
    return distance_m(you, ball) < distance_m(Point(ball.vx, ball.vy), Point(you.vx, you.vy)) * DECIDES_S


def _is_shut_in(picture: Perception) -> bool:
    return picture.room_m(step_from(picture.you, 0.0, 1.0)) < PRESSED_M


def _carry_s(picture: Perception, room_m: float) -> float:
    """He drives on when the grass ahead is his, and otherwise takes the time that his marker gives him."""
    if picture.room_m(step_from(picture.you, _touch_deg(picture, forward=True), TOUCH_M)) > DRIVE_ROOM_M:
        return 1.1
    return 0.0 if room_m < PRESSED_M else 0.55 if room_m < FREE_M else 0.9


def _touch_deg(picture: Perception, forward: bool) -> float:
    """Into space: towards goal if he has the nerve, and otherwise back where it feels safe."""
    you = picture.you
    wanted_deg = bearing_deg(you, Point(picture.end_m, 0)) / 2 if forward else 180.0

    def merit(turn_deg: int) -> float:
        spot = step_from(you, wanted_deg + turn_deg, TOUCH_M)
        off_pitch_m = distance_m(spot, picture.on_pitch(spot))
        return min(picture.room_m(spot), 5.0) - abs(turn_deg) / 40 - 3 * off_pitch_m

    return wrap_deg(wanted_deg + max(range(-60, 61, 20), key=merit))
