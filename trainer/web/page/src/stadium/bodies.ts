// Every player's body in one draw call, and every shadow in another.
import {
  Color,
  InstancedBufferGeometry,
  Mesh,
  NotEqualStencilFunc,
  ReplaceStencilOp,
  ShaderMaterial,
  Vector3,
} from "three";
import { type PlayerTable, SHOWN } from "./player_table";
import type { Rig } from "./rig";
import { SUN } from "./space";

/** A ghost is translucent, and casts no shadow. */
export type Look = keyof typeof CLOTH;
export type Instanced = Mesh<InstancedBufferGeometry, ShaderMaterial>;

const CLOTH = { solid: { glow: "#000", opacity: 1 }, ghost: { glow: "#555", opacity: 0.4 } };
const DAYLIGHT = {
  sun: { value: SUN },
  sunlight: { value: new Color("#fff6e5").multiplyScalar(0.54) },
  fromSky: { value: new Color("#ffffff").multiplyScalar(0.67) },
  fromGrass: { value: new Color("#9db08c").multiplyScalar(0.67) },
};

const SKINNING = `
  attribute vec4 skinIndex, skinWeight;
  mat3x4 skinning() { return joint(int(skinIndex.x)) * skinWeight.x + joint(int(skinIndex.y)) * skinWeight.y; }`;

const BODY = `${SKINNING}
  uniform vec3 sun, sunlight, fromSky, fromGrass, glow, waist;
  uniform int aboveWaist, shirt, trim;
  attribute float _part, _glyph;
  varying vec3 colour;
  void main() {
    bool legs = shown() == ${SHOWN.legs};
    if (shown() == ${SHOWN.shadow} || (_glyph >= 0.0 && (legs || all(notEqual(glyphs(), vec2(_glyph)))))) {
      gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
      return;
    }
    // Seen from inside, his trunk, arms and head would swing through the view, so they fold into the waist.
    bool folded = legs && (aboveWaist >> int(skinIndex.x) & 1) == 1;
    mat3x4 pose = skinning();
    if (folded) pose = joint(0);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(vec4(folded ? waist : position, 1.0) * pose, 1.0);
    vec3 outward = normalize(vec4(normal, 0.0) * pose);
    vec3 light = mix(fromGrass, fromSky, 0.5 + 0.5 * outward.y) + sunlight * max(dot(outward, sun), 0.0);
    colour = glow + light * paint(legs && int(_part) == trim && position.y > 0.9 ? shirt : int(_part));
  }`;

const PAINT = `
  uniform float opacity;
  varying vec3 colour;
  void main() { gl_FragColor = linearToOutputTexel(vec4(max(colour, 0.0), opacity)); }`;

// The body again, flattened along the sun's rays. The stencil darkens each pixel once only.
const SHADOW = `${SKINNING}
  uniform vec3 sun;
  void main() {
    vec3 at = vec4(position, 1.0) * skinning();
    gl_Position = projectionMatrix * modelViewMatrix * vec4(at - sun / sun.y * at.y, 1.0);
  }`;

export function bodies(rig: Rig, table: PlayerTable, look: Look): Instanced {
  const { joints, wardrobe } = rig;
  const { glow, opacity } = CLOTH[look];
  const spine = joints.findIndex(({ name }) => name === "spine");
  const aboveWaist = joints.reduce(
    (bits, { parent }, index) => (parent >= 0 && (bits >> parent) & 1 ? bits | (1 << index) : bits),
    1 << spine,
  );
  const uniforms = {
    ...DAYLIGHT,
    players: table.uniform,
    glow: { value: new Color(glow) },
    opacity: { value: opacity },
    aboveWaist: { value: aboveWaist },
    waist: { value: new Vector3().fromArray(joints[spine]?.unbind.elements ?? [], 12).negate() },
    shirt: { value: wardrobe.parts.indexOf("shirt") },
    trim: { value: wardrobe.parts.indexOf("trim") },
  };
  const material = {
    uniforms,
    vertexShader: table.glsl + BODY,
    fragmentShader: PAINT,
    transparent: opacity < 1,
  };
  return instanced(rig.shape, new ShaderMaterial(material));
}

export function shadows(rig: Rig, table: PlayerTable): Instanced {
  const material = new ShaderMaterial({
    uniforms: { players: table.uniform, sun: DAYLIGHT.sun },
    vertexShader: table.glsl + SHADOW,
    fragmentShader: "void main() { gl_FragColor = vec4(0.0, 0.08, 0.03, 0.36); }",
    transparent: true,
    depthWrite: false,
    stencilWrite: true,
    stencilRef: 1,
    stencilFunc: NotEqualStencilFunc,
    stencilZPass: ReplaceStencilOp,
  });
  const mesh = instanced(rig.shape, material);
  mesh.geometry.setDrawRange(0, rig.bodyIndices);
  return mesh;
}

/** Only its shader knows where it is, so it is never culled. */
export function instanced({ index, attributes }: Rig["shape"], material: ShaderMaterial): Instanced {
  const geometry = Object.assign(new InstancedBufferGeometry(), { instanceCount: 0 }).setIndex(index);
  for (const [name, attribute] of Object.entries(attributes)) geometry.setAttribute(name, attribute);
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false });
}
