"""Makes the read-only pictures of `sim.view` from the match record."""

from collections.abc import Sequence

from sim.codes import AWAY, HOME, NOBODY, TICKS_PER_S, Action, Call, EventKind, Foot, Phase, Role, Tell
from sim.foresight import next_touch
from sim.human.calls import is_option, play_calls_for
from sim.state import EventRecord, Match, Player
from sim.view import BallView, Event, PlayerView, Snapshot

_ROLES, _ACTIONS, _TELLS = tuple(Role), tuple(Action), tuple(Tell)


def snapshot_of(m: Match, players: Sequence[Player]) -> Snapshot:
    """`players` are the match's own, kept by the caller, since ctypes wraps each anew when asked."""
    ball, f = m.ball, m.ball.flight
    human = _somebody(m.human.player)
    return Snapshot(
        tick=m.tick,
        clock_s=m.tick / TICKS_PER_S,
        half=m.half,
        phase=Phase(m.phase),
        score=(m.teams[HOME].score, m.teams[AWAY].score),
        length_m=m.pitch.length_m,
        width_m=m.pitch.width_m,
        possession=m.possession,
        ball=BallView(
            f.x,
            f.y,
            f.z,
            f.vx,
            f.vy,
            _somebody(ball.owner),
            _somebody(ball.receiver),
            ball.in_hands,
            f.vz,
        ),
        players=tuple(map(_player, players)),
        human=human,
        human_is_option=human is not None and is_option(m, players[human]),
        outrider=m.human.outrider,
        call=play_calls_for(m, players[m.human.player]) if m.human.outrider else Call.NONE,
        next_touch=next_touch(m),
        has_offside=m.laws.offside,
    )


def _somebody(index: int) -> int | None:
    return None if index == NOBODY else index


def _player(p: Player) -> PlayerView:
    role, action, tell = _ROLES[p.role], _ACTIONS[p.action], _TELLS[p.tell]
    return PlayerView(
        p.id,
        p.team,
        p.number,
        role,
        p.x,
        p.y,
        p.vx,
        p.vy,
        p.facing_rad,
        p.gaze_rad,
        action,
        tell,
        p.burst,
        p.energy,
        p.action_tick,
        p.action_until,
    )


def event_of(e: EventRecord) -> Event:
    team, player, other = _somebody(e.team), _somebody(e.player), _somebody(e.other)
    return Event(EventKind(e.kind), e.tick, team, player, other, e.x, e.y, Foot(e.foot))
