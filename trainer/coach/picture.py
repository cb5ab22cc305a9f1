"""The three questions about a picture. Left and right are as the rider faces the ball."""

from collections.abc import Callable
from typing import NamedTuple

from sim.codes import Role
from sim.view import PlayerView, Snapshot
from trainer.bus.messages import QuestionKind
from trainer.coach.beyond_chance import Decision
from trainer.coach.geometry import bearing_deg, distance_m, opponents_of

MAN_ON_M, TIME_M = 3.0, 5.5  # nothing is asked of a man between the two
ON_SHOULDER_M = 4.0
SHOULDER_DEG = (95.0, 165.0)  # from the ball
NEXT_MAN_M = 2.0  # further off than the one on the shoulder
MATES_WITHIN_M = 28.0
MATES_DEG = (25.0, 160.0)
FREE_M, FREER_BY_M = 6.5, 3.5

SIDES = ("LEFT", "RIGHT")
OPTIONS: dict[QuestionKind, tuple[str, str]] = {
    "pressure": ("MAN ON", "TIME"),
    "shoulder": SIDES,
    "free_man": SIDES,
}
TEXTS: dict[QuestionKind, str] = {
    "pressure": "Man on, or time?",
    "shoulder": "Which shoulder is he on?",
    "free_man": "Where is the free man?",
}


class Fact(NamedTuple):
    kind: QuestionKind
    correct: str
    player: int  # whom it is about
    reason: str
    is_clear: bool  # enough to ask

    def answered(self, word: str | None) -> Decision:
        """A habit here is a flick to one side, whatever the question."""
        flicks = dict(zip(OPTIONS[self.kind], SIDES, strict=True))
        return Decision(
            "question", word and flicks[word], {flicks[each]: each == self.correct for each in flicks}, 0.5
        )


def pressure(snapshot: Snapshot, you: PlayerView) -> Fact:
    nearest = min(opponents_of(you, snapshot), key=lambda opponent: distance_m(you, opponent))
    away_m = distance_m(you, nearest)
    is_on = away_m < (MAN_ON_M + TIME_M) / 2
    reason = f"Their {nearest.number} was {away_m:.0f} m from you." if is_on else f"You had {away_m:.0f} m."
    correct = OPTIONS["pressure"][not is_on]
    return Fact("pressure", correct, nearest.id, reason, not MAN_ON_M < away_m < TIME_M)


def shoulder(snapshot: Snapshot, you: PlayerView) -> Fact:
    marker, *others = sorted(opponents_of(you, snapshot), key=lambda opponent: distance_m(you, opponent))
    away_m, aside_deg = distance_m(you, marker), _off_the_ball_deg(snapshot, you, marker)
    is_alone = all(distance_m(you, other) > away_m + NEXT_MAN_M for other in others)
    is_clear = is_alone and away_m < ON_SHOULDER_M and SHOULDER_DEG[0] < abs(aside_deg) < SHOULDER_DEG[1]
    side = SIDES[aside_deg < 0]
    return Fact("shoulder", side, marker.id, f"Their {marker.number} was on your {side.lower()}.", is_clear)


def free_man(snapshot: Snapshot, you: PlayerView) -> Fact:
    """Of the outfield team-mates in range to either side, the one furthest from any opponent."""
    opponents = opponents_of(you, snapshot)
    freest = dict.fromkeys(SIDES, (0.0, you))
    for mate in snapshot.players:
        if mate.team != you.team or mate.id == you.id or mate.role == Role.KEEPER:
            continue
        aside_deg = _off_the_ball_deg(snapshot, you, mate)
        if distance_m(you, mate) < MATES_WITHIN_M and MATES_DEG[0] < abs(aside_deg) < MATES_DEG[1]:
            room_m, side = min(distance_m(mate, opponent) for opponent in opponents), SIDES[aside_deg < 0]
            freest[side] = max(freest[side], (room_m, mate))
    other, side = sorted(SIDES, key=lambda each: freest[each][0])
    (room_m, mate), (less_m, _) = freest[side], freest[other]
    is_clear = less_m > 0 and room_m >= max(FREE_M, less_m + FREER_BY_M)
    reason = f"Your {mate.number} had {room_m:.0f} m, on your {side.lower()}."
    return Fact("free_man", side, mate.id, reason, is_clear)


FACTS: dict[QuestionKind, Callable[[Snapshot, PlayerView], Fact]] = {
    "pressure": pressure,
    "shoulder": shoulder,
    "free_man": free_man,
}


def _off_the_ball_deg(snapshot: Snapshot, you: PlayerView, other: PlayerView) -> float:
    return bearing_deg(you, other, bearing_deg(you, snapshot.ball))
