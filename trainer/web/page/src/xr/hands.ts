// The controllers and the table's beam, drawn from this frame's own poses so that they never lag.
import {
  CapsuleGeometry,
  type Color,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import type { Beam, XrFrameReport } from "../../messages.generated";
import { inRiderSpace, place } from "./axes";

const BEAM_RADIUS_M = 0.0012;
const TIP_RADIUS_M = 0.005;

/** It goes in rider space. */
export class Hands extends Group {
  private readonly grips = { left: handle(), right: handle() };
  private readonly light = new MeshBasicMaterial();
  private readonly rod = new Mesh(
    new CylinderGeometry(BEAM_RADIUS_M, BEAM_RADIUS_M, 1, 6).rotateZ(Math.PI / 2).translate(0.5, 0, 0),
    this.light,
  );
  private readonly tip = new Mesh(new SphereGeometry(TIP_RADIUS_M, 8, 4), this.light);
  private readonly beam = new Group().add(this.rod, this.tip);

  constructor() {
    super();
    this.add(this.grips.left, this.grips.right, this.beam);
  }

  set beamColour(colour: Color) {
    this.light.color.copy(colour);
  }

  show(report: XrFrameReport, beam: Beam | null | undefined): void {
    for (const hand of ["left", "right"] as const) {
      const grip = report[hand]?.grip;
      this.grips[hand].visible = !!grip;
      if (grip) place(this.grips[hand], inRiderSpace(grip));
    }
    this.beam.visible = !!beam && this.point(report, beam);
  }

  /** The station says how long the beam is, and which hand it comes from by where it starts. */
  private point({ left, right }: XrFrameReport, { start, end, lands }: Beam): boolean {
    const from = new Vector3(...start);
    const [aim] = [left?.aim, right?.aim]
      .flatMap((pose) => (pose ? [inRiderSpace(pose)] : []))
      .map((matrix) => ({ matrix, awayM: new Vector3().setFromMatrixPosition(matrix).distanceTo(from) }))
      .sort((a, b) => a.awayM - b.awayM);
    if (!aim) return false;
    place(this.beam, aim.matrix);
    this.rod.scale.x = this.tip.position.x = from.distanceTo(new Vector3(...end));
    this.tip.visible = lands;
    return true;
  }
}

/** Along the fist. */
function handle(): Mesh {
  const shape = new CapsuleGeometry(0.018, 0.08, 3, 10).rotateZ(Math.PI / 2);
  return new Mesh(shape, new MeshBasicMaterial({ color: "#39414d" }));
}
