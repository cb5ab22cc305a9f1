"""The turning points of one player's game, told from its events."""

from collections.abc import Iterator

import numpy as np

from sim.codes import TICKS_PER_S
from trainer.bus.messages import Event
from trainer.review.notes import Arrow, Circle
from trainer.review.tours.viewpoint import Advice, Viewpoint, length

LINE_BROKEN = 3  # opponents passed
PRESSED_M, FREE_M = 3.0, 7.0
COUNTER_PRESS_M = 12.0
MIDDLE = 0.3  # of half the pitch's width: from there he has nowhere to tuck in to
KEPT_S = 2.0  # a ball that goes straight back was never won
TAKINGS = ("reception", "recovery", "tackle", "save")


def key_moments(view: Viewpoint) -> Iterator[Advice]:
    last_pass: Event | None = None
    for place, event in enumerate(view.events):
        if event.player is None:
            continue
        if event.kind == "pass":
            last_pass = event
        elif event.kind == "reception" and event.player == view.me:
            yield _received(view, view.frame_of(event))
        elif event.kind == "reception" and last_pass and last_pass.player == event.other == view.me:
            yield from _broke_a_line(view, view.frame_of(last_pass), view.frame_of(event))
        elif event.kind in ("recovery", "tackle") and event.other is not None:
            if view.teams[event.player] != view.teams[event.other] and _is_kept(view, place):
                yield from _turnover(view, view.frame_of(event), event.player, event.other)
        else:
            yield from _at_goal(view, event, event.player)


def _moment(frame: int, lesson: str, worth: float, text: str, *marks: Arrow | Circle) -> Advice:
    return Advice(frame, "moment", lesson, worth, text, marks)


def _received(view: Viewpoint, frame: int) -> Advice:
    marker, room_m = view.marker(frame, view.me)
    if room_m >= FREE_M:
        text = f"You receive with {int(room_m)} m of space. Get your head up and look forward first."
        return _moment(frame, "in space", 0.65, text, view.ring(frame, view.me))
    if view.keepers[view.me]:
        plan = "Take no risks: play it wide or clear it."
    elif room_m < PRESSED_M:
        plan = "Keep your body between him and the ball, or play it first time."
    else:
        plan = "Take your first touch away from him."
    text = f"You receive with {view.name(marker)} {max(room_m, 1):.0f} m away. {plan}"
    return _moment(frame, "pressed", 0.7, text, view.ring(frame, view.me), view.arrow(frame, marker, view.me))


def _broke_a_line(view: Viewpoint, kick: int, arrival: int) -> Iterator[Advice]:
    def goal_side(frame: int) -> int:
        return int(
            np.count_nonzero(
                (view.players[frame, view.opponents, 0] - view.ball[frame, 0]) * view.forward > 0
            )
        )

    if (passed := goal_side(kick) - goal_side(arrival)) >= LINE_BROKEN:
        job = "Now push your back line up." if view.keepers[view.me] else "Now move up and support it."
        text = f"Good ball: this pass takes {passed} of them out of the game. {job}"
        worth = min(0.7 + 0.04 * passed, 1.0)
        yield _moment(kick, "line broken", worth, text, view.arrow(kick, view.me, view.ball[arrival]))


def _is_kept(view: Viewpoint, place: int) -> bool:
    won = view.events[place]
    for later in map(view.events.__getitem__, range(place + 1, len(view.events))):
        if later.tick > won.tick + KEPT_S * TICKS_PER_S:
            break
        if later.kind in TAKINGS and later.team != won.team:
            return False
    return True


def _turnover(view: Viewpoint, frame: int, winner: int, loser: int) -> Iterator[Advice]:
    me, who = view.me, view.name(winner)
    here, ball, ring = view.players[frame, me], view.ball[frame], view.ring(frame, winner)
    is_near, is_keeper = length(here - ball) < COUNTER_PRESS_M, view.keepers[me]
    if winner == me:
        yield _moment(frame, "won", 0.9, "You win the ball. Look forward at once, before they recover.", ring)
    elif winner in view.mates:
        if not is_keeper:
            job = "Give him an angle for the first pass." if is_near else "Find space before they recover."
            yield _moment(
                frame, "we won", 0.5 if is_near else 0.3, f"{who.capitalize()} wins the ball. {job}", ring
            )
    else:
        if is_keeper:
            job = "Get set, and talk your defenders back into place."
        elif is_near and not view.keepers[winner] and view.nearest(frame, ball, [me, *view.mates])[0] == me:
            job = "You are nearest: press him at once, and slow their break."
        elif (here[0] - ball[0]) * view.forward > 0:
            job = "You are ahead of the ball, so get back and cut off a pass."
        elif abs(here[1]) < MIDDLE * view.half_m[1]:
            job = "You are behind the ball: hold the middle, and show them wide."
        else:
            job = "You are behind the ball: tuck in and protect the middle."
        lost = f"You lose the ball to {who}." if loser == me else f"{who.capitalize()} wins the ball."
        yield _moment(frame, "lost", 0.9 if loser == me else 0.55 if is_near else 0.35, f"{lost} {job}", ring)


def _at_goal(view: Viewpoint, event: Event, player: int) -> Iterator[Advice]:
    frame, me = view.index_at(event.tick), view.me
    if event.kind == "shot" and player == me:
        range_m = length(view.players[frame, me] + view.own_goal)
        text = f"You shoot from {range_m:.0f} m. Follow it in for a rebound."
        yield _moment(frame, "shot", 1.1, text, view.arrow(frame, me, -view.own_goal))
    elif event.kind == "save" and player == me:
        yield _moment(
            frame, "save", 1.1, "Your save. Look at where your feet were set.", view.ring(frame, me)
        )
    elif event.kind == "goal":
        if event.team == view.cast.players[me].team:
            text = "You score." if player == me else "Your team scores."
            text += " Go back a few seconds, and see where the space opened."
        else:
            text = "They score. Go back a few seconds: who was free, and where were you?"
        yield _moment(frame, "goal", 1.2 if player == me else 1.0, text, view.ring(frame, me))
