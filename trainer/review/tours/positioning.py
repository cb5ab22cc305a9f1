"""Where to stand: in an open lane when his side has the ball, and goal-side when it has not."""

from collections.abc import Iterator

import numpy as np

from sim.codes import TICKS_PER_S
from trainer.realism.tracking.clip import Array
from trainer.review.notes import Circle
from trainer.review.tours.viewpoint import Advice, Viewpoint, grass, length, unit

PASS_M = (7.0, 25.0)
BLOCKED_M, OPEN_M = 1.2, 2.5  # from an opponent to the line of the pass
ROOM_M, OWN_SPACE_M = 4.0, 6.0
TOUCHLINE_M = 1.0
STEPS = np.array(
    [(r * np.cos(a), r * np.sin(a)) for r in (3, 4.5, 6, 7.5) for a in np.radians(np.arange(0, 360, 22.5))]
)
SOON_S = 3.0
HIS_MAN_M, COVERED_M, SUPPLY_M = 8.0, 9.0, 35.0
LEVEL_M = 1.0
DANGER = 0.4  # of the pitch's length, from his goal
WRONG_SIDE_M, GOAL_SIDE_M, BALL_SIDE_M = 1.0, 2.0, 0.7
SHOT_M, OFF_THE_ANGLE_M = 25.0, 1.5


def standing(view: Viewpoint) -> Iterator[Advice]:
    for frame in range(len(view)):
        if (owner := view.settled_owner(frame)) is None:
            continue
        if view.keepers[view.me]:
            advice = _on_the_angle(view, frame) if owner in view.opponents else None
        elif owner in view.opponents:
            advice = _goal_side(view, frame, owner)
        else:
            advice = None if owner == view.me else _open_lane(view, frame, owner)
        if advice:
            yield advice


def lane_clearance(ball: Array, targets: Array, opponents: Array) -> Array:
    """(target, opponent): how far he is from the pass. One who is behind either end does not block it."""
    lanes, others = targets - ball, opponents - ball
    along = lanes @ others.T / np.maximum((lanes * lanes).sum(axis=1), 1e-9)[:, None]
    aside = np.linalg.norm(others - along[..., None] * lanes[:, None], axis=-1)
    return np.where((along > 0) & (along < 1), aside, np.inf)


def _open_lane(view: Viewpoint, frame: int, owner: int) -> Advice | None:
    here, ball, opponents = (
        view.players[frame, view.me],
        view.ball[frame],
        view.players[frame, view.opponents],
    )
    if not PASS_M[0] < length(here - ball) < PASS_M[1]:
        return None
    clearance = lane_clearance(ball, here[None], opponents)[0]
    if clearance.min() > BLOCKED_M or _gets_it_anyway(view, frame):
        return None
    spots = here + STEPS
    pass_m = np.linalg.norm(spots - ball, axis=-1)
    room_m = np.linalg.norm(spots[:, None] - opponents, axis=-1).min(axis=1)
    is_good = (
        (lane_clearance(ball, spots, opponents).min(axis=1) > OPEN_M)
        & (room_m > ROOM_M)
        & (
            np.linalg.norm(spots[:, None] - view.players[frame, view.mates], axis=-1).min(axis=1)
            > OWN_SPACE_M
        )
        & (pass_m > PASS_M[0])
        & (pass_m < PASS_M[1])
        & (np.abs(spots) < view.half_m - TOUCHLINE_M).all(axis=1)
        & (spots[:, 0] * view.forward <= view.offside_line(frame))
    )
    if not is_good.any():
        return None
    cost = np.linalg.norm(STEPS, axis=-1) - 0.4 * STEPS[:, 0] * view.forward - 0.4 * room_m.clip(max=8)
    spot = spots[np.where(is_good, cost, np.inf).argmin()]
    blocker = view.opponents[int(clearance.argmin())]
    text = (
        f"You are hidden behind {view.name(blocker)}. Move {length(spot - here):.0f} m "
        f"{_way(view, here, spot, ball)}, and {view.name(owner)} has a clear pass to you."
    )
    return _move(
        view, frame, spot, "open lane", 0.85 - 0.01 * length(here - ball) - 0.05 * clearance.min(), text
    )


def _gets_it_anyway(view: Viewpoint, frame: int) -> bool:
    return view.me in view.owners[frame : view.index_at(view.ticks[frame] + SOON_S * TICKS_PER_S) + 1]


def _way(view: Viewpoint, here: Array, spot: Array, ball: Array) -> str:
    """In the pitch's terms, since left and right depend on which way he and the screen face."""
    dx, dy = spot - here
    if abs(dx) > abs(dy):
        return "up the pitch" if dx * view.forward > 0 else "deeper"
    if abs(spot[1] - ball[1]) < abs(here[1] - ball[1]):
        return "towards the ball's side"
    return "wider" if abs(spot[1]) > abs(here[1]) else "infield"


def _goal_side(view: Viewpoint, frame: int, owner: int) -> Advice | None:
    here, ball, goal = view.players[frame, view.me], view.ball[frame], view.own_goal
    runners = [other for other in view.opponents if other != owner and not view.keepers[other]]
    defenders = [view.me, *(mate for mate in view.mates if not view.keepers[mate])]
    if not runners or view.nearest(frame, ball, defenders)[0] == view.me:  # his job is the ball
        return None
    man, man_m = view.nearest(frame, here, runners)
    there = view.players[frame, man]
    to_goal_m = length(goal - there)
    is_covered = any(  # a midfielder screens a striker whom the back line has
        view.apart_m(frame, mate, man) < COVERED_M
        and (view.players[frame, mate, 0] - there[0]) * view.forward < LEVEL_M
        for mate in defenders[1:]
    )
    if (
        man_m > HIS_MAN_M
        or is_covered
        or view.nearest(frame, there, defenders)[0] != view.me
        or not 2 * GOAL_SIDE_M < to_goal_m < DANGER * 2 * view.half_m[0]
        or length(there - ball) > SUPPLY_M
        or (there[0] - ball[0]) * view.forward > 0  # behind the ball, he is only a way back
        or length(goal - here) < to_goal_m + WRONG_SIDE_M
        or -there[0] * view.forward > view.offside_line(frame, ours=False)  # dropping would play him on
    ):
        return None
    spot = there + GOAL_SIDE_M * unit(goal - there) + BALL_SIDE_M * unit(ball - there)
    text = (
        f"Get goal-side: {view.name(man)} is nearer your goal than you are. "
        "Drop in between him and the goal, where you can see him and the ball."
    )
    return _move(view, frame, spot, "goal-side", 1.0 - 0.008 * to_goal_m, text)


def _on_the_angle(view: Viewpoint, frame: int) -> Advice | None:
    here, ball, goal = view.players[frame, view.me], view.ball[frame], view.own_goal
    out = unit(ball - goal)
    # From wide of the box it is a cross, and he rightly stands off the line of a shot.
    if length(ball - goal) > SHOT_M or abs(out[1]) > abs(out[0]):
        return None
    spot = goal + out * max(float((here - goal) @ out), 1.0)
    if length(spot - here) < OFF_THE_ANGLE_M:
        return None
    text = "They can shoot from there. Get across, onto the line from the ball to the middle of your goal."
    return _move(view, frame, spot, "angle", 0.9 - 0.005 * length(ball - goal), text)


def _move(view: Viewpoint, frame: int, spot: Array, lesson: str, worth: float, text: str) -> Advice:
    marks = view.arrow(frame, view.me, spot), Circle(at=grass(spot), radius_m=1.5)
    return Advice(frame, "stand", lesson, worth, text, marks)
