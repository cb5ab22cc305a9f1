"""Short programmes: a warm-up, drills and a match, played one after another."""

from pydantic import Field, PositiveFloat, PositiveInt

from profiles.tables import Profile, load_table

WEAKEST = "weakest"
BREAK_S = 20  # between parts
TODAY, LEAGUE_MATCH, PLANNED_WORKOUT = "today", "league-match", "planned-workout"
OWN_PROGRAMMES = (TODAY, LEAGUE_MATCH, PLANNED_WORKOUT)  # whose parts depend on the rider and the day
ONCE_A_DAY = (TODAY, PLANNED_WORKOUT)


class WarmUp(Profile):
    workout: str


class Practice(Profile):
    drill: str
    reps: PositiveInt


class Play(Profile):
    minutes: PositiveFloat


class Programme(Profile):
    title: str
    about: str
    parts: tuple[WarmUp | Practice | Play, ...] = Field(min_length=2)


PROGRAMMES = load_table("programmes", dict[str, Programme])
