"""A quick seeded run of the harness, so that a fix to one measure cannot quietly break another."""

import os

import pytest

from profiles.names import StudyName
from trainer.realism.harness.report import as_json
from trainer.realism.harness.run_studies import run_studies

pytestmark = pytest.mark.slow

# Enough games that chance alone rarely puts a measure out; rare events need the most.
GAMES = {
    StudyName.REALISM: 40,
    StudyName.SHAPE: 24,
    StudyName.DEFAULT: 16,
    StudyName.LEVELS: 24,
    StudyName.STYLES: 32,
    StudyName.SOUNDNESS: 7,
}


@pytest.mark.parametrize(("study", "games"), GAMES.items())
def test_every_measure_is_in_its_band(study, games):
    results = run_studies([study], range(1, 1 + games), min(os.cpu_count(), 4), lambda share: None)
    findings = as_json(results)["studies"][study]["findings"]
    assert len(findings) >= 4
    assert [finding for finding in findings if not finding["passed"]] == []
