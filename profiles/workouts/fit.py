"""Reads Garmin's .fit workouts: numbered steps, of which some repeat those before them."""

from typing import NamedTuple

from profiles.workouts import limits
from profiles.workouts.builder import WorkoutBuilder, WorkoutError
from profiles.workouts.fit_messages import FitMessage, read_messages
from profiles.workouts.model import ZONE_SHARES, Step, StepKind, Target, Workout

WATTS_OFFSET = 1000  # a power below this is a percentage of FTP
HEART_RATE_OFFSET = 100  # a heart rate up to this is a percentage of the maximum
# An open step waits for a lap button, which a game has none of.
OPEN_MINUTES, OPEN_REST_MINUTES, OPEN_HARD_MINUTES = 5, 2, 1
HARD_SHARE = 1.05

_INDEX_MASK = 0x0FFF
_SPORTS = (None, "generic", "cycling", "e_biking")
_BIKES = ("indoor_cycling", "spin")
_KINDS = {
    "warmup": StepKind.WARM_UP,
    "cooldown": StepKind.COOL_DOWN,
    "rest": StepKind.RECOVERY,
    "recovery": StepKind.RECOVERY,
    "interval": StepKind.EFFORT,
}
_MEASURES = {"distance": "distance", "hr_": "heart rate", "calories": "calories", "power": "a power reading"}
_BY_TIME_AND_POWER = "Choose a bike workout whose steps are timed and have power targets."


class _Goal(NamedTuple):
    """What a step aims at: a zone, or the ends of a range."""

    measure: str
    zone: int
    ends: list[int]


class _Part(NamedTuple):
    step: Step
    message: str


def read_fit(content: bytes, name: str) -> Workout:
    """`name` serves if the file has none."""
    if not content:
        raise WorkoutError("the file is empty. Save or download it again.")
    about, written = _workout_and_steps(content)
    sport = about.choice("sport")
    if sport not in _SPORTS and about.choice("sub_sport") not in _BIKES:
        raise WorkoutError(f"the sport is {sport!r}. {_BY_TIME_AND_POWER}")
    draft = WorkoutBuilder()
    for step, message in _unrolled(written, draft):
        draft.add_cue(draft.seconds, None, message, None)
        draft.add_step(step, None)
    measures = {goal.measure for each in written if not _is_repeat(each) for goal in _goals(each)}
    if "power" not in measures and (others := sorted(measures - {"cadence"})):
        raise WorkoutError(f"its targets are {others[0]}, which sets no load. {_BY_TIME_AND_POWER}")
    return draft.finish(about.text("wkt_name") or name, about.text("wkt_description"))


def _workout_and_steps(content: bytes) -> tuple[FitMessage, list[FitMessage]]:
    about, steps = None, []
    for message in read_messages(content):
        if message.name == "file_id" and (kind := message.choice("type")) not in (None, "workout"):
            what = "a recorded ride" if kind == "activity" else f"a FIT file of the type {kind!r}"
            raise WorkoutError(f"it is {what}, not a workout. Export the planned workout instead.")
        if message.name == "workout":
            if about:
                raise WorkoutError("there is a second workout in it. Keep one to a file.")
            about = message
        elif message.name == "workout_step":
            steps.append(message)
    return about or FitMessage("workout", {}), steps


def _unrolled(written: list[FitMessage], draft: WorkoutBuilder) -> list[_Part]:
    parts: list[_Part] = []
    starts: dict[int, int] = {}  # where in `parts` each step that can still be gone back to begins
    for place, message in enumerate(written):
        try:
            if _is_repeat(message):
                _repeat(message, parts, starts)
                continue
            index = message.number("message_index")
            starts[place if index is None else index & _INDEX_MASK] = len(parts)
            parts.append(_part(message, place + 1, draft))
        except WorkoutError as error:
            raise WorkoutError(f"step {place + 1}: {error}") from None
    return parts


def _is_repeat(message: FitMessage) -> bool:
    return message.choice("duration_type") == "repeat_until_steps_cmplt"


def _repeat(message: FitMessage, parts: list[_Part], starts: dict[int, int]) -> None:
    back_to, times = message.number("duration_value"), message.number("target_value")
    if back_to not in starts:
        raise WorkoutError("it repeats from a step that does not begin a block before it. Export it again.")
    if not times or times > limits.MAX_REPEATS:
        raise WorkoutError(f"it repeats {times or 0} times. Give a count from 1 to {limits.MAX_REPEATS}.")
    first = starts[back_to]
    if first + times * (len(parts) - first) > limits.MAX_STEPS:
        raise WorkoutError(f"the workout has over {limits.MAX_STEPS} steps. Split it in two.")
    parts += parts[first:] * (times - 1)
    while next(reversed(starts.values())) > first:
        starts.popitem()


