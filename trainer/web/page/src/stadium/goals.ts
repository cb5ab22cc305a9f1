// The goals, their nets and the corner flags.
import { BufferGeometry, Group, LineBasicMaterial, LineSegments, type Vector3 } from "three";
import { Scenery } from "./scenery";
import { type Markings, spot } from "./space";

const WIDTH_TO_HEIGHT = 3;
const POST_RADIUS_M = 0.07;
const NET_DEPTH_M = { top: 1.2, bottom: 2 };
const NET_MESH_M = 0.25;
const FLAG_HEIGHT_M = 1.6;

export function goalsAndFlags(markings: Markings): Group {
  const frames = new Scenery();
  const cords: Vector3[] = [];
  const [endX, halfM] = [markings.length_m / 2, markings.goal_width_m / 2 + POST_RADIUS_M];
  const barM = markings.goal_width_m / WIDTH_TO_HEIGHT + POST_RADIUS_M;
  for (const end of [1, -1]) {
    const upright = (side: number) => ({
      foot: spot(end * endX, side * halfM),
      top: spot(end * endX, side * halfM, barM),
      netTop: spot(end * (endX + NET_DEPTH_M.top), side * halfM, barM),
      netFoot: spot(end * (endX + NET_DEPTH_M.bottom), side * halfM),
    });
    const [left, right] = [upright(1), upright(-1)];
    frames.pole(left.top, right.top, POST_RADIUS_M, "#fff", 0.9);
    cords.push(...net(left.top, right.top, left.netTop, right.netTop));
    cords.push(...net(left.netTop, right.netTop, left.netFoot, right.netFoot));
    for (const { foot, top, netTop, netFoot } of [left, right]) {
      frames.pole(foot, top.clone().setY(barM + POST_RADIUS_M), POST_RADIUS_M, "#fff", 0.9);
      frames.pole(top, netTop, 0.02, "#d5dade");
      frames.pole(netTop, netFoot, 0.02, "#d5dade");
      cords.push(...net(top, netTop, foot, netFoot));
    }
    for (const side of [1, -1]) addFlag(frames, end * endX, (side * markings.width_m) / 2);
  }
  const cord = new LineBasicMaterial({ transparent: true, opacity: 0.28, depthWrite: false });
  return new Group().add(frames.mesh(), new LineSegments(new BufferGeometry().setFromPoints(cords), cord));
}

/** The ends of the cords that fill a panel between the edges a-b and c-d. */
function net(a: Vector3, b: Vector3, c: Vector3, d: Vector3): Vector3[] {
  return [...cordsBetween(a, b, c, d), ...cordsBetween(a, c, b, d)];
}

function cordsBetween(a: Vector3, b: Vector3, c: Vector3, d: Vector3): Vector3[] {
  const gaps = Math.ceil(a.distanceTo(b) / NET_MESH_M);
  return Array.from({ length: gaps + 1 }, (_, cord) => [
    a.clone().lerp(b, cord / gaps),
    c.clone().lerp(d, cord / gaps),
  ]).flat();
}

function addFlag(scenery: Scenery, xM: number, yM: number): void {
  scenery.pole(spot(xM, yM), spot(xM, yM, FLAG_HEIGHT_M), 0.025, "#fff", 0.9);
  const cloth = [
    spot(xM, yM, FLAG_HEIGHT_M),
    spot(xM, yM, FLAG_HEIGHT_M - 0.4),
    spot(xM + 0.4, yM + 0.4, 1.35),
  ];
  scenery.add(new BufferGeometry().setFromPoints([...cloth, ...[...cloth].reverse()]), "#ffe83d", 0.9);
}
