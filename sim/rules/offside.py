"""Who is offside when the ball is played."""

from sim.codes import Phase
from sim.compiler import compiled
from sim.pitch import squad
from sim.state import Match, Player, Team


@compiled
def offside_line_up(m: Match, team: Team) -> float:
    """How far up its players may be: the second-last opponent, the ball or halfway, whichever is furthest."""
    if not m.laws.offside:
        return m.pitch.length_m / 2
    last, second_last = -1e9, -1e9
    for i in squad(m.teams[1 - team.id]):
        up = m.players[i].x * team.direction
        if up > last:
            last, second_last = up, last
        elif up > second_last:
            second_last = up
    return max(max(second_last, m.ball.flight.x * team.direction), 0.0)


@compiled
def offside_applies(m: Match) -> bool:
    exempt = m.phase == Phase.THROW_IN or m.phase == Phase.GOAL_KICK or m.phase == Phase.CORNER
    return m.laws.offside and not exempt


@compiled
def flag_offsides(m: Match, kicker: Player) -> None:
    """Flags last until the ball is next played on purpose; a block or a save does not clear them."""
    line = offside_line_up(m, m.teams[kicker.team])
    applies = offside_applies(m)
    for i in range(m.player_count):
        p = m.players[i]
        p.offside = applies and p.team == kicker.team and i != kicker.id and p.x * p.direction > line


@compiled
def clear_offsides(m: Match) -> None:
    for i in range(m.player_count):
        m.players[i].offside = False
