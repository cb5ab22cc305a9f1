// Unlit triangles from the station, painted in order on whatever is behind them.
import {
  BufferGeometry,
  DoubleSide,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  MeshBasicMaterial,
  type Plane,
} from "three";
import { floats } from "./bytes";

const CORNER_NUMBERS = 6; // a place and a colour

export class Flat extends Mesh<BufferGeometry, MeshBasicMaterial> {
  private corners?: InterleavedBuffer;

  constructor(renderOrder: number, clippingPlanes: Plane[] = []) {
    const paint = {
      vertexColors: true,
      depthTest: false,
      depthWrite: false,
      side: DoubleSide,
      clippingPlanes,
    };
    super(new BufferGeometry(), new MeshBasicMaterial(paint));
    Object.assign(this, { renderOrder, frustumCulled: false, visible: false });
  }

  load(corners: string): void {
    const numbers = floats(corners);
    this.visible = numbers.length > 0;
    if (!this.corners || numbers.length > this.corners.array.length)
      this.corners = this.makeRoom(2 * numbers.length);
    this.corners.set(numbers, 0).needsUpdate = true;
    this.geometry.setDrawRange(0, numbers.length / CORNER_NUMBERS);
  }

  /** WebGL's buffers cannot grow. */
  private makeRoom(numbers: number): InterleavedBuffer {
    const corners = new InterleavedBuffer(new Float32Array(numbers), CORNER_NUMBERS);
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setAttribute("position", new InterleavedBufferAttribute(corners, 3, 0))
      .setAttribute("color", new InterleavedBufferAttribute(corners, 3, 3));
    return corners;
  }
}
