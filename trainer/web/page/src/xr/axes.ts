// The station has +x forward, +y left and +z up, on the pitch and round the rider. WebXR has +x right, +y up
// and +z back. The stadium has the pitch's x, +y up, and the pitch's y as -z.
import { Group, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { XrPose } from "../../messages.generated";

export const WEBXR_TO_RIDER = new Matrix4().makeBasis(
  new Vector3(0, -1, 0),
  new Vector3(0, 0, 1),
  new Vector3(-1, 0, 0),
);
export const PITCH_TO_STADIUM = new Matrix4().makeRotationX(-Math.PI / 2);
export const STADIUM_TO_PITCH = PITCH_TO_STADIUM.clone().invert();

const RIDER_TO_WEBXR = WEBXR_TO_RIDER.clone().invert();
const LIFE_SIZE = new Vector3(1, 1, 1);

/** From a pose's own space to rider space, with the station's axes in both. */
export function inRiderSpace({ position, orientation }: XrPose): Matrix4 {
  return new Matrix4()
    .compose(new Vector3(...position), new Quaternion(...orientation).normalize(), LIFE_SIZE)
    .premultiply(WEBXR_TO_RIDER)
    .multiply(RIDER_TO_WEBXR);
}

/** The turn to the left about the vertical. Unlike the nose's bearing, it holds when looking at your feet. */
export function headingRad({ orientation: [, y, , w] }: XrPose): number {
  return 2 * Math.atan2(w < 0 ? -y : y, Math.abs(w));
}

export function upright(x: number, y: number, z: number, headingRad: number): Matrix4 {
  return new Matrix4().makeRotationZ(headingRad).setPosition(x, y, z);
}

/** The station sends a matrix row by row. */
export function sent(rows: number[]): Matrix4 {
  return new Matrix4().fromArray(rows).transpose();
}

export function place<T extends Object3D>(object: T, matrix: Matrix4): T {
  object.matrix.copy(matrix);
  return Object.assign(object, { matrixAutoUpdate: false, matrixWorldNeedsUpdate: true });
}

export function space(toParent: Matrix4): Group {
  return place(new Group(), toParent);
}