def _part(message: FitMessage, number: int, draft: WorkoutBuilder) -> _Part:
    goals = {goal.measure: goal for goal in reversed(_goals(message))}
    power, cadence = goals.pop("power", None), goals.pop("cadence", None)
    kind = _KINDS.get(message.choice("intensity") or "", StepKind.STEADY)
    target = _target(power) if power else None
    if target is None and kind is StepKind.RECOVERY:  # or the play would set the load, and allow no rest
        target = Target(ZONE_SHARES[0], ZONE_SHARES[0])
    if (seconds := _seconds(message)) is None:
        minutes = _open_minutes(kind, target)
        seconds = 60 * minutes
        draft.add_note(f"Step {number} of the file waits for a lap button, so it is given {minutes} min.")
    words = [message.text("wkt_step_name"), message.text("notes")]
    words += [_as_advice(goal) for goal in goals.values() if goal.measure == "heart rate"]
    step = Step(kind if target else StepKind.FREE_RIDE, seconds, target, _cadence(cadence))
    return _Part(step, ": ".join(dict.fromkeys(filter(None, map(str.strip, words)))))


def _seconds(message: FitMessage) -> float | None:
    """None for an open step."""
    ends_by = message.choice("duration_type")
    if ends_by in (None, "open"):
        return None
    if ends_by in ("time", "time_only", "repetition_time"):
        if (milliseconds := message.number("duration_value")) is None:
            raise WorkoutError("it has no length. Give it a time.")
        return milliseconds / 1000
    if ends_by == "repeat_until_time":
        raise WorkoutError("it repeats until a time. Give it a number of repeats.")
    measure = next((words for part, words in _MEASURES.items() if part in str(ends_by)), repr(ends_by))
    raise WorkoutError(f"it ends by {measure}, not by time. {_BY_TIME_AND_POWER}")


def _open_minutes(kind: StepKind, target: Target | None) -> int:
    if kind is StepKind.RECOVERY:
        return OPEN_REST_MINUTES
    is_hard = target is not None and not target.in_watts and target.start > HARD_SHARE
    return OPEN_HARD_MINUTES if is_hard else OPEN_MINUTES


def _goals(message: FitMessage) -> list[_Goal]:
    """The main one first. An end of 0 is a range left open on that side."""
    goals = []
    for rank in ("", "secondary_"):
        measure = message.choice(f"{rank}target_type") or "open"
        if measure != "open":
            ends = [message.number(f"{rank}custom_target_value_{end}") for end in ("low", "high")]
            measure = "power" if measure.startswith("power") else measure.removesuffix("_lap")
            zone = message.number(f"{rank}target_value") or 0
            goals.append(_Goal(measure.replace("_", " "), zone, sorted(filter(None, ends))))
    return goals


def _target(power: _Goal) -> Target | None:
    """The middle of a range."""
    watts = [end - WATTS_OFFSET for end in power.ends if end > WATTS_OFFSET]
    shares = [end / 100 for end in power.ends if end < WATTS_OFFSET]
    if watts and shares:
        raise WorkoutError("its range runs between watts and a percentage. Use one at both ends.")
    if ends := watts or shares:
        middle = sum(ends) / len(ends)
        if middle > (limits.MAX_WATTS if watts else limits.MAX_FTP_SHARE):
            most = f"{limits.MAX_WATTS} W" if watts else f"{limits.MAX_FTP_SHARE:.0%} of FTP"
            raise WorkoutError(f"its power is over {most}. Lower it.")
        return Target(middle, middle, in_watts=bool(watts))
    if power.zone > len(ZONE_SHARES):
        raise WorkoutError(f"its power zone is {power.zone}. Give a zone from 1 to {len(ZONE_SHARES)}.")
    if power.zone:
        return Target(ZONE_SHARES[power.zone - 1], ZONE_SHARES[power.zone - 1])
    return Target(0, 0) if power.ends else None


def _cadence(goal: _Goal | None) -> tuple[int, int] | None:
    """Only advice, so an end that nobody could pedal is a range left open."""
    ends = [rpm for rpm in goal.ends if rpm <= limits.MAX_CADENCE_RPM] if goal else []
    return (ends[0], ends[-1]) if ends else None


def _as_advice(heart_rate: _Goal) -> str:
    if not heart_rate.ends:
        return f"Heart rate zone {heart_rate.zone}" if heart_rate.zone else ""
    ends = (
        f"{end - HEART_RATE_OFFSET} bpm" if end > HEART_RATE_OFFSET else f"{end}%" for end in heart_rate.ends
    )
    return f"Heart rate {' to '.join(dict.fromkeys(ends))}"
