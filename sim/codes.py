"""The engine's vocabulary. Values are stored in game state, so add at the end and never renumber."""

from enum import IntEnum

TICKS_PER_S = 60
DT = 1 / TICKS_PER_S
NOBODY = -1
HOME = 0
AWAY = 1


class Phase(IntEnum):
    """Open play, the restart being waited for, or the end."""

    PLAY = 0
    KICK_OFF = 1
    THROW_IN = 2
    GOAL_KICK = 3
    CORNER = 4
    FREE_KICK = 5
    PENALTY = 6
    FULL_TIME = 7


class Role(IntEnum):
    KEEPER = 0
    CENTRE_BACK = 1
    FULL_BACK = 2
    HOLDING_MID = 3
    CENTRE_MID = 4
    WINGER = 5
    STRIKER = 6


class Foot(IntEnum):
    NONE = 0  # head, chest or hands
    LEFT = 1
    RIGHT = 2


class Request(IntEnum):
    """What the human's ball buttons ask for."""

    NONE = 0
    PASS = 1
    LOFT = 2
    SHOOT = 3
    TACKLE = 4


class Order(IntEnum):
    """What the human tells his player to do with the ball, while the AI plays him."""

    NONE = 0
    PASS = 1  # this and the next two: to a team-mate
    LOFT = 2
    THROUGH = 3
    SHOOT = 4
    CLEAR = 5
    DRIVE = 6  # from here on he keeps the ball
    TURN = 7
    HOLD = 8


class Action(IntEnum):
    """What a player's body is doing, beyond moving about."""

    NONE = 0
    RECEIVE = 1
    PASS = 2
    SHOOT = 3
    HEADER = 4
    TACKLE = 5
    JOCKEY = 6
    SHIELD = 7
    STUMBLE = 8
    THROW = 9
    KEEPER_SET = 10
    DIVE = 11
    HOLD = 12
    FEINT = 13


class Tell(IntEnum):
    """The signs of a coming shot, in the order they show."""

    NONE = 0
    SET_UP_TOUCH = 1
    HEAD_DROP = 2
    ARMS_OUT = 3
    PLANT = 4
    BACKSWING = 5


class Call(IntEnum):
    """An effort that the play asks of the human."""

    NONE = 0
    RECEIVE = 1
    RUN = 2
    PRESS = 3
    RECOVER = 4


class Behaviour(IntEnum):
    """What a player can be cast to do, in place of reading the match for himself."""

    FREE = 0
    WAIT = 1
    RUN = 2
    MARK = 3
    JOCKEY = 4
    PRESS = 5
    CHASE_BACK = 6
    ATTACK_BALL = 7
    KEEP_BALL = 8  # this and the rest need the ball
    CUT = 9
    PASS = 10
    ROLL = 11
    LOFT = 12
    SHOOT = 13
    TAKE_ON = 14
    KEEP_STATION = 15  # needs no ball


class EventKind(IntEnum):
    PASS = 0  # `other` is the intended receiver
    RECEPTION = 1  # of a team-mate's pass; `other` is the passer
    TOUCH = 2  # while carrying
    RECOVERY = 3  # any other way of getting a free ball; `other` touched it last
    TACKLE = 4  # that took the ball off `other`
    MISSED_TACKLE = 5
    BLOCK = 6
    CLEARANCE = 7
    SHOT = 8
    FAKE = 9
    SAVE = 10
    GOAL = 11  # `team` scored; `player` touched it last
    FOUL = 12  # by `player` on `other`
    OFFSIDE = 13
    KICK_OFF = 14  # this and the next five: awarded to `team`
    THROW_IN = 15
    GOAL_KICK = 16
    CORNER = 17
    FREE_KICK = 18
    PENALTY = 19
    HALF_TIME = 20
    FULL_TIME = 21
    MISCONTROL = 22
    LONG_KICK = 23  # an 8v8 keeper's kick crossed halfway untouched
    TURN = 24  # the human's first touch took the ball on towards goal


KICKS = (EventKind.PASS, EventKind.SHOT, EventKind.CLEARANCE)
