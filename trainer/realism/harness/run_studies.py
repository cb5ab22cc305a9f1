"""Runs studies: plays their games and gathers their findings."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from profiles.names import StudyName
from trainer.realism.harness.run_games import tally_games
from trainer.realism.harness.studies import STUDIES, Finding
from trainer.realism.harness.tally import Measurements


@dataclass(frozen=True)
class Result:
    study: StudyName
    games: int
    minutes_in_play: float
    findings: list[Finding]

    @property
    def heading(self) -> str:
        return (
            f"{STUDIES[self.study].title} ({self.games} games, {self.minutes_in_play:,.0f} minutes in play)"
        )


def run_studies(
    names: Sequence[StudyName], seeds: range, jobs: int, on_progress: Callable[[float], None]
) -> list[Result]:
    fixtures = [
        (name, group, setup)
        for name in names
        for group, setups in STUDIES[name].games(seeds).items()
        for setup in setups
    ]
    setups = [setup for _, _, setup in fixtures]
    tallies: dict[StudyName, dict[str, Measurements]] = {name: defaultdict(Measurements) for name in names}
    played, minutes = 0.0, sum(setup.minutes for setup in setups)
    for tally, (name, group, setup) in zip(tally_games(setups, jobs), fixtures, strict=True):
        tallies[name][group].absorb(tally)
        played += setup.minutes
        on_progress(played / minutes)
    return [
        Result(
            study=name,
            games=int(sum(tally.totals["games"] for tally in groups.values())),
            minutes_in_play=sum(tally.totals["minutes in play"] for tally in groups.values()),
            findings=list(STUDIES[name].findings(groups)),
        )
        for name, groups in tallies.items()
    ]
