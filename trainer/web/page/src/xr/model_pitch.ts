// The tabletop: recorded play on a model pitch, where the station has stood it in rider space.
import {
  type Color,
  Group,
  IcosahedronGeometry,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Plane,
  PlaneGeometry,
  Vector3,
} from "three";
import type { Frame, Pitch, XrFlat, XrTable, XrView } from "../../messages.generated";
import { RADIUS_M } from "../stadium/ball";
import type { Rig } from "../stadium/rig";
import { type Ground, loadGround } from "../stadium/scenery";
import { Squad } from "../stadium/squad";
import { place, STADIUM_TO_PITCH, sent, space } from "./axes";
import { Flat } from "./flat";
import { highlights } from "./highlights";
import { ORDER } from "./order";

const RETRY_MS = 2000;
const INWARDS = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(-1, 0, 0), new Vector3(0, -1, 0)];

export class ModelPitch extends Group {
  private readonly edges = INWARDS.map(() => new Plane());
  private readonly flats: Record<XrFlat["name"], Flat> = {
    floor: new Flat(ORDER.floor),
    rim: new Flat(ORDER.rim),
    marks: new Flat(ORDER.marks, this.edges),
    pointing: new Flat(ORDER.pointing, this.edges),
    under_ball: new Flat(ORDER.under_ball, this.edges),
  };
  private readonly floor = new Group().add(this.flats.floor);
  private readonly top = new Group();
  private readonly pitch = new Group();
  private readonly stadium = space(STADIUM_TO_PITCH);
  private readonly grass = new PlaneGeometry(2, 2);
  private readonly squad: Squad;
  // Over all else, since it is usually lost among such large feet.
  private readonly ball = new Mesh(
    new IcosahedronGeometry(RADIUS_M, 2).translate(0, 0, RADIUS_M),
    new MeshBasicMaterial({ transparent: true, depthTest: false, clippingPlanes: this.edges }),
  );
  private ground?: Ground;
  private wanted?: string;

  constructor(rig: Rig) {
    super();
    const { rim, marks, pointing, under_ball } = this.flats;
    this.squad = new Squad(rig, "solid");
    this.ball.renderOrder = ORDER.modelBall;
    this.pitch.add(this.stadium.add(this.squad), marks, pointing, under_ball, this.ball);
    this.add(this.floor, this.top.add(rim, this.pitch));
  }

  /** With passthrough the real floor shows instead. */
  set hasFloor(hasFloor: boolean) {
    this.floor.visible = hasFloor;
  }

  /** With every view, since each holds only the flats that have changed. */
  load({ flats }: XrTable): void {
    for (const { name, corners } of flats) this.flats[name].load(corners);
  }

  show(frame: Frame, view: XrView, table: XrTable, mark: Color): void {
    place(this.top, sent(table.top_to_rider)).updateWorldMatrix(true, false);
    place(this.pitch, sent(table.pitch_to_top));
    for (const [side, inwards] of INWARDS.entries())
      this.edges[side]?.set(inwards, table.reach[side % 2] ?? 0).applyMatrix4(this.top.matrixWorld);
    this.squad.stature = table.figure_size;
    this.squad.show({ ...frame, players: frame.players.filter(({ id }) => !table.off_table.includes(id)) });
    this.ball.position.set(table.ball.x_m, table.ball.y_m, table.ball.z_m);
    this.ball.scale.setScalar(table.ball_size);
    this.fetchGround(frame.pitch);
    if (!this.ground) return;
    this.ground.scale.y = table.figure_size; // goals as tall as their keepers
    this.ground.turf.lineM = table.line_m;
    this.ground.turf.highlight(highlights(frame, view, mark, table.figure_size));
    this.cutGrass(table.reach);
  }

  /** To the table's top, however the pitch is turned, zoomed and slid on it. */
  private cutGrass([x, y]: XrTable["reach"]): void {
    const toStadium = new Matrix4().multiplyMatrices(this.pitch.matrix, STADIUM_TO_PITCH).invert();
    const corners = this.grass.getAttribute("position");
    for (let corner = 0; corner < corners.count; corner++) {
      const at = new Vector3(corner % 2 ? x : -x, corner < 2 ? y : -y, 0).applyMatrix4(toStadium);
      corners.setXYZ(corner, at.x, at.y, at.z).needsUpdate = true;
    }
  }

  private async fetchGround(pitch: Pitch): Promise<void> {
    const size = `${pitch.length_m} ${pitch.width_m}`;
    if (size === this.wanted) return;
    this.wanted = size;
    const ground = await loadGround(pitch).catch(() => undefined);
    if (size !== this.wanted) return;
    if (ground) this.lay(ground);
    else setTimeout(() => Object.assign(this, { wanted: undefined }), RETRY_MS);
  }

  private lay(ground: Ground): void {
    for (const part of this.ground?.removeFromParent().children ?? []) {
      if (!(part instanceof Mesh)) continue;
      part.geometry.dispose();
      part.material.dispose();
    }
    for (const part of ground.children)
      if (part instanceof Mesh && part !== ground.turf) part.material.clippingPlanes = this.edges;
    Object.assign(ground.turf, { geometry: this.grass, renderOrder: ORDER.turf, frustumCulled: false });
    this.ground = ground;
    this.stadium.add(ground);
  }
}
