"""Scores decisions against what could be had without looking, so that no guess or fixed habit earns anything.

It is Cohen's kappa: each act is also tried against the rider's other moments of the same kind.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

from trainer.bus.messages import Measure

Z_95 = 1.96
LEAST_ROOM = 0.75  # decisions' worth of credit that chance leaves to be earned


class Decision(NamedTuple):
    kind: str  # moments that look alike to someone who sees only the ball
    act: str | None  # None when the time ran out, which earns nothing
    credits: Mapping[str, float]  # 0-1, for each act. One that is left out earns none
    at_random: float = 0.0  # what a guess is known to earn, whatever the rider's habit

    @property
    def credit(self) -> float:
        return 0.0 if self.act is None else self.credits.get(self.act, 0.0)


class _Kind:
    def __init__(self) -> None:
        self.count = 0
        self.earned = self.at_random = 0.0
        self.acts: Counter[str] = Counter()
        self.on_offer: defaultdict[str, float] = defaultdict(float)

    def add(self, decision: Decision) -> None:
        self.count += 1
        self.earned += decision.credit
        self.at_random += decision.at_random
        if decision.act is not None:
            self.acts[decision.act] += 1
        for act, credit in decision.credits.items():
            self.on_offer[act] += credit

    @property
    def by_habit(self) -> float:
        """What the same acts would have earned, each in the other moments."""
        pairs = self.acts.total() * (self.count - 1)
        elsewhere = sum(times * self.on_offer[act] for act, times in self.acts.items()) - self.earned
        return self.count * elsewhere / pairs if pairs else 0.0


class BeyondChance:
    """Kept up as decisions come, so that reading it costs the same all through a ride."""

    def __init__(self, fewest: int, design_effect: float = 1.0) -> None:
        """`design_effect` decisions are worth one that is independent of the rest."""
        self.samples = 0
        self._fewest, self._design_effect = fewest, design_effect
        self._kinds: defaultdict[str, _Kind] = defaultdict(_Kind)

    def add(self, decision: Decision) -> None:
        self.samples += 1
        self._kinds[decision.kind].add(decision)

    def measure(self) -> Measure:
        """No score on too few decisions, when none was made, or when chance would have got them all."""
        kinds = [kind for kind in self._kinds.values() if kind.count > 1]  # one alone shows no habit
        count = sum(kind.count for kind in kinds)
        by_chance = max(sum(kind.at_random for kind in kinds), sum(kind.by_habit for kind in kinds))
        if count - by_chance < LEAST_ROOM or not any(kind.acts for kind in kinds):
            return Measure(samples=self.samples)
        earned, chance = min(sum(kind.earned for kind in kinds) / count, 1.0), by_chance / count
        scale = 100 / (1 - chance)
        mean, sd = round(scale * (earned - chance), 2), round(scale * sqrt(earned * (1 - earned)), 2)
        if self.samples < self._fewest:
            return Measure(samples=self.samples, mean=mean, sd=sd)
        leads = _lead(earned, chance, count / self._design_effect)
        score, low, high = (round(min(max(scale * lead, 0), 100)) for lead in leads)
        return Measure(score=score, low=min(low, score), high=high, samples=self.samples, mean=mean, sd=sd)


def _lead(earned: float, chance: float, count: float) -> tuple[float, float, float]:
    """With Wilson's interval. One that luck could explain is shrunk towards none, after James and Stein."""
    variance, widening = earned * (1 - earned) / count, Z_95 * Z_95 / count
    middle = (earned + widening / 2) / (1 + widening)
    spread = Z_95 * sqrt(variance + widening / (4 * count)) / (1 + widening)
    lead = earned - chance
    return lead - variance / lead if lead > 1e-9 else 0.0, middle - spread - chance, middle + spread - chance
