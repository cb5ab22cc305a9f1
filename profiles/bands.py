"""The range each measure of a simulated game should fall in."""

from math import inf

from profiles.tables import Profile, load_table


class Band(Profile):
    low: float = -inf
    high: float = inf


BANDS = load_table("bands", dict[str, dict[str, Band]])
