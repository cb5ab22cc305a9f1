import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.workouts import limits
from profiles.workouts.builder import WorkoutError
from profiles.workouts.files import read_workout
from profiles.workouts.fit import read_fit
from tests.rigs import workouts as fit
from tests.rigs.workouts import fit_bytes, fit_repeat, fit_step, outline, sealed, unsealed

MINUTE = fit_step(60, 100)


def read(*steps, **about):
    return read_fit(fit_bytes(*steps, **about), "unnamed")


def test_a_file_from_another_encoder_is_read(tmp_path):
    from trainer.history.database.fit_export import FitFileBuilder  # isort: skip - it keeps fit-tool off the root logger
    from fit_tool.profile import profile_type as types
    from fit_tool.profile.messages.file_id_message import FileIdMessage
    from fit_tool.profile.messages.workout_step_message import WorkoutStepMessage

    file_id, step, builder = FileIdMessage(), WorkoutStepMessage(), FitFileBuilder(auto_define=True)
    file_id.type = types.FileType.WORKOUT
    step.duration_type, step.target_type = types.WorkoutStepDuration.TIME, types.WorkoutStepTarget.POWER
    step.duration_time, step.custom_target_power_low, step.custom_target_power_high = 90, 1170, 1190
    builder.add_all([file_id, step])
    (tmp_path / "Tuesday.FIT").write_bytes(builder.build().to_bytes())
    workout = read_workout(tmp_path / "Tuesday.FIT")
    assert (workout.name, outline(workout)) == ("Tuesday", [(90, 180, 180)])


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    ("step", "seconds", "watts"),
    [
        (fit_step(90.5, 80), 90.5, 160),
        (fit_step(60, 70, 80), 60, 150),
        (fit_step(60, 1220, 1200), 60, 210),
        (fit_step(60, 0, 1120), 60, 120),
        (fit_step(60, 1000), 60, 0),
        (fit_step(60, zone=4), 60, 196),
        (fit_step(60, 1300, target=fit.POWER_3S), 60, 300),
        (fit_step(60, 90, target=fit.CADENCE, second_target=fit.POWER, second_low=60), 60, 120),
        (fit_step(60, target=fit.NO_TARGET), 60, None),
        (fit_step(60, target=fit.NO_TARGET, intensity=fit.REST), 60, 100),
        (fit_step(None, 55, ends_by=fit.OPEN, intensity=fit.WARM_UP), 300, 110),
        (fit_step(None, 40, ends_by=fit.OPEN, intensity=fit.REST), 120, 80),
        (fit_step(None, 130, ends_by=fit.OPEN), 60, 260),
    ],
)
def test_each_step(step, seconds, watts, order):
    assert outline(read(step, order=order)) == [(seconds, watts, watts)]


def test_an_open_step_is_told_of_once_however_often_it_comes():
    workout = read(MINUTE, fit_step(None, 50, ends_by=fit.OPEN), fit_repeat(0, 3))
    assert workout.notes == ("Step 2 of the file waits for a lap button, so it is given 5 min.",)


def test_repeats_nest_and_go_by_the_steps_own_numbers():
    workout = read(
        fit_step(1, 50, index=10),
        fit_step(2, 120, index=0x8000 | 11),
        fit_step(3, 50, index=12),
        fit_repeat(11, 2),
        fit_step(4, 50, index=14),
        fit_repeat(11, 2),
        fit_step(5, 50, index=16),
    )
    assert [step.seconds for step in workout.steps] == [1, *[2, 3, 2, 3, 4] * 2, 5]


