"""The studies, and what each looks for in a match."""

from math import inf
from typing import NamedTuple

from profiles.names import LevelName
from sim.codes import KICKS, EventKind

ARRIVALS = (EventKind.RECEPTION, EventKind.RECOVERY)
MARKED_M, FREE_M = 2.5, 4.0


class Situation(NamedTuple):
    group: str
    title: str
    watch: str
    moves: tuple[str, ...]  # he is in one of these at the key moment
    events: tuple[EventKind, ...] = ()  # of his, which is the key moment; with none, any moment will do
    opponent_m: tuple[float, float] = (0, inf)  # how near the nearest is, at least and at most
    levels: tuple[LevelName, ...] = (LevelName.PRO,)


def feet(*names: str) -> tuple[str, ...]:
    return tuple(f"{name}_{side}" for name in names for side in ("left", "right"))


RUNNING, ON_THE_BALL, DEFENDING, READING = "Running", "On the ball", "Defending", "Reading"
SHOTS = feet("shoot", "shoot_running")
TELLS = "A set-up touch, the head drops, the arms go out, a foot plants. See how much sooner one shows them."

# fmt: off
SITUATIONS = {
    "walk": Situation(RUNNING, "A walk", "The heel lands first, and the body rides over it.", ("walk",)),
    "jog": Situation(RUNNING, "A jog", "The knee gives as he lands, and the foot trails behind.", ("jog",)),
    "sprint": Situation(RUNNING, "A sprint", "High knees, short contacts and driving arms.", ("sprint",)),
    "start": Situation(RUNNING, "A start", "He leans first, and his feet push behind him.", ("start",)),
    "stop": Situation(RUNNING, "A stop", "The hips sink, and his feet land ahead of him.", ("stop",)),
    "cut": Situation(RUNNING, "A cut", "He leans into the turn, with the outside arm wide.", feet("cut")),
    "pass": Situation(ON_THE_BALL, "An inside pass with no pressure",
                      "The standing foot stays put beside the ball, and the other opens.",
                      feet("pass", "pass_running"), (EventKind.PASS,), (FREE_M, inf)),
    "long-ball": Situation(ON_THE_BALL, "A long ball", "A long backswing, and the far arm out for balance.",
                           SHOTS, (EventKind.PASS,)),
    "trap": Situation(ON_THE_BALL, "A trap", "The foot goes out to the ball, and gives with it.",
                      feet("receive"), ARRIVALS, (FREE_M, inf)),
    "man-on": Situation(ON_THE_BALL, "A first touch with a man on", "Where do his hips go after the touch?",
                        feet("receive", "receive_running"), (EventKind.RECEPTION,), (0, MARKED_M)),
    "dribble": Situation(ON_THE_BALL, "A dribble", "He shortens his stride to meet the ball.",
                         ("dribble", "dribble_fast"), (EventKind.TOUCH,)),
    "header": Situation(ON_THE_BALL, "A header", "He arches back, and meets it with his forehead.",
                        ("header", "header_jumping"), (*KICKS, *ARRIVALS)),
    "press": Situation(DEFENDING, "A press", "He arrives low and on short steps, and does not dive in.",
                       ("jockey_in", *feet("jockey")), opponent_m=(0, MARKED_M)),
    "backpedal": Situation(DEFENDING, "A backpedal", "On his toes, with his hands in front.", ("backpedal",)),
    "tackle": Situation(DEFENDING, "A tackle", "The standing knee bends to give him reach.",
                        ("tackle",), (EventKind.TACKLE,)),
    "shot": Situation(READING, "A Sunday player's shot, and a professional's", TELLS,
                      SHOTS, (EventKind.SHOT,), levels=(LevelName.RECREATIONAL, LevelName.PRO)),
    "shot-between": Situation(READING, "An amateur's shot, and a semi-professional's", TELLS,
                              SHOTS, (EventKind.SHOT,), levels=(LevelName.AMATEUR, LevelName.SEMI_PRO)),
}
# fmt: on
