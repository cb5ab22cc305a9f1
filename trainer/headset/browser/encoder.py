"""From scenes to one browser's messages, each of which holds only what that browser lacks."""

from dataclasses import replace
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from devices.headset import poses
from devices.headset.interface import Pose
from trainer.bus.messages import Frame, FrameBall
from trainer.headset.browser.messages import XrFlat, XrGlyph, XrSetup, XrSheet, XrTable, XrView
from trainer.headset.renderer.layout import SceneLayout
from trainer.headset.renderer.overlay import palette, shaders
from trainer.headset.renderer.overlay.atlas import SIDE_PX
from trainer.headset.renderer.overlay.quad_batch import QuadBatch, Sheet
from trainer.headset.renderer.table import room
from trainer.headset.renderer.table.layout import FAR_OFF_M
from trainer.headset.renderer.viewpoint import standpoint
from trainer.headset.scene import Table, Transform

SETUP = XrSetup(
    vertex_shader=shaders.VERTEX,
    fragment_shader=shaders.FRAGMENT,
    atlas_px=SIDE_PX,
    mark=palette.MARK[:3],
    wall=room.WALL,
    beam=room.BEAM,
)

_FLATS = get_args(XrFlat.model_fields["name"].annotation)


class ViewEncoder:
    """Making one, and a scene with new text in it, take milliseconds. Keep both off the tick."""

    def __init__(self) -> None:
        self._layout = SceneLayout()
        self._ids: dict[QuadBatch, int] = {}
        self._sent: dict[object, NDArray[np.float32]] = {}
        self._frames: list[Frame] | None = None

    def encode(self, scene: bytes, head: Pose, now_s: float) -> str:
        """Every result must reach the browser, and in order."""
        layout = self._layout
        layout.load(scene)
        layout.prepare(now_s, poses.to_matrix(head))
        shown, table = layout.scene, layout.scene.table
        instant = table or shown.replay
        given = (instant.before, instant.after) if instant else (shown.frame,)
        frames, before = [frame for frame in given if frame], self._frames
        self._frames = frames
        sheets = [*layout.table.behind(), *layout.table.lying()] if table else layout.overlay.sheets()
        return XrView(
            frames=None if frames == before else frames,
            tick=instant.tick if instant else None,
            standpoint=standpoint(layout.frame),
            eye_height_m=shown.eye_height_m,
            yaw_gain=shown.yaw_gain,
            marked=shown.marked,
            view_cone=shown.view_cone,
            sounds=shown.sounds,
            glyphs=[XrGlyph(**patch._asdict()) for patch in layout.overlay.atlas.take_patches()],
            sheets=[self._sheet(sheet, head) for sheet in sheets if sheet.is_visible],
            table=self._table(table) if table else None,
        ).model_dump_json()

    def _sheet(self, sheet: Sheet, head: Pose) -> XrSheet:
        place = sheet.place
        if sheet.follows in ("heading", "gaze"):
            pitch_deg = head.pitch_deg if sheet.follows == "gaze" else 0.0
            followed = replace(head, yaw_deg=head.heading_deg, pitch_deg=pitch_deg, roll_deg=0.0)
            place = poses.inverse(poses.to_matrix(followed)) @ place
        return XrSheet(
            id=self._ids.setdefault(sheet.batch, len(self._ids)),
            follows=sheet.follows,
            place=_numbers(place),
            opacity=sheet.opacity,
            quads=self._if_new(sheet.batch, sheet.batch.quads),
        )

    def _table(self, table: Table) -> XrTable:
        laid = self._layout.table
        assert laid.standing is not None
        (x_m, y_m, z_m), places = laid.standing.ball.tolist(), laid.standing.places
        changed: dict[Any, bytes | None] = {
            name: self._if_new(name, getattr(laid, name).corners) for name in _FLATS
        }
        return XrTable(
            top_to_rider=table.top_to_rider,
            pitch_to_top=table.pitch_to_top,
            reach=table.reach,
            figure_size=table.figure_size,
            line_m=laid.line_m,
            ball=FrameBall(x_m=x_m, y_m=y_m, z_m=z_m, owner=None),
            ball_size=laid.ball_size,
            off_table=[laid.standing.shirts[row].id for row in np.flatnonzero(places[:, 0] == FAR_OFF_M)],
            flats=[XrFlat(name=name, corners=new) for name, new in changed.items() if new is not None],
            beam=table.beam,
        )

    def _if_new(self, key: object, rows: NDArray[np.float32]) -> bytes | None:
        sent, self._sent[key] = self._sent.get(key), rows
        is_same = sent is not None and (sent is rows or np.array_equal(sent, rows))
        return None if is_same else rows.astype("<f4").tobytes()


def _numbers(matrix: poses.Matrix) -> Transform:
    return tuple(matrix.round(6).ravel().tolist())
