"""The frame of a session: what the sim decided, and the move that shows it."""

import math
from collections.abc import Sequence

from pydantic import TypeAdapter

from profiles.names import TeamName
from sim.codes import AWAY, HOME, TICKS_PER_S, Role
from sim.view import Event, PlayerView, Snapshot
from trainer.body.director import Director, Motion
from trainer.body.focus import in_focus
from trainer.bus import messages

TEAMS = {HOME: TeamName.HOME, AWAY: TeamName.AWAY}
TENTHS_PER_RAD = 1800 / math.pi
_PLAYERS = TypeAdapter(list[messages.FramePlayer])


class Frames:
    """A frame is built only when it is asked for, and once for each tick."""

    def __init__(self, club: str | None = None) -> None:
        self._away_kit = club and f"away_{club}"
        self._director = Director()
        self._events: list[Event] = []  # a frame is published every other tick, which empties it
        self._newest: messages.Frame | None = None

    def on_events(self, events: Sequence[Event]) -> None:
        self._events += events

    def of(self, snapshot: Snapshot, view_rad: float, cues: messages.Cues) -> messages.Frame:
        if self._newest is None or self._newest.tick != snapshot.tick:
            self._newest = self._build(snapshot, view_rad, cues)
        elif self._newest.cues != cues:  # a pause or the end takes some away
            self._newest = self._newest.model_copy(update={"cues": cues})
        return self._newest

    def _build(self, snapshot: Snapshot, view_rad: float, cues: messages.Cues) -> messages.Frame:
        motions, self._events = self._director.update(snapshot, self._events), []
        ball, focus = snapshot.ball, in_focus(snapshot)
        players = [_player(each, motions[each.id], each.id in focus) for each in snapshot.players]
        return messages.Frame(
            tick=snapshot.tick,
            clock_s=round(snapshot.clock_s, 2),
            play=snapshot.phase.name.lower(),
            score=score(snapshot),
            pitch=pitch(snapshot),
            ball=messages.FrameBall(
                x_m=round(ball.x, 3), y_m=round(ball.y, 3), z_m=round(ball.z, 3), owner=ball.owner
            ),
            players=_PLAYERS.validate_python(players),
            you=snapshot.human,
            view_deg=_degrees(view_rad),
            cues=cues,
            away_kit=self._away_kit,
        )


def score(snapshot: Snapshot) -> messages.Score:
    return messages.Score(home=snapshot.score[HOME], away=snapshot.score[AWAY])


def pitch(snapshot: Snapshot) -> messages.Pitch:
    return messages.Pitch(length_m=snapshot.length_m, width_m=snapshot.width_m)


def event(happened: Event, session: str) -> messages.Event:
    return messages.Event(
        kind=happened.kind.name.lower(),
        session=session,
        tick=happened.tick,
        clock_s=round(happened.tick / TICKS_PER_S, 2),
        team=None if happened.team is None else TEAMS[happened.team],
        player=happened.player,
        other=happened.other,
        x_m=round(happened.x, 2),
        y_m=round(happened.y, 2),
    )


def _player(player: PlayerView, motion: Motion, is_in_focus: bool) -> dict[str, object]:
    # This runs for everyone in every frame: round(x, 3) is several times slower than round(x),
    # and a list of models is made much sooner in one call than one by one.
    return {
        "id": player.id,
        "team": TEAMS[player.team],
        "number": player.number,
        "keeper": player.role == Role.KEEPER,
        "x_m": round(player.x * 1000) / 1000,
        "y_m": round(player.y * 1000) / 1000,
        "facing_deg": _degrees(player.facing_rad),
        "gaze_deg": _degrees(player.gaze_rad),
        "burst": round(player.burst),
        "energy": round(player.energy),
        "hips_deg": _degrees(motion.hips_rad),
        "move": motion.move,
        "move_phase": round(motion.phase * 1000) / 1000,
        "in_focus": is_in_focus,
    }


def _degrees(radians: float) -> float:
    return round(math.remainder(radians * TENTHS_PER_RAD, 3600)) / 10
