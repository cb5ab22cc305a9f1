// Burst, what rest would bring back, and what is gone for the match: light, middling and dark.
import { PlaneGeometry, ShaderMaterial } from "three";
import { type Instanced, instanced } from "./bodies";
import { type PlayerTable, SHOWN } from "./player_table";

const HEIGHT_M = 2.1;

// Each faces any camera, and stays between two sizes on the screen.
const VERTEX = `
  uniform float signSize;
  varying vec2 at;
  flat varying vec2 levels;
  void main() {
    at = uv;
    levels = bar().zw;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(bar().x, ${HEIGHT_M}, bar().y, 1.0);
    float halfScreenM = signSize * gl_Position.w / projectionMatrix[1][1];
    float widthM = clamp(0.6, 0.085 * halfScreenM, 0.17 * halfScreenM);
    gl_Position += projectionMatrix * vec4(position.x * widthM, (position.y + 0.5) * widthM / 5.5, 0.0, 0.0);
    if (!hasBar() || shown() != ${SHOWN.whole}) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  }`;

const fragmentShader = `
  varying vec2 at;
  flat varying vec2 levels;
  void main() {
    vec2 inner = (at - 0.5) * vec2(1.07, 1.5) + 0.5;
    vec3 colour = inner.x < levels.x ? vec3(0.55, 1.0, 0.78)
      : inner.x < levels.y ? vec3(0.8, 0.55, 0.16) : vec3(0.36, 0.1, 0.14);
    gl_FragColor = vec4(inner == clamp(inner, 0.0, 1.0) ? colour : vec3(0.05, 0.07, 0.09), 1.0);
  }`;

export function energyBars(table: PlayerTable, signSize: number): Instanced {
  const uniforms = { players: table.uniform, signSize: { value: signSize } };
  const material = new ShaderMaterial({ uniforms, vertexShader: table.glsl + VERTEX, fragmentShader });
  return instanced(new PlaneGeometry(1, 1), material);
}
