"""The headset's real painter, with each draw call cut short, since there is no GPU to finish it in time."""

from trainer.app.bench.rigs.painting import draw_calls
from trainer.headset.renderer.renderer import MatchRenderer


class HastyRenderer(MatchRenderer):
    def draw(self, eye):
        with draw_calls():
            super().draw(eye)
