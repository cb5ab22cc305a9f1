"""Without the ball: keep your place, get open, mark, press."""

from random import Random
from statistics import fmean

from sim.codes import Action, Phase, Request, Role
from trainer.bot.ability import Ability
from trainer.bot.hands import BotControls
from trainer.bot.perception import Perception, step_from
from trainer.coach.geometry import Placed, Point, bearing_deg, distance_m

# Metres ahead of the middle of the team on a full pitch: (with the ball, without it).
DEPTH_M = {
    Role.CENTRE_BACK: (-20.0, -13.0),
    Role.FULL_BACK: (-9.0, -12.0),
    Role.HOLDING_MID: (-6.0, -4.0),
    Role.CENTRE_MID: (1.0, 2.0),
    Role.WINGER: (13.0, 7.0),
    Role.STRIKER: (17.0, 16.0),
}
ATTACK_WIDTH = 0.75  # of the way to the touchline, for the widest man
DEFEND_WIDTH = 0.52
SUPPORT_M = 13.0  # the easiest length of pass
SHOWING_M = 25.0
LEAVES_PLACE_M = 7.0
STEP_M = 0.8
MARK_WITHIN_M = 7.0
PRESS_WITHIN_M = 12.0
GOAL_SIDE_M = 1.0
TACKLE_M = 1.5
TACKLE_GAP_S = 2.0
SPRINT_RESERVE = 35.0  # of the tank, kept for a tackle


class Mover:
    def __init__(self, ability: Ability, random: Random) -> None:
        self._ability = ability
        self._random = random
        self._lane: float | None = None
        self._offset = Point(0, 0)
        self._rethink_s = 0.0
        self._tackle_s = 0.0

    def hands(self, picture: Perception) -> BotControls:
        place = self._place(picture)
        if picture.phase == Phase.KICK_OFF:
            return _go(picture, Point(min(place.x, -1.0), place.y))
        if picture.phase == Phase.PLAY and (spot := _loose_ball(picture)):
            return _go(picture, spot, urgent=True)
        if picture.attacking:
            return self._get_open(picture, place)
        if picture.phase == Phase.PLAY and _should_press(picture):
            return self._press(picture)
        return _mark(picture, place)

    def _place(self, picture: Perception) -> Point:
        """His spot in the team's shape. The line-up he first sees tells him which lane is his."""
        you, mates = picture.you, picture.outfield_mates
        if self._lane is None:
            self._lane = you.y / max(1.0, *(abs(player.y) for player in (you, *mates)))
        with_ball_m, without_m = DEPTH_M[you.role]
        depth_m, width = (with_ball_m, ATTACK_WIDTH) if picture.attacking else (without_m, DEFEND_WIDTH)
        x = fmean(mate.x for mate in mates) + depth_m * picture.scale
        if picture.attacking:
            x = min(x, picture.onside_up_to_m - 1)
        elif you.role in (Role.CENTRE_BACK, Role.FULL_BACK):
            x = min(x, picture.ball.x)
        x = max(x, 5 - picture.end_m)  # the goal line is the keeper's
        return picture.on_pitch(Point(x, self._lane * width * picture.side_m + 0.25 * picture.ball.y))

    def _get_open(self, picture: Perception, place: Point) -> BotControls:
        place = _drawn_to_ball(picture, place)
        if picture.now_s >= self._rethink_s:
            self._rethink_s = picture.now_s + self._ability.rethink_s
            spots = [Point(picture.you.x, picture.you.y), place] + [
                picture.on_pitch(step_from(place, direction_deg, self._ability.roam_m * share))
                for direction_deg in range(0, 360, 45)
                for share in (0.5, 1.0)
            ]
            best = max(spots, key=lambda spot: self._merit(picture, place, spot))
            self._offset = Point(best.x - place.x, best.y - place.y)
        x = min(place.x + self._offset.x, picture.onside_up_to_m - 0.5)
        hands = _go(picture, picture.on_pitch(Point(x, place.y + self._offset.y)))
        # A dart loses a marker; a stroll takes him along.
        if distance_m(picture.you, picture.ball) < SHOWING_M:
            return hands._replace(pace=min(1.0, hands.pace * self._ability.sharpness))
        return hands

    def _merit(self, picture: Perception, place: Point, spot: Point) -> float:
        passer = next((mate for mate in picture.mates if mate.id == picture.ball.receiver), picture.ball)
        crowding_m = max(0.0, 7 - min(distance_m(spot, mate) for mate in picture.mates))
        return (
            min(picture.lane_m(passer, spot), 4.0)
            + 1.2 * min(picture.room_m(spot), 7.0)
            - 0.2 * abs(distance_m(passer, spot) - SUPPORT_M)
            - 0.5 * crowding_m
            - 0.15 * distance_m(picture.you, spot)
            - 0.8 * max(0.0, distance_m(place, spot) - self._ability.roam_m)
            - 2.0 * max(0.0, spot.x - picture.onside_up_to_m)
            + self._random.gauss(0, self._ability.misjudgement / 2)
        )

    def _press(self, picture: Perception) -> BotControls:
        hands = _go(picture, _goal_side_of(picture, _ahead(picture, 0.3), GOAL_SIDE_M), urgent=True)
        in_reach = picture.ball.owner is not None and distance_m(picture.you, picture.ball) < TACKLE_M
        if in_reach and picture.now_s >= self._tackle_s:
            self._tackle_s = picture.now_s + TACKLE_GAP_S
            return hands._replace(request=Request.TACKLE)
        return hands


