"""Where a rider is in a programme, and when a break between its parts is over."""

import math

from profiles.programmes import BREAK_S
from profiles.riders import name_key
from trainer.bus.messages import ProgrammeProgress, SessionChoices
from trainer.modes.controls import Source
from trainer.station.inputs.devices import RiderDevices
from trainer.station.planning.programme_plan import ProgrammePlan, ProgrammeStep
from trainer.station.planning.start_defaults import SAME_RIDER_S, renamed

WARNING_S = 5  # the least that is left of a break for someone who has just come back
HELD = "when you say so"
HEADSET_OFF = "when the headset is back on"
PEDALS_STILL = "when you pedal"


class ProgrammeRun:
    def __init__(self, programme_plan: ProgrammePlan, rider: RiderDevices) -> None:
        self.programme_plan = programme_plan
        self.is_in_break = False
        self._rider = rider
        self._index = 0
        self._sources: set[Source] = set()  # of the controls, in the part just played
        self._has_worn_the_headset = self._has_had_a_bike = self._is_held = False
        self._due_s = self._seen_s = math.inf

    @property
    def part(self) -> ProgrammeStep:
        return self.programme_plan.parts[self._index]

    @property
    def next_part(self) -> ProgrammeStep | None:
        return next(iter(self.programme_plan.parts[self._index + 1 :]), None)

    def rename(self, old: str, new: str) -> None:
        programme_plan = self.programme_plan
        parts = [part._replace(choices=renamed(part.choices, old, new)) for part in programme_plan.parts]
        self.programme_plan = programme_plan._replace(
            asked=renamed(programme_plan.asked, old, new), parts=parts
        )

    def progress(self) -> ProgrammeProgress:
        titles = [part.title for part in self.programme_plan.parts]
        return ProgrammeProgress(name=self.programme_plan.name, parts=titles, part=self._index + 1)

    def announcement(self) -> str:
        """For the first moments of a part."""
        place = f"Part {self._index + 1} of {len(self.programme_plan.parts)}: {self.part.title}."
        return " ".join([place, *(self.programme_plan.notes if self._index == 0 else [])])

    def watch_the_rider(self) -> None:
        """In play. Whatever showed that they were there must show it again before the next part."""
        rider = self._rider
        self._sources.add(rider.source)
        self._has_had_a_bike |= rider.bike_is_connected
        if rider.source is not Source.NOBODY:
            self._has_worn_the_headset = rider.wears_headset

    def begin_break(self, now_s: float) -> str:
        self.is_in_break = True
        self._is_held = not self._has_had_a_bike and self._sources <= {Source.NOBODY}
        self._due_s, self._seen_s = now_s + BREAK_S, now_s
        return self.update_break(now_s)

    def hold(self, now_s: float) -> None:
        """Someone is choosing, so the break lasts until they end it."""
        self._is_held, self._seen_s = True, now_s

    def update_break(self, now_s: float) -> str:
        """Returns what comes next, and when, in words."""
        assert self.next_part is not None
        if waiting := self._waiting_for():
            self._due_s = max(self._due_s, now_s + WARNING_S)
        return f"Next: {self.next_part.title}, {waiting or f'in {math.ceil(self._due_s - now_s)} s'}."

    def is_due(self, now_s: float) -> bool:
        return now_s >= self._due_s and not self._waiting_for()

    def is_abandoned(self, now_s: float) -> bool:
        """Whoever comes to the bike after so long may be somebody else."""
        return now_s - self._seen_s > SAME_RIDER_S

    def is_meant_by(self, choices: SessionChoices) -> bool:
        """Whether a start or a choice in a break is of this programme, for this rider, at this cap."""
        own = self.part.choices
        is_same_rider = choices.rider is None or name_key(choices.rider) == name_key(own.rider or "")
        is_same_cap = choices.load_cap is None or choices.load_cap >= (own.load_cap or math.inf)
        named = choices.programme.strip().lower() if choices.programme else None
        is_same_play = named == self.programme_plan.name if named or choices.mode else True
        return is_same_rider and is_same_cap and is_same_play

    def move_on(self) -> None:
        self._index += 1
        self.is_in_break, self._sources = False, set()

    def _waiting_for(self) -> str | None:
        rider = self._rider
        if self._is_held:
            return HELD
        if self._has_worn_the_headset and not rider.wears_headset:
            return HEADSET_OFF
        return PEDALS_STILL if self._has_had_a_bike and not rider.pedals.are_going else None
