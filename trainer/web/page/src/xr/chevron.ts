// A seated rider cannot feel which way his player's body is open, so a chevron on the grass shows it.
import { MathUtils, Mesh, MeshBasicMaterial, Shape, ShapeGeometry, Vector2 } from "three";
import type { FramePlayer } from "../../messages.generated";
import { ORDER } from "./order";

const OUTLINE = [1.28, 0, 1.14, 0.2, 1.06, 0.2, 1.2, 0, 1.06, -0.2, 1.14, -0.2]; // metres ahead and to the left

export class Chevron extends Mesh {
  constructor() {
    const corners = Array.from({ length: OUTLINE.length / 2 }, (_, at) =>
      new Vector2().fromArray(OUTLINE, 2 * at),
    );
    super(
      new ShapeGeometry(new Shape(corners)).rotateX(-Math.PI / 2),
      new MeshBasicMaterial({ transparent: true, opacity: 0.6, depthWrite: false }),
    );
    this.renderOrder = ORDER.chevron;
  }

  show(you: FramePlayer | undefined): void {
    this.visible = you !== undefined;
    if (!you) return;
    this.position.set(you.x_m, 0, -you.y_m);
    this.rotation.y = MathUtils.degToRad(you.facing_deg);
  }
}
