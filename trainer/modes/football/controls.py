"""From a rider's hands and head to the engine's input.

`ControlsMessage` is relative to the view, which faces up the pitch until the rider turns it.
`EngineInput` is in pitch axes and whole numbers.
"""

import math

from sim.codes import Request
from sim.inputs import STICK_STEPS, EngineInput
from sim.view import PlayerView, Snapshot
from trainer.angles import wrap_deg
from trainer.bus.messages import ControlsMessage, Side, Stick
from trainer.coach.geometry import attack_deg, bearing_deg
from trainer.coach.reception import InUse
from trainer.modes.controls import BODY_DEAD_ZONE

MOVE_DEAD_ZONE = 0.15
SIDE_ON_DEG = 45.0  # the least that opening up turns the torso off the ball
GLANCE_DEG: dict[Side | None, float] = {None: 0.0, "left": 130.0, "right": -130.0}


def view_rad(snapshot: Snapshot, turned_deg: float = 0) -> float:
    """The way the rider's recentred forward points: `turned_deg` left of up the pitch, or of +x."""
    upfield_deg = 0.0 if snapshot.human is None else attack_deg(snapshot.players[snapshot.human].team)
    return math.radians(upfield_deg + turned_deg)


def to_engine_input(
    controls: ControlsMessage, snapshot: Snapshot, effort_pct: int, turned_deg: float = 0
) -> EngineInput:
    if snapshot.human is None:
        return EngineInput(effort_pct=effort_pct)
    you = snapshot.players[snapshot.human]
    view_deg = math.degrees(view_rad(snapshot, turned_deg))
    move = _in_pitch_axes(controls.move, MOVE_DEAD_ZONE, view_deg)
    body = _in_pitch_axes(controls.body, BODY_DEAD_ZONE, view_deg)
    if controls.open_body and body == (0, 0):
        body = _steps(_side_on_deg(you, snapshot), 1.0)
    if controls.look_deg is None:
        gaze_deg = resting_gaze_deg(you, snapshot) + GLANCE_DEG[controls.glance]
    else:
        gaze_deg = view_deg + controls.look_deg
    return EngineInput(
        *move, *body, round(wrap_deg(gaze_deg)), controls.sprint, _request(controls), effort_pct
    )


def resting_gaze_deg(you: PlayerView, snapshot: Snapshot) -> float:
    """On the ball. The bearing of one at his feet swings with each touch, so then he looks ahead."""
    return math.degrees(you.facing_rad) if snapshot.ball.owner == you.id else bearing_deg(you, snapshot.ball)


def hands_on(inputs: EngineInput) -> InUse:
    """Which controls are in use, and so which parts of what the player does are the person's doing."""
    uses = {
        InUse.MOVING: inputs.move_x or inputs.move_y,
        InUse.TURNING: inputs.body_x or inputs.body_y,
        InUse.KICKING: inputs.request,
        InUse.SPRINTING: inputs.sprint,
    }
    return InUse(sum(control.value for control, used in uses.items() if used))


def _in_pitch_axes(stick: Stick, dead_zone: float, view_deg: float) -> tuple[int, int]:
    """A round dead zone with the rest rescaled bends no direction and hides no speed."""
    tilt = min(1.0, math.hypot(stick.forward, stick.left))
    strength = max(0.0, tilt - dead_zone) / (1 - dead_zone)
    return _steps(view_deg + math.degrees(math.atan2(stick.left, stick.forward)), strength)


def _steps(direction_deg: float, strength: float) -> tuple[int, int]:
    length, angle = strength * STICK_STEPS, math.radians(direction_deg)
    return round(length * math.cos(angle)), round(length * math.sin(angle))


def _side_on_deg(you: PlayerView, snapshot: Snapshot) -> float:
    """Halfway between the ball and the way you attack, but never square on to the ball."""
    upfield_deg, ball = attack_deg(you.team), snapshot.ball
    if ball.owner == you.id:
        return upfield_deg
    if ball.receiver == you.id:
        # The bearing of an arriving ball swings in the last stride; the line it travels on does not.
        ball_deg = wrap_deg(math.degrees(math.atan2(-ball.vy, -ball.vx)) - upfield_deg)
    else:
        ball_deg = bearing_deg(you, ball, upfield_deg)
    return upfield_deg + ball_deg - math.copysign(max(abs(ball_deg) / 2, SIDE_ON_DEG), ball_deg)


def _request(controls: ControlsMessage) -> Request:
    held = (
        (controls.shoot, Request.SHOOT),
        (controls.loft, Request.LOFT),
        (controls.pass_, Request.PASS),
        (controls.tackle, Request.TACKLE),
    )
    return next((request for pressed, request in held if pressed), Request.NONE)
