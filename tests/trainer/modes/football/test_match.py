import pytest

from profiles.settings import SessionSettings
from trainer.modes.registry import find_mode

pytestmark = pytest.mark.engine


@pytest.mark.parametrize(("team", "other"), [("home", "away"), ("away", "home")])
def test_level_is_for_both_teams_and_the_style_for_the_other(team, other):
    settings = SessionSettings(team=team, level="semi-pro", opponent="press", position="striker")
    setup = find_mode("match")(settings).set_up(seed=3).setup
    assert (setup.home.level, setup.away.level) == ("semi-pro", "semi-pro")
    assert (getattr(setup, team).style, getattr(setup, other).style) == ("balanced", "press")
    assert (setup.seed, setup.human.team, setup.human.position) == (3, team, "striker")
