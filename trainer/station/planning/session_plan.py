"""What a session will be played with. Making a plan reads the disk, so it is never done on the tick."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from profiles.match import MAX_MINUTES
from profiles.riders import RiderProfile, name_key, objection_to_name
from profiles.scenario import SCENARIO
from profiles.settings import GENTLE_CAP_W, GUEST, NO_WORKOUT, SessionSettings, Settings
from profiles.workouts.model import Workout
from trainer.bus.messages import PastSession, SessionChoices
from trainer.errors import UserError
from trainer.history.database.errors import StoreError
from trainer.history.database.identity import new_identity
from trainer.history.database.past import mark_comparable
from trainer.history.database.ride import Part
from trainer.history.records.requests import RecordsUnavailableError, RiderResponse, StoredRider
from trainer.history.records.rider_handlers import NO_SUCH_RIDER, find_in_folder
from trainer.modes.registry import DRILLS, find_mode
from trainer.modes.workouts.workout_source import find_named_workout, find_workout
from trainer.station.validation import describe_validation_error
from trainer.text import printable, quoted

_CHOICES = set(SessionSettings.model_fields)
_PROFILE_FIELDS = {"ftp": "ftp_w", "position": "position", "foot": "foot", "load_cap": "load_cap_w"}

LookUp = Callable[[str], RiderResponse]


@dataclass(frozen=True)
class SessionPlan:
    settings: SessionSettings
    workout: Workout | None
    found: RiderResponse  # with no member for a guest
    is_new_rider: bool
    is_gentle: bool  # no FTP was given
    given_cap_w: float | None  # without the gentle one
    part: Part | None = None  # in a programme

    @property
    def rider(self) -> RiderProfile | None:
        return self.found.member.profile if self.found.member else None

    @property
    def identity(self) -> str | None:
        return self.found.member.identity if self.found.member else None

    @property
    def private(self) -> bool:
        return self.found.member is not None and self.found.member.private

    @property
    def past(self) -> tuple[PastSession, ...]:
        """Oldest first."""
        past = self.found.member.past if self.found.member else ()
        return mark_comparable(past, self.settings.model_dump(mode="json"))

    @property
    def best(self) -> int | None:
        """In this drill, played in this way."""
        bests, settings = self.found.member.bests if self.found.member else (), self.settings
        this_run = (settings.mode, settings.level, settings.legs, settings.reps)
        return next(
            (best.won for best in bests if (best.drill, best.level, best.legs, best.reps) == this_run), None
        )

    @property
    def did_you_mean(self) -> str | None:
        """The stored rider that a new name is close to."""
        return self.found.did_you_mean


def make_plan(
    station: Settings,
    choices: SessionChoices,
    *,
    has_bike: bool,
    look_up: LookUp | None = None,
    workout: Workout | None = None,
) -> SessionPlan:
    """The choices beat the station's settings, which beat the rider's profile. A cap can only be lowered.

    Without `look_up`, riders are read straight from the data folder. A `workout` is one that is in no file.
    """
    chosen = choices.model_dump(include=_CHOICES, exclude_none=True)
    name, found = _rider_name(station, choices), find_rider(station, choices, look_up)
    given = _validated(_merged(station, found, name, chosen))
    settings, is_gentle = with_gentle_cap(given), "ftp" not in given.model_fields_set
    settings = find_mode(settings.mode).played_with(settings).settled()
    workout = workout or _workout(settings, station.data_dir, is_from_the_network="workout" in chosen)
    _check_the_length(workout)
    _check_the_legs(settings, workout, has_bike)
    if workout:
        file_name = workout_file_name(settings.workout)
        settings = settings.model_copy(update={"minutes": workout.seconds / 60, "workout": file_name})
    is_new_rider = found.member is None and name_key(name) != GUEST
    if is_new_rider:
        found = _as_new_rider(found, given)
    return SessionPlan(settings, workout, found, is_new_rider, is_gentle, given.load_cap)


def workout_file_name(workout: str) -> str:
    """The folder is nobody else's business."""
    return printable(Path(workout).name)[:255] or NO_WORKOUT


def with_gentle_cap(settings: SessionSettings) -> SessionSettings:
    """The usual FTP is a guess, and for many people far too high."""
    if "ftp" in settings.model_fields_set:
        return settings
    return settings.model_copy(update={"load_cap": min(settings.load_cap or GENTLE_CAP_W, GENTLE_CAP_W)})


