"""When to check a shoulder, and which: before the ball comes, towards the opponent he cannot see."""

from collections.abc import Iterator

from trainer.review.tours.viewpoint import Advice, Viewpoint, length

BEFORE_S = (2.0, 2.2, 1.8, 2.4, 1.6, 2.6, 1.4, 1.2, 1.0)  # best first
UNSEEN_DEG = 100.0  # from the ball
BESIDE_DEG = 60.0  # from the way he faces: any less and he needs no shoulder check
NEAR_M = 12.0
ARRIVING_M = 10.0
BALL_AWAY_M = 5.0  # any nearer and his eyes belong on it


def checks(view: Viewpoint) -> Iterator[Advice]:
    for event in view.events:
        if event.kind == "reception" and event.player == view.me:
            arrival = view.frame_of(event)
            tries = (_check(view, view.earlier(arrival, seconds), arrival) for seconds in BEFORE_S)
            if advice := next(filter(None, tries), None):
                yield advice


def _check(view: Viewpoint, frame: int, arrival: int) -> Advice | None:
    me = view.me
    here = view.players[frame, me]
    unseen = [
        other
        for other in view.opponents
        if abs(view.off_the_ball_deg(frame, me, other)) > UNSEEN_DEG
        and view.apart_m(frame, me, other) < NEAR_M
        and not view.keepers[other]
    ]
    if not unseen or frame == arrival or length(view.ball[frame] - here) < BALL_AWAY_M:
        return None
    if view.owners[frame] in view.opponents:  # he cannot know yet that it will come
        return None
    threat, then_m = view.nearest(arrival, view.players[arrival, me], unseen)
    left_deg = view.bearing_deg(frame, me, view.players[frame, threat], float(view.facing_deg[frame, me]))
    # The advice must hold whether he is square to the ball or stands as he is drawn.
    is_plain = abs(left_deg) > BESIDE_DEG and left_deg * view.off_the_ball_deg(frame, me, threat) > 0
    if then_m > ARRIVING_M or not is_plain:
        return None
    now_m = view.apart_m(frame, me, threat)
    doing = "is closing in" if then_m < now_m - 1.5 else "is lurking"
    text = (
        f"Check your {'left' if left_deg > 0 else 'right'} shoulder now, before the ball comes: "
        f"{view.name(threat)} {doing} on your blind side, {max(now_m, 1):.0f} m away."
    )
    marks = view.arrow(frame, me, threat), view.ring(frame, threat)
    return Advice(frame, "check", "check", 1.15 - 0.03 * then_m, text, marks)
