"""No two teams play a formation alike: each game draws its own traits for both, and for every player."""

from profiles.formats import FormationSpot
from sim.chance import scatter
from sim.maths import clamp
from sim.pitch import outfield
from sim.state import Match, Team
from sim.structs import fill

LINE_STAYS_FLAT = 0.15  # the share of the usual variety in depth that the last line has


def plain_traits(team: Team) -> None:
    traits = team.traits
    traits.depth = traits.defend_width = traits.attack_width = 1.0
    traits.marking = traits.patience = traits.keeper = 1.0


def draw_traits(m: Match, team: Team) -> None:
    variety, traits = m.tactics.variety, team.traits
    traits.line_m, traits.pressing = scatter(m, variety.line_m), scatter(m, variety.pressing)
    traits.depth += scatter(m, variety.size)
    traits.defend_width += scatter(m, variety.size)
    traits.attack_width += scatter(m, variety.size)
    traits.marking = max(1.0 + scatter(m, variety.marking), 0.0)
    traits.patience += scatter(m, variety.patience)
    traits.keeper += scatter(m, variety.keeper)
    for i in outfield(team):
        p = m.players[i]
        p.work_rate += scatter(m, variety.work_rate)
        for spot in (p.attack_spot, p.defend_spot):
            on_a_line = spot.depth < 0.1 or spot.depth == 1.0
            by = scatter(m, variety.place * (LINE_STAYS_FLAT if on_a_line else 1.0))
            side = spot.side + scatter(m, 2 * variety.place) if spot.side else 0.0
            fill(spot, FormationSpot(depth=clamp(spot.depth + by, 0.0, 1.0), side=side))
