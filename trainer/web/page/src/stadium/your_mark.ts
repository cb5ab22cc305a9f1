// A ring at your feet, and arrowheads round it that all point the way the stick's forward does.
// Whichever way the head turns, one of them is in view.
import {
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  Shape,
  ShapeGeometry,
  Vector2,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { FramePlayer } from "../../messages.generated";
import { spot } from "./space";

const ARROWHEADS = 8;
const ARROWHEADS_AT_M = 4.5;

export class YourMark extends Group {
  constructor() {
    super();
    const ring = [new RingGeometry(0.56, 0.61, 40), arrowhead(0.16).translate(0.76, 0, 0)];
    const around = Array.from({ length: ARROWHEADS }, (_, index) => {
      const angle = (2 * Math.PI * index) / ARROWHEADS;
      return arrowhead(0.26).translate(
        ARROWHEADS_AT_M * Math.cos(angle),
        ARROWHEADS_AT_M * Math.sin(angle),
        0,
      );
    });
    const paint = new MeshBasicMaterial({
      color: "#b9f3ff",
      transparent: true,
      opacity: 0.6,
      depthWrite: false,
    });
    this.add(new Mesh(mergeGeometries([...ring, ...around]).rotateX(-Math.PI / 2), paint));
  }

  show(you: FramePlayer | undefined, viewDeg: number): void {
    this.visible = you !== undefined;
    if (you) this.position.copy(spot(you.x_m, you.y_m));
    this.rotation.y = MathUtils.degToRad(viewDeg);
  }
}

/** Points along +x. */
function arrowhead(sizeM: number): ShapeGeometry {
  const outline = [new Vector2(1, 0), new Vector2(-0.8, 0.7), new Vector2(-0.3, 0), new Vector2(-0.8, -0.7)];
  return new ShapeGeometry(new Shape(outline)).scale(sizeM, sizeM, 1);
}
