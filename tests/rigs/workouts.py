"""Workout files made in a line."""

from profiles.workouts.zwo import read_zwo


def zwo_text(*blocks, head=""):
    """The first block is on line 3."""
    return "\n".join([f"<workout_file>{head}", "<workout>", *blocks, "</workout>", "</workout_file>", ""])


def zwo(*blocks, head=""):
    return read_zwo(zwo_text(*blocks, head=head), "unnamed")


def steady(seconds, share):
    return f'<SteadyState Duration="{seconds}" Power="{share}"/>'


def outline(workout, ftp_w=200):
    """Each step's seconds, and its first and last watts."""
    return [
        (step.seconds, *(step.target and round(step.watts(at_s, ftp_w), 3) for at_s in (0, step.seconds)))
        for step in workout.steps
    ]
