// Grass, mowing and markings in one shader. Each line is filtered to the pixel, so far ones do not flicker.
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  Mesh,
  PlaneGeometry,
  RedFormat,
  RepeatWrapping,
  ShaderMaterial,
  Vector2,
} from "three";
import type { Pitch } from "../../messages.generated";
import { markingsOf } from "../pitch/markings";

const FIELD_M = 900;
const STRIPES = 14;
const GRAIN_PX = 128;

const vertexShader = `
  varying vec2 place;
  void main() {
    place = position.xz;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const fragmentShader = `
  uniform sampler2D grain;
  uniform vec2 corner, box, area;
  uniform float penaltySpot, circle, stripe;
  varying vec2 place;
  const float HALF_LINE = 0.06;

  // The share of a pixel that lies within halfWidth of zero.
  float band(float offset, float halfWidth, float pixel) {
    return max(0.0, min(offset + pixel / 2.0, halfWidth) - max(offset - pixel / 2.0, -halfWidth)) / pixel;
  }
  float rectangle(vec2 at, vec2 size, vec2 pixel) {
    vec2 outer = size + HALF_LINE;
    return max(band(at.x - size.x, HALF_LINE, pixel.x) * band(at.y, outer.y, pixel.y),
               band(at.y - size.y, HALF_LINE, pixel.y) * band(at.x, outer.x, pixel.x));
  }
  float ring(vec2 at, float radius) {
    float away = length(at);
    return band(away - radius, HALF_LINE, fwidth(away) + 1e-4);
  }
  float mown(float along, float pixel) {
    return clamp((abs(fract(along / stripe / 2.0 + 0.25) - 0.5) - 0.25) * 2.0 * stripe / pixel, -1.0, 1.0);
  }

  void main() {
    vec2 pixel = fwidth(place) + 1e-4;
    vec2 at = abs(place);
    vec2 fromGoal = vec2(corner.x - at.x, at.y);
    vec2 fromSpot = fromGoal - vec2(penaltySpot, 0.0);
    float ends = rectangle(fromGoal, box, pixel) + rectangle(fromGoal, area, pixel)
      + ring(fromSpot, 0.06) + ring(fromSpot, circle) * step(box.x, fromGoal.x) + ring(at - corner, 1.0);
    float middle = band(at.x, HALF_LINE, pixel.x) + ring(at, circle) + ring(at, 0.06);
    float inside = step(at.x, corner.x) * step(at.y, corner.y);
    float paint = min(1.0, rectangle(at, corner, pixel) + inside * (ends + middle));

    float tended = step(at.x, corner.x + 6.0) * step(at.y, corner.y + 6.0);
    float light = 0.93 + tended * (0.07 + 0.06 * mown(place.x, pixel.x) + 0.015 * mown(place.y, pixel.y));
    light += 0.2 * (texture2D(grain, place / 4.0).r - 0.5);
    vec3 grass = vec3(0.32, 0.51, 0.25) * light;
    gl_FragColor = vec4(mix(grass, vec3(0.95, 0.97, 0.93), pow(paint, 0.6)), 1.0);
  }`;

export function turf(pitch: Pitch): Mesh {
  const markings = markingsOf(pitch);
  const { goal_area_depth_m: areaM } = markings;
  const uniforms = {
    grain: { value: grain() },
    corner: { value: new Vector2(markings.length_m / 2, markings.width_m / 2) },
    box: { value: new Vector2(markings.box_depth_m, markings.box_width_m / 2) },
    area: { value: new Vector2(areaM, markings.goal_width_m / 2 + areaM) },
    penaltySpot: { value: markings.penalty_spot_m },
    circle: { value: markings.restart_distance_m },
    stripe: { value: markings.length_m / STRIPES },
  };
  const material = new ShaderMaterial({ uniforms, vertexShader, fragmentShader });
  const mesh = new Mesh(new PlaneGeometry(FIELD_M, FIELD_M, 16, 16).rotateX(-Math.PI / 2), material);
  mesh.position.y = -0.02; // or shadows would flicker through it
  return mesh;
}

/** Without it, the grass would not show that you are moving. */
function grain(): DataTexture {
  const specks = Uint8Array.from(
    { length: GRAIN_PX ** 2 },
    (_, speck) => MathUtils.seededRandom(speck) * 255,
  );
  return Object.assign(new DataTexture(specks, GRAIN_PX, GRAIN_PX, RedFormat), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}