def checked_choices(choices: SessionChoices) -> SessionChoices:
    """Refuses what can be seen to be wrong without the disk. A command's id and action are left behind."""
    chosen = choices.model_dump(include=_CHOICES, exclude_none=True)
    find_mode(_validated(chosen).mode)
    return SessionChoices(**chosen)


def _rider_name(station: Settings, choices: SessionChoices) -> str:
    return _validated({"rider": choices.rider or station.rider}).rider


def find_rider(station: Settings, choices: SessionChoices, look_up: LookUp | None) -> RiderResponse:
    name, look_up = _rider_name(station, choices), look_up or partial(find_in_folder, station.data_dir)
    try:
        return RiderResponse(member=None) if name_key(name) == GUEST else look_up(name)
    except (StoreError, RecordsUnavailableError) as error:  # riding on would mean riding without their cap
        raise UserError(f"{error} Until then, ride as {GUEST}.", code=error.code) from None


def _as_new_rider(found: RiderResponse, given: SessionSettings) -> RiderResponse:
    if objection := objection_to_name(given.rider):
        raise UserError(objection, code="invalid")
    if not found.may_be_added:
        raise UserError(NO_SUCH_RIDER, code="no_such_rider")
    values = {
        field: getattr(given, key) for key, field in _PROFILE_FIELDS.items() if key in given.model_fields_set
    }
    member = StoredRider(profile=RiderProfile(name=given.rider, **values), identity=new_identity())
    return found.model_copy(update={"member": member})


def _merged(station: Settings, found: RiderResponse, name: str, chosen: dict[str, Any]) -> dict[str, Any]:
    """It holds `ftp` only if someone has given one for this rider."""
    stored = found.member.profile if found.member else None
    given = station.model_dump(include=_CHOICES & station.model_fields_set)
    profile = {key: getattr(stored, field) for key, field in _PROFILE_FIELDS.items()} if stored else {}
    caps = [given.get("load_cap"), chosen.get("load_cap")]
    is_own_rider = name_key(name) == name_key(station.rider)
    if stored and (not is_own_rider or station.load_cap is None):
        caps.append(stored.load_cap_w)
    if not is_own_rider and name_key(station.rider) != GUEST:  # these describe somebody else
        given = {key: value for key, value in given.items() if key not in _PROFILE_FIELDS}
    if stored and not stored.ftp_given:
        del profile["ftp"]
    if found.member and (not is_own_rider or _has_a_newer_test(found, station)):
        given.pop("ftp", None)
    settled = {"rider": stored.name if stored else " ".join(name.split())}
    return profile | given | chosen | settled | {"load_cap": min(filter(None, caps), default=None)}


def _has_a_newer_test(found: RiderResponse, station: Settings) -> bool:
    """Than the station's FTP. A flag is newer than any test before this run, and a file than none."""
    return found.is_newly_tested or (
        found.member is not None and found.member.tested and station.ftp_is_standing
    )


def _validated(values: dict[str, Any]) -> SessionSettings:
    try:
        return SessionSettings(**values)
    except ValidationError as error:
        raise UserError(describe_validation_error(error), code="invalid") from None


def _workout(settings: SessionSettings, data_dir: Path, *, is_from_the_network: bool) -> Workout | None:
    if settings.workout.lower() == NO_WORKOUT:
        return None
    return (find_named_workout if is_from_the_network else find_workout)(settings.workout, data_dir)


def _check_the_length(workout: Workout | None) -> None:
    if workout and workout.seconds > MAX_MINUTES * 60:
        raise UserError(
            f"The workout {quoted(workout.name)} takes {workout.seconds / 60:.0f} minutes, "
            f"and a match at most {MAX_MINUTES}. Split it in two."
        )


def _check_the_legs(settings: SessionSettings, workout: Workout | None, has_bike: bool) -> None:
    pedals_are_legs = find_mode(settings.mode).runs_on_pedals(settings.legs)
    if not has_bike and (pedals_are_legs or workout):
        legs = " with --legs pedals" if settings.mode in (*DRILLS, SCENARIO) else ""
        needy = f"The mode {settings.mode}{legs}" if pedals_are_legs else "A workout"
        raise UserError(
            f"{needy} needs a bike. Run the station with --bike auto or sim, not none.", code="needs_bike"
        )
