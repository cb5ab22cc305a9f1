"""How strong the cues are: they fade as the rider learns to look unprompted, and return if that slips."""

from collections.abc import Sequence

from profiles.habits import HABITS
from sim.codes import DT, TICKS_PER_S
from trainer.angles import clamp
from trainer.bus.messages import HabitId, LookSource, PastSession
from trainer.coach.build_up import WINDOW_TICKS
from trainer.coach.habits import FORMULAS, HabitCount
from trainer.coach.reception import Reception

# The habits that the cues teach, and how much of each one's tally is one reception's worth.
TAUGHT: dict[HabitId, float] = {"scan_rate": WINDOW_TICKS / TICKS_PER_S, "shoulder_check": 1}
KEPT_PER_RECEPTION = 0.9
MOST_RECEPTIONS_A_SESSION = 20  # so one long match does not wipe out those before it
FULL_UP_TO, GONE_FROM = 0.6, 1.2  # shares of the reference
CHANGE_PER_S = 0.05
BUTTONS_FOR_TICKS = 10 * TICKS_PER_S


class _Form:
    """Running averages that start from nothing, so that fainter cues have to be earned."""

    def __init__(self) -> None:
        self._averages = dict.fromkeys(TAUGHT, 0.0)
        self.strength = 1.0

    def learn(self, habit: HabitId, value: float, receptions: float) -> None:
        self._averages[habit] += (1 - KEPT_PER_RECEPTION**receptions) * (value - self._averages[habit])
        weaker = min(average / HABITS.references[name].value for name, average in self._averages.items())
        self.strength = min(1, max(0, (GONE_FROM - weaker) / (GONE_FROM - FULL_UP_TO)))


class Fader:
    """Pressing a glance button is not turning a head, so each earns its own fading."""

    def __init__(self, past: Sequence[PastSession]) -> None:
        self._forms: dict[LookSource, _Form] = {"head": _Form(), "glance_buttons": _Form()}
        self._form = self._forms["head"]
        self._buttons_until_tick = -1
        self._strength: float | None = None
        for session in past:
            for habit in TAUGHT.keys() & session.habits.keys():
                rated = session.habits[habit]  # whatever its formula: the looking that it earned has not gone
                worth = min(rated.samples, MOST_RECEPTIONS_A_SESSION)
                self._forms[session.look_source].learn(habit, rated.value, worth)

    def learn(self, reception: Reception) -> None:
        for habit, whole in TAUGHT.items():
            if isinstance(tally := FORMULAS[habit](reception), HabitCount):
                self._form.learn(habit, tally.credit / tally.out_of, tally.out_of / whole)

    def strength(self, tick: int, head_is_resting: bool) -> float:
        """Call once a tick. Only the glance buttons ever leave the head resting on the ball."""
        if head_is_resting:
            self._buttons_until_tick = tick + BUTTONS_FOR_TICKS
        self._form = self._forms["glance_buttons" if tick <= self._buttons_until_tick else "head"]
        if self._strength is None:
            self._strength = self._form.strength
        self._strength += clamp(self._form.strength - self._strength, CHANGE_PER_S * DT)
        return round(self._strength, 2)
