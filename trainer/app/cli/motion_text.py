"""The moves' figures, laid out for a terminal."""

from collections.abc import Iterator

from trainer.app.terminal.columns import in_columns
from trainer.motion.gait_figures import PEOPLE
from trainer.motion.report import Figures, Report, Spread


def report_text(report: Report) -> str:
    parts = ["Built-in moves", *_tables(report.built_in)]
    parts += ["Baked moves", *_tables(report.baked)] if report.baked else ["No moves have been baked."]
    if report.retarget_error_deg is not None:
        parts.append(f"Retargeted limbs lie {report.retarget_error_deg:.1f}° from the takes', on average.")
    return "\n\n".join(parts)


def _tables(figures: Figures) -> Iterator[str]:
    gaits = [("m/s", "gait", "steps a minute", "people", "contact, s", "people")]
    for each in figures.gaits:
        steps, contact_s = PEOPLE[each.speed_mps]
        cadence = f"{each.steps_per_minute:.0f} ({each.steps_per_minute / steps - 1:+.0%})"
        gaits.append(
            (f"{each.speed_mps}", each.move, cadence, f"{steps}", f"{each.contact_s:.3f}", f"{contact_s:.3f}")
        )
    yield in_columns(gaits)
    yield in_columns(
        [
            ("over a match", "median", "90th percentile", "of"),
            _row("slip in a gait, m/s", figures.gait_slip_mps),
            _row("slip in a timed move, m/s", figures.timed_slip_mps),
            *(_row(f"boot to ball at a {touch}, m", gaps) for touch, gaps in figures.gaps_m.items()),
        ]
    )
    yield (
        f"The skating ratio is {figures.skating_ratio:.3f}.\n"
        f"The straightest knee or elbow bends {figures.least_bend_deg:.0f}°; under 0 would be backwards.\n"
        f"In a backpedal, an upper arm is at most {figures.backpedal_arm_deg:.0f}° behind the chest."
    )
    if figures.curves:
        rows = [
            (each.move, f"{each.steps}", *(f"{error:.1f}°" for error in each.errors_deg.values()))
            for each in figures.curves
        ]
        yield in_columns([("from the takes' mean", "steps", *figures.curves[0].errors_deg), *rows])


def _row(name: str, spread: Spread) -> tuple[str, ...]:
    return name, f"{spread.median:.3f}", f"{spread.p90:.3f}", f"{spread.count}"
