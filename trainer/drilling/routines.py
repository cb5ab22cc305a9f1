"""Steps put together: several that end at once, and some that go round and round."""

from trainer.drilling.steps import Step, Test

MOST_ROUNDS = 30  # more than a rep has time for


def all_until(test: Test, *steps: Step) -> list[Step]:
    """Each still ends as it would have. Once the test holds, the rest are skipped too."""
    return [step.until(_either(test, step.test)) for step in steps]


def repeat_until(test: Test, *steps: Step) -> list[Step]:
    return all_until(test, *steps) * MOST_ROUNDS


def _either(one: Test, other: Test | None) -> Test:
    return one if other is None else lambda play: one(play) or other(play)
