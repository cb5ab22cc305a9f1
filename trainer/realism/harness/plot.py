"""The harness's findings as a picture: each measure as a dot against its band."""

from math import isfinite

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from trainer.realism.harness.report import figure, label
from trainer.realism.harness.run_studies import Result
from trainer.realism.harness.studies import Finding

BAND_COLOUR, IN_COLOUR, OUT_COLOUR = "#cfe3f7", "#1673d1", "#c2410c"
ROW_INCHES = 0.24
EDGE = 0.45  # how far the picture runs past a band, as a share of its width


def plot_results(results: list[Result]) -> Figure:
    rows = [len(result.findings) + 2 for result in results]
    picture = Figure(figsize=(9, ROW_INCHES * sum(rows) + 0.4), layout="constrained")
    for axes, result in zip(
        picture.subplots(len(rows), squeeze=False, height_ratios=rows)[:, 0], results, strict=True
    ):
        for row, finding in enumerate(result.findings):
            _draw(
                axes,
                row,
                finding,
                [other for other in result.findings if other.measure == finding.measure],
            )
        axes.set_yticks(range(len(result.findings)), [label(finding, result) for finding in result.findings])
        axes.set(xlim=(-EDGE - 0.05, 1 + EDGE + 0.05), ylim=(len(result.findings) - 0.4, -0.6), xticks=[])
        axes.tick_params(length=0, labelsize=8)
        axes.spines[:].set_visible(False)
        axes.set_title(result.heading, loc="left", fontsize=10, fontweight="bold")
    return picture


def _draw(axes: Axes, row: int, finding: Finding, related: list[Finding]) -> None:
    """Rows of one measure share a scale; a measure on its own is scaled to its band."""
    band = finding.band
    marks = [edge for other in related for edge in (other.band.low, other.band.high)]
    if len(related) > 1:
        marks += [other.value for other in related]
    elif not isfinite(band.low):
        marks.append(0.0)
    marks = [mark for mark in marks if isfinite(mark)] or [0.0]
    start, span = min(marks), (max(marks) - min(marks)) or 1.0

    def place(value: float) -> float:
        return min(max((value - start) / span, -EDGE), 1 + EDGE)

    if isfinite(band.low) or isfinite(band.high):
        axes.barh(row, place(band.high) - place(band.low), 0.62, place(band.low), color=BAND_COLOUR)
    for edge, side in ((band.low, "right"), (band.high, "left")):
        if isfinite(edge) and len(related) == 1:
            axes.text(place(edge), row, f"  {figure(edge)}  ", ha=side, va="center", fontsize=7, color="grey")
    colour = IN_COLOUR if finding.passed else OUT_COLOUR
    if isfinite(finding.value):
        axes.plot(place(finding.value), row, "o" if finding.passed else "X", color=colour)
    axes.text(
        1 + EDGE + 0.07, row, f"{figure(finding.value)} {finding.unit}", va="center", fontsize=8, color=colour
    )
