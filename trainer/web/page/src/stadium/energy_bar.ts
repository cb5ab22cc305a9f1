// Burst, what rest would bring back, and what is gone for the match: light, middling and dark.
import { Mesh, PlaneGeometry, ShaderMaterial, Vector2 } from "three";
import type { FramePlayer } from "../../messages.generated";

const HEIGHT_M = 2.1;
const SHAPE = new PlaneGeometry(1, 1);

// It faces any camera, and stays between two sizes on the screen.
const vertexShader = `
  varying vec2 at;
  void main() {
    at = uv;
    gl_Position = projectionMatrix * modelViewMatrix[3];
    float halfScreenM = gl_Position.w / projectionMatrix[1][1];
    float widthM = clamp(0.6, 0.085 * halfScreenM, 0.17 * halfScreenM);
    gl_Position += projectionMatrix * vec4(position.x * widthM, (position.y + 0.5) * widthM / 5.5, 0.0, 0.0);
  }`;

const fragmentShader = `
  uniform vec2 levels;
  varying vec2 at;
  void main() {
    vec2 inner = (at - 0.5) * vec2(1.07, 1.5) + 0.5;
    vec3 colour = inner.x < levels.x ? vec3(0.55, 1.0, 0.78)
      : inner.x < levels.y ? vec3(0.8, 0.55, 0.16) : vec3(0.36, 0.1, 0.14);
    gl_FragColor = vec4(inner == clamp(inner, 0.0, 1.0) ? colour : vec3(0.05, 0.07, 0.09), 1.0);
  }`;

export class EnergyBar extends Mesh<PlaneGeometry, ShaderMaterial> {
  constructor(private readonly levels = new Vector2()) {
    super(
      SHAPE,
      new ShaderMaterial({ uniforms: { levels: { value: levels } }, vertexShader, fragmentShader }),
    );
    this.position.y = HEIGHT_M;
  }

  show({ burst, energy }: FramePlayer): void {
    this.levels.set(burst / 100, energy / 100);
  }
}
