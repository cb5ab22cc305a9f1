// An arrow over one player's head, which shows through whoever stands in front of him.
import { ConeGeometry, Mesh, MeshBasicMaterial } from "three";
import type { FramePlayer } from "../../messages.generated";
import { spot } from "./space";

const TIP_M = 2;
const LIFE_SIZE_WITHIN_M = 7; // further off it grows, so that it is never too small to find

export class Pointer extends Mesh<ConeGeometry, MeshBasicMaterial> {
  constructor() {
    const tipDown = new ConeGeometry(0.22, 0.45, 12).rotateX(Math.PI).translate(0, 0.225, 0);
    super(tipDown, new MeshBasicMaterial({ color: "#fff45c", depthTest: false, transparent: true }));
  }

  show(player: FramePlayer | undefined, you: FramePlayer | undefined): void {
    this.visible = player !== undefined;
    if (!player) return;
    this.position.copy(spot(player.x_m, player.y_m, TIP_M));
    const awayM = you ? Math.hypot(player.x_m - you.x_m, player.y_m - you.y_m) : 0;
    this.scale.setScalar(Math.max(1, awayM / LIFE_SIZE_WITHIN_M));
  }
}
