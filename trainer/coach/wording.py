"""The ratings and the advice in words, for the terminal, the history and the headset."""

from trainer.bus.messages import Habit, Ratings, Report


def ratings_heading(ratings: Ratings) -> str:
    looks = "" if ratings.look_source == "head" else " (glance buttons stood in for the head)"
    return f"{'Final ratings' if ratings.final else 'Ratings'}{looks}"


def ratings_table(ratings: Ratings) -> list[str]:
    heading = f"{'habit':<15}{'score':>5}{'you':>14}{'reference':>11}  {'basis':<11}{'receptions':>10}"
    return [heading, *(_habit_row(habit) for habit in ratings.habits)]


def _habit_row(habit: Habit) -> str:
    score = "--" if habit.score is None else habit.score
    value = "not measured" if habit.value is None else amount(habit.value, habit)
    return (
        f"{habit.id:<15}{score:>5}{value:>14}{amount(habit.reference, habit):>11}  "
        f"{habit.basis:<11}{habit.samples:>10}"
    )


def amount(value: float, habit: Habit) -> str:
    return f"{value:.2f}/s" if habit.unit == "per_s" else f"{value:.0%}"


def advice(report: Report) -> list[str]:
    lines = [f"Work on {report.focus.replace('_', ' ')}. {report.tip}"] if report.focus else []
    return lines + ([f"Drill for it: {practice_line(report)}"] if report.drill else [])


def practice_line(report: Report) -> str:
    """Empty when no drill is recommended."""
    drill = report.drill
    return f"{drill.title} (trainer run --mode {drill.name}). {drill.brief}" if drill else ""
