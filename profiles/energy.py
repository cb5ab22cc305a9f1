"""What effort costs and how it comes back. Energies run from 0 to 100."""

from profiles.tables import Profile, load_table


class EnergyRules(Profile):
    match_fatigue: float  # normal energy gone by full time, at stamina 50
    hounded_per_s: float  # carrying the ball with an opponent close behind
    tackle_cost: float
    resist_cost: float
    sprint_per_s: float  # an AI player's
    sprint_limit_s: float  # after which an AI player is held to a run
    tank_sprint_s: float
    tank_fill_s: float  # from empty, at FTP
    tank_max_effort: float  # power over FTP beyond which the tank fills no faster
    tank_reserve: float  # Outrider sprints on watts alone only while the tank holds more than this
    chasing_a_surge_per_s: float  # what it costs an opponent to stay near a rider who is surging


ENERGY = load_table("energy", EnergyRules)
