"""ALVR gives the Menu button to SteamVR's dashboard, so everything must be within reach without it."""

import pytest

from devices.headset.interface import Controller, HeadsetState
from profiles.comfort import Comfort, Layout
from profiles.riders import RiderProfile
from tests.rigs.menu import REST, MenuDriver
from tests.rigs.station import HeldHeadset, StationRig
from trainer.history.database.database import open_database
from trainer.history.database.riders import add_rider


@pytest.mark.engine
@pytest.mark.parametrize("layout", list(Layout))
def test_the_start_page_tells_how_to_pause_and_that_leads_to_resume_and_stop(layout, tmp_path):
    with open_database(tmp_path, create=True) as database:
        add_rider(database, RiderProfile(name="Sam", comfort=Comfort(layout=layout)))
    headset, hand = HeldHeadset(), layout.viewing_hand
    menu = MenuDriver(StationRig(None, headset, data_dir=tmp_path, rider="Sam"), headset, hand)
    assert "To pause" in menu.panel.text
    for row in ("Start", "Resume"):
        menu.press(row)
        menu.hold(REST, 0.2)
        assert menu.rig.station.phase == "playing"
        for stick_y in (0, -1):
            menu.hold(HeadsetState(**{hand: Controller(stick_click=True, stick_y=stick_y)}), 0.1)
        menu.hold(REST, 0.1)
        assert menu.rig.station.phase == "paused"
    menu.press("Stop")
    assert menu.rig.station.phase == "finished"
    menu.rig.close()
