"""What a session will be played with. Making a plan reads the disk, so it is never done on the tick."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from profiles.match import MAX_MINUTES
from profiles.riders import RiderProfile, name_key
from profiles.settings import GUEST, NO_WORKOUT, USUAL_FTP_W, SessionSettings, Settings
from profiles.workouts.model import Workout
from trainer.bus.messages import PastSession, SessionChoices
from trainer.errors import UserError
from trainer.modes import DRILLS, find_mode
from trainer.records.members import find_in_folder
from trainer.records.questions import AwayError, Found, Member
from trainer.station.faults import describe_fault
from trainer.store.trouble import StoreError
from trainer.training.workout_source import find_named_workout, find_workout
from trainer.words import printable, quoted

_CHOICES = set(SessionSettings.model_fields)
_PROFILE_FIELDS = {"ftp": "ftp_w", "position": "position", "foot": "foot", "load_cap": "load_cap_w"}

LookUp = Callable[[str], Found]


@dataclass(frozen=True)
class Plan:
    settings: SessionSettings
    workout: Workout | None
    rider: RiderProfile | None  # None for a guest
    is_new_rider: bool
    past: tuple[PastSession, ...] = ()  # oldest first
    best: int | None = None  # in this drill, played in this way
    private: bool = False
    did_you_mean: str | None = None  # the stored rider that a new name is close to


def make_plan(
    station: Settings, choices: SessionChoices, *, has_bike: bool, look_up: LookUp | None = None
) -> Plan:
    """The choices beat the station's settings, which beat the rider's profile. A cap can only be lowered.

    Without `look_up`, riders are read straight from the data folder.
    """
    chosen = choices.model_dump(include=_CHOICES, exclude_none=True)
    name = _validated({"rider": chosen.get("rider", station.rider)}).rider
    found = _found(look_up or partial(find_in_folder, station.data_dir), name)
    settings = _validated(_merged(station, found, name, chosen))
    settings = settings.model_copy(update=find_mode(settings.mode).insists_on)
    workout = _workout(settings, station.data_dir, is_from_the_network="workout" in chosen)
    _check_the_legs(settings, workout, has_bike)
    if workout:
        file_name = printable(Path(settings.workout).name)  # the folder is nobody else's business
        settings = settings.model_copy(update={"minutes": workout.seconds / 60, "workout": file_name})
    if member := found.member:
        history = member.past, _best(member, settings)
        return Plan(settings, workout, member.profile, False, *history, private=member.private)
    if name_key(name) == GUEST:
        return Plan(settings, workout, None, is_new_rider=False)
    profile = {field: getattr(settings, key) for key, field in _PROFILE_FIELDS.items()}
    meant = found.lookalike.name if found.lookalike else None
    return Plan(settings, workout, RiderProfile(name=name, **profile), is_new_rider=True, did_you_mean=meant)


def checked_choices(choices: SessionChoices) -> SessionChoices:
    """Refuses what can be seen to be wrong without the disk. A command's id and action are left behind."""
    chosen = choices.model_dump(include=_CHOICES, exclude_none=True)
    find_mode(_validated(chosen).mode)
    return SessionChoices(**chosen)


def _found(look_up: LookUp, name: str) -> Found:
    try:
        return Found(member=None) if name_key(name) == GUEST else look_up(name)
    except (StoreError, AwayError) as error:  # riding on would mean riding without their cap
        raise UserError(f"{error} Until then, ride as {GUEST}.") from None


def _best(member: Member, settings: SessionSettings) -> int | None:
    this_run = (settings.mode, settings.level, settings.legs, settings.reps)
    won = (best.won for best in member.bests if (best.drill, best.level, best.legs, best.reps) == this_run)
    return next(won, None)


def _merged(station: Settings, found: Found, name: str, chosen: dict[str, Any]) -> dict[str, Any]:
    stored = found.member.profile if found.member else None
    given = station.model_dump(include=_CHOICES & station.model_fields_set)
    profile = {key: getattr(stored, field) for key, field in _PROFILE_FIELDS.items()} if stored else {}
    if found.lookalike:
        profile = {"ftp": min(found.lookalike.ftp_w, USUAL_FTP_W)}
    caps = [given.get("load_cap"), chosen.get("load_cap")]
    is_own_rider = name_key(name) == name_key(station.rider)
    capped = stored or found.lookalike  # a slip in the name must not lift the cap
    if capped and (not is_own_rider or station.load_cap is None):
        caps.append(capped.load_cap_w)
    if not is_own_rider and name_key(station.rider) != GUEST:  # these describe somebody else
        given = {key: value for key, value in given.items() if key not in _PROFILE_FIELDS}
    settled = {"rider": stored.name if stored else name, "load_cap": min(filter(None, caps), default=None)}
    return profile | given | chosen | settled


def _validated(values: dict[str, Any]) -> SessionSettings:
    try:
        return SessionSettings(**values)
    except ValidationError as error:
        raise UserError(describe_fault(error)) from None


def _workout(settings: SessionSettings, data_dir: Path, *, is_from_the_network: bool) -> Workout | None:
    if settings.workout.lower() == NO_WORKOUT:
        return None
    workout = (find_named_workout if is_from_the_network else find_workout)(settings.workout, data_dir)
    if workout.seconds > MAX_MINUTES * 60:
        raise UserError(
            f"The workout {quoted(workout.name)} takes {workout.seconds / 60:.0f} minutes, "
            f"and a match at most {MAX_MINUTES}. Split it in two."
        )
    return workout


def _check_the_legs(settings: SessionSettings, workout: Workout | None, has_bike: bool) -> None:
    pedals_are_legs = find_mode(settings.mode).runs_on_pedals(settings.legs)
    if not has_bike and (pedals_are_legs or workout):
        legs = " with --legs pedals" if settings.mode in DRILLS else ""
        needy = f"The mode {settings.mode}{legs}" if pedals_are_legs else "A workout"
        raise UserError(f"{needy} needs a bike. Run the station with --bike auto or sim, not none.")
