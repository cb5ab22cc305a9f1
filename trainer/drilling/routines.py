"""Steps put together: several that end at once, and some that go round and round."""

from trainer.drilling.steps import ONE_CUE_S, Place, Step, Test, run, wait

MOST_ROUNDS = 30  # more than a rep has time for


def all_until(test: Test, *steps: Step) -> list[Step]:
    """Each still ends as it would have. Once the test holds, the rest are skipped too."""
    return [step.until(_either(test, step.test)) for step in steps]


def repeat_until(test: Test, *steps: Step) -> list[Step]:
    return all_until(test, *steps) * MOST_ROUNDS


def follow_until(test: Test, place: Place, pace_mps: float) -> list[Step]:
    """Runs to a place that moves. The pause of one cue stops the rounds running out once he is there."""
    return repeat_until(test, run(place, pace_mps).lasting(0.5), wait().lasting(ONE_CUE_S))


def _either(one: Test, other: Test | None) -> Test:
    return one if other is None else lambda play: one(play) or other(play)
