// Grass, mowing and markings in one shader. Each line is filtered to the pixel, so far ones do not flicker.
import {
  type BufferGeometry,
  Color,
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
  Vector3,
  Vector4,
} from "three";
import type { Pitch, ReportPoint, ViewCone } from "../../messages.generated";
import { markingsOf } from "../pitch/markings";
import { heading } from "./space";

const FIELD_M = 900;
const LINE_M = 0.12;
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
  uniform float penaltySpot, circle, stripe, halfLine;
  uniform vec3 marked, mark;  // a player's place and the radius of his ring, or zero; its colour
  uniform vec4 eyes;  // a place, and the way it is looked from
  uniform vec2 cone;  // the cosine and sine of half of the view, or zero
  varying vec2 place;

  // The share of a pixel that lies within halfWidth of zero.
  float band(float offset, float halfWidth, float pixel) {
    return max(0.0, min(offset + pixel / 2.0, halfWidth) - max(offset - pixel / 2.0, -halfWidth)) / pixel;
  }
  float rectangle(vec2 at, vec2 size, vec2 pixel) {
    vec2 outer = size + halfLine;
    return max(band(at.x - size.x, halfLine, pixel.x) * band(at.y, outer.y, pixel.y),
               band(at.y - size.y, halfLine, pixel.y) * band(at.x, outer.x, pixel.x));
  }
  float ring(vec2 at, float radius) {
    float away = length(at);
    return band(away - radius, halfLine, fwidth(away) + 1e-4);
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
    float middle = band(at.x, halfLine, pixel.x) + ring(at, circle) + ring(at, 0.06);
    float inside = step(at.x, corner.x) * step(at.y, corner.y);
    float paint = min(1.0, rectangle(at, corner, pixel) + inside * (ends + middle));

    float tended = step(at.x, corner.x + 6.0) * step(at.y, corner.y + 6.0);
    float light = 0.93 + tended * (0.07 + 0.06 * mown(place.x, pixel.x) + 0.015 * mown(place.y, pixel.y));
    light += 0.2 * (texture2D(grain, place / 4.0).r - 0.5);
    vec3 grass = vec3(0.32, 0.51, 0.25) * light;
    vec3 colour = mix(grass, vec3(0.95, 0.97, 0.93), pow(paint, 0.6));
    if (cone != vec2(0.0)) {
      vec2 seen = place - eyes.xy;
      float beyond = abs(seen.x * eyes.w - seen.y * eyes.z) * cone.x - dot(seen, eyes.zw) * cone.y;
      colour = mix(colour, vec3(0.5 * colour.g), 0.85 * clamp(beyond / (pixel.x + pixel.y), 0.0, 1.0));
    }
    if (marked.z > 0.0) {
      float away = distance(place, marked.xy);
      colour = mix(colour, mark, band(away - 0.875 * marked.z, 0.125 * marked.z, fwidth(away) + 1e-4));
    }
    gl_FragColor = vec4(colour, 1.0);
  }`;

export interface Highlights {
  ring?: { at: ReportPoint; radiusM: number; colour: Color };
  /** The grass outside it is shaded. */
  view?: { from: ReportPoint; cone: ViewCone };
}

export class Turf extends Mesh<BufferGeometry, ShaderMaterial> {
  private readonly uniforms;

  constructor(pitch: Pitch) {
    const uniforms = uniformsFor(pitch);
    const field = new PlaneGeometry(FIELD_M, FIELD_M, 16, 16).rotateX(-Math.PI / 2);
    super(field, new ShaderMaterial({ uniforms, vertexShader, fragmentShader }));
    this.uniforms = uniforms;
    this.position.y = -0.02; // or shadows would flicker through it
  }

  set lineM(widthM: number) {
    this.uniforms.halfLine.value = widthM / 2;
  }

  highlight({ ring, view }: Highlights): void {
    const { marked, mark, eyes, cone } = this.uniforms;
    marked.value.set(ring?.at.x_m ?? 0, -(ring?.at.y_m ?? 0), ring?.radiusM ?? 0);
    if (ring) mark.value.copyLinearToSRGB(ring.colour);
    cone.value.set(0, 0);
    if (!view) return;
    const [ahead, half] = [heading(view.cone.heading_deg), heading(view.cone.half_deg)];
    eyes.value.set(view.from.x_m, -view.from.y_m, ahead.x, ahead.z);
    cone.value.set(half.x, -half.z);
  }
}

function uniformsFor(pitch: Pitch) {
  const markings = markingsOf(pitch);
  const { goal_area_depth_m: areaM } = markings;
  return {
    grain: { value: grain() },
    corner: { value: new Vector2(markings.length_m / 2, markings.width_m / 2) },
    box: { value: new Vector2(markings.box_depth_m, markings.box_width_m / 2) },
    area: { value: new Vector2(areaM, markings.goal_width_m / 2 + areaM) },
    penaltySpot: { value: markings.penalty_spot_m },
    circle: { value: markings.restart_distance_m },
    stripe: { value: markings.length_m / STRIPES },
    halfLine: { value: LINE_M / 2 },
    marked: { value: new Vector3() },
    mark: { value: new Color() },
    eyes: { value: new Vector4() },
    cone: { value: new Vector2() },
  };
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
