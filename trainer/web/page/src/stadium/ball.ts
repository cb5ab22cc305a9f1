// The ball and its shadow. Both grow with distance, so that neither is ever lost.
import {
  CircleGeometry,
  GreaterDepth,
  Group,
  IcosahedronGeometry,
  Mesh,
  ShaderMaterial,
  type ShaderMaterialParameters,
  Vector3,
} from "three";
import type { FrameBall } from "../../messages.generated";
import { SUN, spot } from "./space";

export const RADIUS_M = 0.11;
const MIN_SHARE_OF_HEIGHT = 0.013;
const UP = new Vector3(0, 1, 0);

const RADIUS = `
  uniform float signSize;
  float radius() {
    float depth = (projectionMatrix * modelViewMatrix[3]).w;
    return max(${RADIUS_M}, ${MIN_SHARE_OF_HEIGHT} * signSize * depth / projectionMatrix[1][1]);
  }`;

const LEATHER = {
  vertexShader: `${RADIUS}
    uniform vec3 sun;
    varying vec3 onBall;
    varying float light, near;
    void main() {
      vec3 outward = mat3(modelMatrix) * position;
      onBall = position;
      near = ${RADIUS_M} / radius();
      light = mix(1.0, 0.86 + 0.16 * dot(outward, sun), near);
      vec3 world = modelMatrix[3].xyz + (outward + vec3(0.0, 1.0, 0.0)) * radius();
      gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
    }`,
  // A patch lies at each corner of an icosahedron. They fade as it grows, since a far ball shows best all white.
  fragmentShader: `
    varying vec3 onBall;
    varying float light, near;
    void main() {
      vec3 at = abs(normalize(onBall));
      vec3 towards = 0.5257 * at + 0.8507 * at.yzx;
      float dark = smoothstep(0.945, 0.955, max(towards.x, max(towards.y, towards.z)));
      gl_FragColor = vec4(vec3(light) * (1.0 - 0.85 * dark * near * near), 1.0);
    }`,
};

// Where a body hides the ball, a trace of it shows through.
const TRACE = {
  ...LEATHER,
  transparent: true,
  depthWrite: false,
  depthFunc: GreaterDepth,
  fragmentShader: "void main() { gl_FragColor = vec4(1.0, 1.0, 1.0, 0.5); }",
};

const SHADOW = {
  transparent: true,
  depthWrite: false,
  vertexShader: `${RADIUS}
    varying vec2 fromCentre;
    void main() {
      fromCentre = position.xz;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position * radius() * 1.7, 1.0);
    }`,
  fragmentShader: `
    varying vec2 fromCentre;
    void main() { gl_FragColor = vec4(0.0, 0.04, 0.02, 0.6 - 0.6 * smoothstep(0.5, 1.0, length(fromCentre))); }`,
};

export class Ball extends Group {
  private readonly leather: Mesh;
  private readonly shadow: Mesh;

  constructor(signSize: number) {
    super();
    const uniforms = { sun: { value: SUN }, signSize: { value: signSize } };
    const material = (shaders: ShaderMaterialParameters) => new ShaderMaterial({ ...shaders, uniforms });
    this.leather = new Mesh(new IcosahedronGeometry(1, 3), material(LEATHER));
    this.shadow = new Mesh(new CircleGeometry(1, 16).rotateX(-Math.PI / 2), material(SHADOW));
    this.leather.add(new Mesh(this.leather.geometry, material(TRACE)));
    this.add(this.leather, this.shadow);
  }

  /** The shadow lies straight under the ball, whatever the sun does: the gap between them is its height. */
  show({ x_m, y_m, z_m }: FrameBall): void {
    const travel = spot(x_m, y_m).sub(this.position);
    const rolledM = travel.length();
    if (rolledM > 0) {
      this.leather.rotateOnWorldAxis(UP.clone().cross(travel).normalize(), rolledM / RADIUS_M);
      this.leather.quaternion.normalize();
    }
    this.position.copy(spot(x_m, y_m));
    this.leather.position.y = Math.max(0, z_m);
    this.shadow.scale.setScalar(1 + Math.min(z_m, 8) / 6);
  }
}
