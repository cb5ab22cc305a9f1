"""The harness's findings as a table and as JSON."""

from math import isfinite
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from profiles.bands import Band
from trainer.realism.harness.run_studies import Result
from trainer.realism.harness.studies import Finding

MOMENTS_SHOWN = 3


def figure(value: float) -> str:
    if not isfinite(value):
        return "not measured"
    return f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"


def label(finding: Finding, result: Result) -> str:
    one_group = all(other.group == finding.group for other in result.findings)
    return finding.title if one_group else f"{finding.title}, {finding.group}"


def _band(band: Band) -> str:
    if isfinite(band.low) and isfinite(band.high):
        return f"{figure(band.low)} to {figure(band.high)}"
    if isfinite(band.low):
        return f"at least {figure(band.low)}"
    return f"at most {figure(band.high)}" if isfinite(band.high) else ""


def print_results(results: list[Result], console: Console) -> None:
    for result in results:
        table = Table("Measure", "Value", "Unit", "Band", "", box=box.SIMPLE_HEAD)
        for column in table.columns[1:]:
            column.no_wrap = True
        table.columns[1].justify = "right"
        for finding in result.findings:
            verdict = "[green]ok" if finding.passed else "[bold red]OUT"
            band = _band(finding.band)
            table.add_row(
                label(finding, result), figure(finding.value), finding.unit, band, verdict if band else ""
            )
        console.print(result.heading, style="bold", highlight=False)
        console.print(table)
        for finding in result.findings:
            if not finding.passed:
                console.print(f"{label(finding, result)} is out. Look at:", highlight=False)
                for game, at_s in finding.look_at[:MOMENTS_SHOWN]:
                    console.print(f"  trainer match {game} --plot moment.png --at {at_s:g}", soft_wrap=True)
                console.print()


def _number(value: float) -> float | None:
    return round(value, 4) if isfinite(value) else None


def as_json(results: list[Result]) -> dict[str, Any]:
    return {
        "v": 1,
        "passed": all(finding.passed for result in results for finding in result.findings),
        "studies": {
            result.study: {
                "games": result.games,
                "minutes_in_play": round(result.minutes_in_play, 1),
                "findings": [_finding_json(finding) for finding in result.findings],
            }
            for result in results
        },
    }


def _finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "measure": finding.measure,
        "group": finding.group,
        "value": _number(finding.value),
        "unit": finding.unit,
        "low": _number(finding.band.low),
        "high": _number(finding.band.high),
        "passed": finding.passed,
        "look_at": [] if finding.passed else [moment._asdict() for moment in finding.look_at],
    }
