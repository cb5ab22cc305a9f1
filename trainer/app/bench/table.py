"""Results as JSON, and as a table that is also Markdown, so that it can be pasted into a page."""

import math
import os
import platform
from collections.abc import Sequence
from typing import Any

from trainer.app.bench.figures import Figure, Result

HEADINGS = ("Benchmark", "Figure", "Measured", "Baseline", "Target", "Met")
VERDICTS = {True: "yes", False: "NO", None: ""}


def machine() -> str:
    system = f"{platform.system()} {platform.machine()}"
    return f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}"


def as_table(results: Sequence[Result]) -> str:
    rows = [
        (result.benchmark if index == 0 else "", *_cells(figure))
        for result in results
        for index, figure in enumerate(result.figures)
    ]
    lines = [*_aligned(rows), ""] if rows else []
    lines += [f"Skipped {each.benchmark}: {each.skipped}" for each in results if each.skipped]
    lines += [f"Failed {each.benchmark}: {each.failed}" for each in results if each.failed]
    verdicts = [figure.is_met for result in results for figure in result.figures if figure.target]
    return "\n".join([*lines, f"{sum(map(bool, verdicts))} of {len(verdicts)} targets met, on {machine()}."])


def as_json(results: Sequence[Result]) -> dict[str, Any]:
    return {
        "machine": machine(),
        "passed": all(result.has_passed for result in results),
        "benchmarks": [
            {
                "name": result.benchmark,
                "skipped": result.skipped,
                "failed": result.failed,
                "figures": [_fields(figure) for figure in result.figures],
            }
            for result in results
        ],
    }


def _fields(figure: Figure) -> dict[str, Any]:
    return {
        "name": figure.name,
        "value": figure.value,
        "unit": figure.unit,
        "baseline": figure.baseline and figure.baseline._asdict(),
        "target": figure.target and figure.target._asdict(),
        "met": figure.is_met,
    }


def _cells(figure: Figure) -> tuple[str, ...]:
    baseline, target = figure.baseline, figure.target
    return (
        figure.name,
        f"{_number(figure.value)} {figure.unit}".strip(),
        f"{_number(baseline.value)} {baseline.name}" if baseline else "",
        f"{target.bound} {_number(target.value)}" if target else "",
        VERDICTS[figure.is_met],
    )


def _number(value: float) -> str:
    """Three significant digits, and never an exponent."""
    decimals = min(max(2 - math.floor(math.log10(abs(value))), 0), 3) if value else 0
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(HEADINGS, *rows, strict=True)]
    return [
        f"| {' | '.join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))} |"
        for row in (HEADINGS, ["-" * width for width in widths], *rows)
    ]
