import numpy as np

from devices.headset.interface import Pose
from trainer.bus.messages.hud import Hud
from trainer.headset.browser.encoder import ViewEncoder
from trainer.headset.browser.messages import XrView
from trainer.headset.scene import Panel, Scene


def view(encoder, head=None, **scene):
    return XrView.model_validate_json(
        encoder.encode(Scene(**scene).model_dump_json().encode(), head or Pose(), 0)
    )


def test_a_browser_is_sent_only_the_letters_and_sheets_that_it_lacks():
    encoder = ViewEncoder()
    first, same, changed = (view(encoder, panel=Panel(title=title)) for title in ("Zoe", "Zoe", "Zoë"))
    assert len(first.glyphs) > 90
    assert all(sheet.quads for sheet in first.sheets)
    assert (same.glyphs, [sheet.quads for sheet in same.sheets]) == ([], [None] * len(first.sheets))
    assert (len(changed.glyphs), sum(sheet.quads is not None for sheet in changed.sheets)) == (1, 1)


def test_what_follows_the_head_is_placed_the_same_wherever_the_late_head_was():
    hud = Hud(headline="Corner")
    heads = Pose(), Pose(position=(0.1, 0.2, -0.1), yaw_deg=80, pitch_deg=-10, roll_deg=5)
    ahead, turned = (
        [sheet.place for sheet in view(ViewEncoder(), head, hud=hud).sheets if sheet.follows == "heading"]
        for head in heads
    )
    assert ahead
    assert np.allclose(ahead, turned, atol=1e-5)