def test_kinds_cadence_and_words():
    workout = read(
        fit_step(60, 50, intensity=fit.WARM_UP, name="Easy", notes="Loose\x1b[2J\nshoulders"),
        fit_step(
            30,
            120,
            intensity=fit.INTERVAL,
            notes="Go",
            second_target=fit.CADENCE,
            second_low=95,
            second_high=105,
        ),
        fit_repeat(1, 2),
        fit_step(60, 220, 240, target=fit.HEART_RATE),
        fit_step(60, 40, intensity=fit.COOL_DOWN),
        name="Côte",
    )
    assert workout.name == "Côte"
    assert [step.kind for step in workout.steps] == ["warm-up", "effort", "effort", "free-ride", "cool-down"]
    assert [step.cadence_rpm for step in workout.steps[:2]] == [None, (95, 105)]
    assert [(cue.at_s, cue.text) for cue in workout.cues] == [
        (0, "Easy: Loose[2J shoulders"),
        (60, "Go"),
        (90, "Go"),
        (120, "Heart rate 120 bpm to 140 bpm"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<workout_file/>", "not a FIT file"),
        (fit_bytes(MINUTE)[:-5], "damaged"),
        (fit_bytes(MINUTE).replace(b"Ride", b"Rode"), "damaged"),
        (fit_bytes((27, {1: ("B", 0), 2: ("f", 1e9)})), "damaged"),
        (fit_bytes(MINUTE, file_type=4), "a recorded ride, not a workout"),
        (fit_bytes(MINUTE, file_type=6), "of the type 'course'"),
        (fit_bytes(MINUTE, sport=1), "the sport is 'running'"),
        (fit_bytes(MINUTE) * 2, "a second workout"),
        (fit_bytes(), "nothing to ride"),
        (fit_bytes(MINUTE, fit_step(60, 80, ends_by=fit.DISTANCE)), "step 2: it ends by distance"),
        (fit_bytes(fit_step(60, 80, ends_by=fit.HEART_RATE_BELOW)), "step 1: it ends by heart rate"),
        (fit_bytes(fit_step(60, target=fit.HEART_RATE, zone=2)), "its targets are heart rate"),
        (fit_bytes(fit_step(None, 80)), "no length"),
        (fit_bytes(fit_step(60, 80, 1200)), "between watts and a percentage"),
        (fit_bytes(fit_step(60, 3501)), "over 2500 W"),
        (fit_bytes(fit_step(60, 501)), "over 500% of FTP"),
        (fit_bytes(fit_step(60, zone=250)), "zone from 1 to 7"),
        (fit_bytes(MINUTE, fit_repeat(1, 2)), "step 2: it repeats from"),
        (fit_bytes(MINUTE, MINUTE, fit_repeat(0, 2), fit_repeat(1, 2)), "step 4: it repeats from"),
        (fit_bytes(MINUTE, fit_repeat(0, 0)), "from 1 to 200"),
        (fit_bytes(MINUTE, *[fit_repeat(0, 200)] * 9), "over 10000 steps"),
        (fit_bytes(fit_step(3600, 50), fit_repeat(0, 7)), "past 6 hours"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(content, cause):
    with pytest.raises(WorkoutError, match=re.escape(cause)):
        read_fit(content, "")


def test_a_file_of_endless_empty_messages_is_not_read_to_its_end(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FIT_FIELDS", 100)
    with pytest.raises(WorkoutError, match="over 100 fields"):
        read_fit(sealed(unsealed(fit_bytes((27, {}))) + bytes(900_000)), "")


LEVELS = st.tuples(st.integers(1, 20), st.integers(1, 500) | st.integers(1001, 3500))
BLOCKS = st.recursive(
    LEVELS, lambda inner: st.tuples(st.lists(inner, min_size=1, max_size=3), st.integers(1, 3)), max_leaves=6
)


def _write(block, steps):
    """Adds a level step or a repeated list of blocks to `steps`, and gives what that should ride as."""
    if isinstance(block[0], int):
        steps.append(fit_step(*block))
        watts = block[1] - 1000 if block[1] > 1000 else 2 * block[1]
        return [(block[0], watts, watts)]
    first = len(steps)
    once = [ridden for inner in block[0] for ridden in _write(inner, steps)]
    steps.append(fit_repeat(first, block[1]))
    return once * block[1]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(BLOCKS)
def test_any_nesting_is_ridden_as_written(block):
    steps = []
    ridden = _write(block, steps)
    assert outline(read(*steps)) == ridden


WHOLE = unsealed(fit_bytes(fit_step(60, 50, name="a"), fit_step(30, 1250), fit_repeat(0, 3)))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.tuples(st.integers(0, len(WHOLE) - 1), st.integers(0, 255)), min_size=1, max_size=3))
def test_a_damaged_file_is_refused_in_a_line_or_is_within_the_limits(edits):
    body = bytearray(WHOLE)
    for at, byte in edits:
        body[at] = byte
    try:
        workout = read_fit(sealed(bytes(body)), "")
    except WorkoutError as error:
        said = str(error)
    else:
        said = workout.name + "".join(cue.text for cue in workout.cues)
        assert 1 <= workout.seconds <= limits.MAX_SECONDS
        assert all(0 <= (end_w or 0) <= limits.MAX_WATTS for *_, end_w in outline(workout))
    assert said.isprintable()
