"""What a sensible player might think of doing with the ball here, in a word each."""

from collections.abc import Callable, Iterator
from math import cos

from sim.codes import Order, Role
from sim.game import Game
from sim.pitch import bearing, distance, goal_distance, in_box, room_around, squad
from sim.rules.offside import offside_line_up
from sim.state import Kick, Match, Player
from sim.tactics.passing import NO_OPTION, SHORTEST_LOFT_M, SHORTEST_M, loft_to, pass_into_space, pass_to_feet
from trainer.modes.football.playouts.option import Option

SHOOTS_WITHIN_M = 24.0
SQUARE_M = 3.0  # a ball no further back than this is still a PASS
LONGEST_PASS_M = 28.0
LONGEST_LOFT_M = 45.0
SWITCH_SHARE = 0.4  # of the pitch's width
MARKED_M = 4.5
TOO_CLOSE_TO_RUN_M = 11.0

_PLANNERS: dict[Order, Callable[[Match, Player, Player, float], None]] = {
    Order.PASS: pass_to_feet,
    Order.LOFT: loft_to,
    Order.THROUGH: pass_into_space,
}


def sensible_options(game: Game) -> list[Option]:
    m = game.copy().state  # weighing a pass writes in his plan
    you = m.players[m.human.player]
    return [*_passes(m, you), *_by_himself(m, you)]


def _passes(m: Match, you: Player) -> list[Option]:
    """Each kind of pass goes to the team-mate whom the AI likes best for it."""
    liked: dict[str, tuple[float, Option]] = {}
    for mate in (m.players[i] for i in squad(m.teams[you.team]) if i != you.id):
        for word, order in _ways_to(m, you, mate):
            you.plan.kick, you.plan.value = Kick.NONE, NO_OPTION
            _PLANNERS[order](m, you, mate, 0.0)
            if you.plan.kick != Kick.NONE and (word not in liked or you.plan.value > liked[word][0]):
                liked[word] = you.plan.value, Option(word, order, mate.id)
    return [option for _, option in liked.values()]


def _ways_to(m: Match, you: Player, mate: Player) -> Iterator[tuple[str, Order]]:
    length, ahead = distance(you, mate.x, mate.y), (mate.x - you.x) * you.direction
    across, mates_up = abs(mate.y - you.y), mate.x * you.direction
    if not SHORTEST_M < length < LONGEST_LOFT_M or mates_up > offside_line_up(m, m.teams[you.team]):
        return
    from_the_wing = abs(you.y) > m.pitch.width_m / 5 and you.x * you.direction > m.pitch.length_m / 6
    can_loft = length > SHORTEST_LOFT_M and mate.role != Role.KEEPER
    if from_the_wing and in_box(m, you.direction, mate.x + 3.0 * you.direction, mate.y) and across > 8.0:
        yield "CROSS", Order.LOFT
    elif can_loft and across > SWITCH_SHARE * m.pitch.width_m and mate.y * you.y < 0:
        yield "SWITCH", Order.LOFT
    elif can_loft and ahead > SHORTEST_LOFT_M:
        yield "LONG", Order.LOFT
    if ahead > 0 and mates_up > -m.pitch.length_m / 10:
        yield "THROUGH", Order.THROUGH
    if length < LONGEST_PASS_M:
        yield "PASS" if ahead > -max(SQUARE_M, across / 3) else "BACK", Order.PASS


def _by_himself(m: Match, you: Player) -> Iterator[Option]:
    to_goal = goal_distance(m, you.direction, you.x, you.y)
    marked = room_around(m, you) < MARKED_M
    back_to_goal = cos(you.facing_rad - bearing(you, you.direction * m.pitch.length_m / 2, 0.0)) < 0
    if to_goal < SHOOTS_WITHIN_M:
        yield Option("SHOOT", Order.SHOOT)
    if back_to_goal:
        yield Option("TURN", Order.TURN)
    elif to_goal > TOO_CLOSE_TO_RUN_M:
        yield Option("DRIVE", Order.DRIVE)
    if marked:
        yield Option("HOLD", Order.HOLD)
    if marked and you.x * you.direction < -m.pitch.length_m / 6:
        yield Option("CLEAR", Order.CLEAR)
