import moderngl

from devices.headset.painter import Eye
from devices.headset.poses import Matrix
from trainer.scene.model import Scene
from trainer.scene.overlay import palette, sheet
from trainer.scene.overlay.atlas import Atlas


class Overlay:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._atlas = Atlas(gl)
        self._cues = sheet.Sheet(gl.program(sheet.VERTEX_SHADER, sheet.FRAGMENT_SHADER))

    def load(self, scene: Scene) -> None:
        side = scene.frame.cues.arrow if scene.frame else None
        sign = 1 if side == "right" else -1
        box = (sign * 19 - 5, -20, sign * 19 + 5, -12)
        self._cues.fill([sheet.arrow(box, sign, palette.CUE)] if side else [])

    def prepare(self, now_s: float, head: Matrix) -> None:
        pass

    def draw(self, eye: Eye) -> None:
        self._gl.enable_only(moderngl.BLEND)
        self._atlas.use()
        self._cues.draw(eye.head_to_clip @ sheet.facing(1.5))
