"""What to shout: what he can see and the team-mate with the ball cannot."""

from collections.abc import Iterator

import numpy as np

from trainer.review.tours.viewpoint import Advice, Viewpoint

EARSHOT_M = 25.0
WARNING_S = 0.8
TIGHT_M = 3.5
FREE_M = 7.0
BLIND_DEG = 75.0
FORWARD_PASS_M = 4.0
BACK_TURNED = -0.4  # the cosine from his torso to the way he attacks
FAR_SIDE = 0.4  # of the pitch's width
WING = 0.3  # of half its width, from the middle
CROWD, CROWD_M = 3, 15.0
SWITCH_ROOM_M = 10.0
SWITCH_BEHIND_M = 10.0
SWITCH_LONGEST_M = 50.0
SHOOTING_RANGE_M = 25.0


def shouts(view: Viewpoint) -> Iterator[Advice]:
    for event in view.events:
        if event.kind == "reception" and event.player in view.mates and event.player is not None:
            advice = _to_the_receiver(view, view.frame_of(event), event.player, event.other == view.me)
            if advice:
                yield advice
    if not view.keepers[view.me]:
        for frame in range(len(view)):
            owner = view.settled_owner(frame)
            if owner in view.mates and owner is not None and (advice := _switch(view, frame, owner)):
                yield advice


def _to_the_receiver(view: Viewpoint, arrival: int, mate: int, is_my_pass: bool) -> Advice | None:
    frame = view.earlier(arrival, WARNING_S)
    while frame < arrival - 1 and view.owners[frame + 1] is not None:  # the call goes with the pass
        frame += 1
    away_m = view.apart_m(frame, view.me, mate)
    if frame == arrival or away_m > EARSHOT_M:
        return None
    (marker, room_m), name = view.marker(arrival, mate), view.name(mate)
    worth = (0.75 if is_my_pass else 0.6) - 0.2 * away_m / EARSHOT_M
    marks = view.arrow(frame, view.me, mate), view.ring(frame, mate)
    if room_m < TIGHT_M and abs(view.off_the_ball_deg(frame, mate, marker)) > BLIND_DEG:
        text = f'Shout "Man on!" to {name}: {view.name(marker)} is arriving on his blind side.'
        return Advice(frame, "shout", "man on", worth + 0.15, text, (marks[0], view.ring(frame, marker)))
    if min(room_m, view.marker(frame, mate)[1]) < FREE_M:
        return None
    gained_m = (view.players[arrival, mate, 0] - view.ball[frame, 0]) * view.forward
    faces_back = np.cos(np.radians(view.facing_deg[frame, mate])) * view.forward < BACK_TURNED
    if gained_m > FORWARD_PASS_M and faces_back and not view.keepers[mate]:
        text = f'Shout "Turn!" to {name}: he has his back to goal, and nobody within {int(room_m)} m.'
        return Advice(frame, "shout", "turn", worth + 0.1, text, marks)
    text = f'Shout "Time!" to {name}: nobody is within {int(room_m)} m, so he can take a touch and look up.'
    return Advice(frame, "shout", "time", worth - 0.1, text, marks)


def _switch(view: Viewpoint, frame: int, owner: int) -> Advice | None:
    here, ball = view.players[frame, view.me], view.ball[frame]
    if not (
        here[1] * ball[1] < 0
        and min(abs(ball[1]), abs(here[1])) > WING * view.half_m[1]
        and abs(here[1] - ball[1]) > FAR_SIDE * 2 * view.half_m[1]
        and view.apart_m(frame, view.me, owner) < SWITCH_LONGEST_M
        and ball[0] * view.forward - SWITCH_BEHIND_M < here[0] * view.forward <= view.offside_line(frame)
        # Nobody wants a ball across his own box, or to be called out of a crossing position.
        and abs(ball[0]) < view.half_m[0] - SHOOTING_RANGE_M
        and view.marker(frame, owner)[1] > TIGHT_M / 2
    ):
        return None
    crowd = np.count_nonzero(np.linalg.norm(view.players[frame, view.opponents] - ball, axis=-1) < CROWD_M)
    room_m = view.marker(frame, view.me)[1]
    if crowd < CROWD or room_m < SWITCH_ROOM_M:
        return None
    text = (
        f'Shout "Switch!" to {view.name(owner)}: {crowd} of them have gone across to the ball, '
        f"and you have {int(room_m)} m of space on this side."
    )
    marks = view.arrow(frame, owner, view.me), view.ring(frame, view.me)
    return Advice(frame, "shout", "switch", min(0.5 + 0.03 * crowd + 0.005 * room_m, 0.85), text, marks)
