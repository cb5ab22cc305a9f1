"""Tells the world outside what just happened."""

from sim.codes import NOBODY, EventKind, Foot
from sim.compiler import compiled
from sim.state import MAX_EVENTS, EventRecord, Match, Player


@compiled
def announce(m: Match, kind: EventKind, team: int) -> EventRecord:
    event = m.events[min(m.event_count, MAX_EVENTS - 1)]
    m.event_count = min(m.event_count + 1, MAX_EVENTS)
    event.kind, event.tick, event.team = kind, m.tick, team
    event.player, event.other, event.foot = NOBODY, NOBODY, Foot.NONE
    event.x, event.y = m.ball.flight.x, m.ball.flight.y
    return event


@compiled
def report(m: Match, kind: EventKind, p: Player, other: int) -> EventRecord:
    event = announce(m, kind, p.team)
    event.player, event.other = p.id, other
    return event
