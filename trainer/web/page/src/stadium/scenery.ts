// Things that never move are lit once, here, and drawn together in one call.
import {
  BoxGeometry,
  BufferGeometry,
  Color,
  type ColorRepresentation,
  CylinderGeometry,
  Float32BufferAttribute,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  Quaternion,
  Triangle,
  Vector3,
} from "three";
import { SUN } from "./space";

const SHADE = 0.62;

export class Scenery {
  private readonly positions: number[] = [];
  private readonly colours: number[] = [];

  /** `shade` is the share of light that reaches a face side-on to the sun. */
  add(shape: BufferGeometry, colour: ColorRepresentation, shade = SHADE): void {
    const corners = (shape.index ? shape.toNonIndexed() : shape).getAttribute("position");
    const [face, normal] = [new Triangle(), new Vector3()];
    for (let first = 0; first < corners.count; first += 3) {
      face.setFromAttributeAndIndices(corners, first, first + 1, first + 2).getNormal(normal);
      const lit = new Color(colour).multiplyScalar(MathUtils.lerp(shade, 1, normal.dot(SUN)));
      for (const corner of [face.a, face.b, face.c]) {
        this.positions.push(...corner);
        this.colours.push(...lit);
      }
    }
  }

  box(centre: Vector3, size: [x: number, height: number, z: number], colour: ColorRepresentation): void {
    this.add(new BoxGeometry(...size).translate(centre.x, centre.y, centre.z), colour);
  }

  pole(from: Vector3, to: Vector3, radiusM: number, colour: ColorRepresentation, shade = SHADE): void {
    const along = to.clone().sub(from);
    const shape = new CylinderGeometry(radiusM, radiusM, along.length(), 8)
      .translate(0, along.length() / 2, 0)
      .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.normalize()))
      .translate(from.x, from.y, from.z);
    this.add(shape, colour, shade);
  }

  mesh(): Mesh {
    const geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("color", new Float32BufferAttribute(this.colours, 3));
    return new Mesh(geometry, new MeshBasicMaterial({ vertexColors: true }));
  }
}

/** Numbers from 0 to 1 that are the same on every visit. */
export function dice(seed: number): () => number {
  let throws = seed * 7919;
  return () => MathUtils.seededRandom(++throws);
}
