// A hole in the grass round the bike, through which a headset with passthrough shows the bars and the floor.
// It lies on the ground, so the ball at your feet and a man who tackles you still show over it.
import {
  CircleGeometry,
  CustomBlending,
  Mesh,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  ZeroFactor,
} from "three";
import { ORDER } from "./order";

// In heights of the eyes. Ahead, it is clear from 40° below the horizon, which takes in an upright bike's bars.
const AHEAD = 0.35;
const RADIUS = 1;
const CLEAR = 0.85;

const vertexShader = `
  varying vec2 fromCentre;
  void main() {
    fromCentre = position.xy;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;
const fragmentShader = `
  varying vec2 fromCentre;
  void main() { gl_FragColor = vec4(1.0 - smoothstep(${CLEAR}, 0.99, length(fromCentre))); }`;

/** It goes in rider space. */
export class PassthroughWindow extends Mesh {
  constructor() {
    const erasing = { blending: CustomBlending, blendSrc: ZeroFactor, blendDst: OneMinusSrcAlphaFactor };
    super(
      new CircleGeometry(1, 32),
      new ShaderMaterial({ vertexShader, fragmentShader, transparent: true, depthWrite: false, ...erasing }),
    );
    this.renderOrder = ORDER.window;
  }

  set eyeHeightM(heightM: number) {
    this.position.set(AHEAD * heightM, 0, -heightM);
    this.scale.setScalar(RADIUS * heightM);
  }
}