def _go(picture: Perception, spot: Point, urgent: bool = False) -> BotControls:
    """Pace follows the distance to go, so that most of his match is a walk or a jog."""
    you = picture.you
    away_m = distance_m(you, spot)
    if urgent:
        return BotControls(
            bearing_deg(you, spot), min(1.0, away_m / 2), away_m > 5 and you.burst > SPRINT_RESERVE
        )
    if away_m < STEP_M:
        return BotControls()
    return BotControls(
        bearing_deg(you, spot), min(1.0, 0.15 + away_m / 16), away_m > 18 and you.burst > SPRINT_RESERVE
    )


def _drawn_to_ball(picture: Perception, place: Point) -> Point:
    """He shades towards a ball that is too far off to find him."""
    too_far_m = max(0.0, distance_m(place, picture.ball) - SUPPORT_M)
    return step_from(place, bearing_deg(place, picture.ball), min(too_far_m / 2, LEAVES_PLACE_M))


def _ahead(picture: Perception, seconds: float) -> Point:
    ball = picture.ball
    return picture.on_pitch(Point(ball.x + ball.vx * seconds, ball.y + ball.vy * seconds))


def _goal_side_of(picture: Perception, threat: Placed, gap_m: float) -> Point:
    return step_from(threat, bearing_deg(threat, Point(-picture.end_m, 0)), gap_m)


def _loose_ball(picture: Perception) -> Point | None:
    """Where to meet a ball that is nobody's, if he is his team's nearest to it."""
    if picture.ball.owner is not None or picture.ball.receiver is not None:
        return None
    spot = _ahead(picture, min(1.0, distance_m(picture.you, picture.ball) / 8))
    away_m = distance_m(picture.you, spot)
    return spot if all(away_m <= distance_m(mate, spot) for mate in picture.mates) else None


def _should_press(picture: Perception) -> bool:
    """The nearest man goes; one who has been beaten counts as further away than he is."""
    carrier = next((each for each in picture.opponents if each.id == picture.ball.owner), None)
    if carrier is None or carrier.role == Role.KEEPER or carrier.action == Action.HOLD:
        return False

    def cost_m(player: Placed) -> float:
        return distance_m(player, carrier) + (3.0 if player.x > carrier.x + 1 else 0.0)

    return cost_m(picture.you) <= min(PRESS_WITHIN_M, *map(cost_m, picture.outfield_mates))


def _mark(picture: Perception, place: Point) -> BotControls:
    man = min(picture.opponents, key=lambda opponent: distance_m(place, opponent))
    if distance_m(place, man) > MARK_WITHIN_M or man.role == Role.KEEPER or man.id == picture.ball.owner:
        return _go(picture, place)
    tight = _goal_side_of(picture, man, 2.0)
    return _go(picture, Point((place.x + tight.x) / 2, (place.y + tight.y) / 2))
