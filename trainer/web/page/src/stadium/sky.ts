// The sky, its clouds, and the light that falls on the players.
import {
  BackSide,
  Color,
  DirectionalLight,
  Float32BufferAttribute,
  Group,
  HemisphereLight,
  IcosahedronGeometry,
  type Light,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
} from "three";
import { dice, Scenery } from "./scenery";
import { heading, SUN } from "./space";

/** A camera must see this far. */
export const FARTHEST_M = 900;

const DOME_M = 700;
const [HORIZON, ZENITH] = [new Color("#d3e7f3"), new Color("#3f86d6")];
const CLOUDS = 16;

export function sky(): Group {
  return new Group().add(dome(), clouds(), ...daylight());
}

export function daylight(): Light[] {
  const sun = new DirectionalLight("#fff6e5", 1.7);
  sun.position.copy(SUN);
  return [sun, new HemisphereLight("#ffffff", "#9db08c", 2.1)];
}

function dome(): Mesh {
  const shape = new SphereGeometry(DOME_M, 16, 12, 0, 2 * Math.PI, 0, 0.52 * Math.PI);
  const corners = shape.getAttribute("position");
  const colours = Array.from({ length: corners.count }, (_, corner) => {
    const height = Math.max(0, corners.getY(corner) / DOME_M);
    return [...HORIZON.clone().lerp(ZENITH, 1 - (1 - height) ** 4)];
  });
  shape.setAttribute("color", new Float32BufferAttribute(colours.flat(), 3));
  const mesh = new Mesh(shape, new MeshBasicMaterial({ vertexColors: true, side: BackSide }));
  mesh.renderOrder = 1; // last, so that only the sky left showing is painted
  return mesh;
}

function clouds(): Mesh {
  const scenery = new Scenery();
  const random = dice(3);
  for (let cloud = 0; cloud < CLOUDS; cloud++) {
    const degrees = (360 * (cloud + random())) / CLOUDS;
    const centre = heading(degrees)
      .multiplyScalar(520)
      .setY(80 + 150 * random());
    for (const puff of [-1, 0, 1]) {
      const sizeM = (puff ? 16 : 25) + 10 * random();
      const { x, y, z } = centre.clone().addScaledVector(heading(degrees + 90), puff * 28);
      const shape = new IcosahedronGeometry(sizeM, 1).scale(1, 0.36, 1);
      scenery.add(shape.translate(x, y + sizeM * 0.2, z), "#fff", 0.96);
    }
  }
  return scenery.mesh();
}
