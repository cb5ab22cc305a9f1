"""Figures in words, shared by the panel and the plain lines."""

from trainer.bus.messages import Device, Habit, Ratings, Session, Telemetry
from trainer.words import one_line

READY = "Ready. Start from the page, the headset's menu button or MQTT."


def scoreline(session: Session) -> str:
    minutes, seconds = divmod(int(session.clock_s), 60)
    return f"{minutes:02}:{seconds:02}  Home {session.score.home} - {session.score.away} Away"


def line_up(session: Session) -> str:
    chosen = session.settings
    if chosen is None:
        return ""
    return one_line(
        f"{chosen.rider}, {chosen.team} {chosen.position}; {chosen.format} {chosen.level} {session.mode} "
        f"against {chosen.opponent}; seed {chosen.seed}"
    )


def pedalling(telemetry: Telemetry) -> str:
    figures = (telemetry.power_w, "W"), (telemetry.cadence_rpm, "rpm"), (telemetry.heart_rate_bpm, "bpm")
    return "  ".join(f"{'--' if value is None else round(value):>3} {unit}" for value, unit in figures)


def trouble(device: Device) -> str:
    return " ".join(f"{part.rstrip('.')}." for part in (device.problem, device.fix) if part)


def ratings_heading(ratings: Ratings) -> str:
    looks = "" if ratings.look_source == "head" else " (glance buttons stood in for the head)"
    return f"{'Final ratings' if ratings.final else 'Ratings'}{looks}"


def ratings_table(ratings: Ratings) -> list[str]:
    heading = f"{'habit':<15}{'score':>5}{'you':>14}{'reference':>11}  {'basis':<11}{'receptions':>10}"
    return [heading, *(_habit_row(habit) for habit in ratings.habits)]


def _habit_row(habit: Habit) -> str:
    score = "--" if habit.score is None else habit.score
    value = "not measured" if habit.value is None else _amount(habit.value, habit)
    return (
        f"{habit.id:<15}{score:>5}{value:>14}{_amount(habit.reference, habit):>11}  "
        f"{habit.basis:<11}{habit.samples:>10}"
    )


def _amount(value: float, habit: Habit) -> str:
    return f"{value:.2f}/s" if habit.unit == "per_s" else f"{value:.0%}"
