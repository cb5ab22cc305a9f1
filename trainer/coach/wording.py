"""The ratings and the advice in words, for the terminal, the history and the headset."""

from trainer.bus.messages import Habit, Measure, Ratings, Report


def ratings_heading(ratings: Ratings) -> str:
    looks = "" if ratings.look_source == "head" else " (glance buttons stood in for the head)"
    return f"{'Final ratings' if ratings.final else 'Ratings'}{looks}"


def reading_lines(ratings: Ratings) -> list[str]:
    """Picture, then Choice."""
    reading = ratings.reading
    return [
        _measure_line("Picture", reading.picture, "question"),
        _measure_line("Choice", reading.choice, "choice"),
    ]


def _measure_line(name: str, measure: Measure, sample: str) -> str:
    behind = f"{measure.samples} {sample}{'' if measure.samples == 1 else 's'}"
    if measure.score is None:
        return f"{name:<15}{'--':>5}  not measured, {behind}"
    ends = "" if measure.low is None else f"95% interval {measure.low} to {measure.high}, "
    return f"{name:<15}{measure.score:>5}  {ends}{behind}"


def with_interval(score: int, low: int | None, high: int | None) -> str:
    return str(score) if low is None else f"{score} ({low}-{high})"


def ratings_lines(ratings: Ratings) -> list[str]:
    """The test rates no habits."""
    return [
        ratings_heading(ratings),
        *reading_lines(ratings),
        *(ratings_table(ratings) if ratings.habits else []),
    ]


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
    lines = [report.reading_tip] if report.reading_tip else []
    lines += [f"Work on {report.focus.replace('_', ' ')}. {report.tip}"] if report.focus else []
    return lines + ([f"Drill for it: {practice_line(report)}"] if report.drill else [])


def practice_line(report: Report) -> str:
    """Empty when no drill is recommended."""
    drill = report.drill
    return f"{drill.title} (trainer run --mode {drill.name}). {drill.brief}" if drill else ""
