"""An activity with no ball, which the station, the HUD and the history have never been told of."""

import pytest

from devices.headset.interface import Hand, HeadsetState
from sim.codes import DT, TICKS_PER_S
from tests.rigs.history import sessions, stored
from tests.rigs.station import HeldHeadset, pedalled
from trainer.bus.messages import Event, Score
from trainer.bus.messages.hud import ActivityHud, Competitor, Notice, Scoreboard
from trainer.bus.topics import EVENT
from trainer.headset.scene import Scene
from trainer.modes.haptics import KICK, Haptic
from trainer.modes.interface import Activity, Mode, Publication, ResistanceTarget, Step
from trainer.modes.registry import MODES

FLOORS = 3
FLOOR_TICKS = TICKS_PER_S


class Climb(Activity):
    """A floor for each second at FTP or more, and each floor is steeper."""

    def __init__(self, setup):
        super().__init__(setup)
        self._ticks = self._worked = 0

    def step(self, rider):
        self._ticks += 1
        self._worked += rider.effort_pct >= 100
        below, floor = self.score.home, self._worked // FLOOR_TICKS
        self.clock_s, self.score = self._ticks * DT, Score(home=floor)
        resistance = ResistanceTarget(1 + floor / 10)
        if floor == below:
            return Step(resistance, lap=floor)
        told = Event(kind="floor", session=self.session, tick=self._ticks, clock_s=self.clock_s)
        return Step(
            resistance, [Publication(EVENT, told)], [Haptic(KICK, [Hand.LEFT])], floor == FLOORS, floor
        )

    def hud(self, effort):
        you, top = Competitor(name="You", points=self.score.home), Competitor(name="Top", points=FLOORS)
        return ActivityHud(scoreboard=Scoreboard(home=you, away=top, clock=""), notice=Notice(text="Climb!"))


class ClimbMode(Mode):
    def begin(self, setup):
        return Climb(setup)


@pytest.fixture
def climbing(monkeypatch, tmp_path):
    monkeypatch.setitem(MODES, "climb", ClimbMode)
    headset = HeldHeadset(HeadsetState())
    rig, bike = pedalled(200, headset=headset, data_dir=tmp_path, rider="Sam", ftp=200)
    assert rig.command("start", mode="climb").ok
    yield rig, bike, headset
    rig.close()


def test_it_sets_the_load_and_reaches_the_page_and_the_headset(climbing):
    rig, bike, headset = climbing
    rig.play(1.5)
    hud = rig.newest("hud")
    assert "climb" in rig.newest("status").offer.modes
    assert (hud.scoreboard.line, hud.notice.text, hud.figures.power_w) == ("You 1 - 3 Top", "Climb!", 200)
    scene = Scene.model_validate_json(headset.scene)
    assert (scene.hud, scene.frame, rig.sent["frame"]) == (hud, None, [])
    assert bike.load.watts == pytest.approx(220)
    assert [buzz.hand for buzz in headset.buzzes] == [Hand.LEFT]
    assert [told.kind for told in rig.sent["event"]] == ["floor"]


def test_a_pause_freezes_it_and_lightens_the_bike(climbing):
    rig, bike, _ = climbing
    assert rig.command("pause").ok
    rig.play(5)
    assert (bike.load, rig.newest("session").score.home) == (None, 0)
    assert rig.command("save").code == "wrong_mode"


def test_it_ends_by_itself_and_goes_into_the_history(climbing, tmp_path):
    rig, bike, headset = climbing
    rig.play_until(lambda: rig.station.phase == "finished", FLOORS + 1)
    assert (bike.load, rig.newest("ratings").final) == (None, True)
    assert Scene.model_validate_json(headset.scene).panel is not None
    rig.recorder.close()
    (session,) = sessions(tmp_path)
    assert (session.title, session.score, session.state) == ("climb", Score(home=FLOORS), "finished")
    _, ride = stored(tmp_path)
    assert [sample.power_w for sample in ride] == [200] * FLOORS
