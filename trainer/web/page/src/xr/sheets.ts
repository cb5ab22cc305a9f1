// Draws the sheets that the station has laid out: the menu, the HUD, the cues and the table's board.
import {
  DataTexture,
  DoubleSide,
  GLSL3,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  Matrix4,
  Mesh,
  RedFormat,
  ShaderMaterial,
} from "three";
import type { XrGlyph, XrPose, XrSetup, XrSheet, XrView } from "../../messages.generated";
import { headingRad, inRiderSpace, place, sent, upright } from "./axes";
import { bytes, floats } from "./bytes";
import { ORDER } from "./order";

const QUAD = { box: [4, 0], detail: [4, 4], ink: [4, 8], shape: [1, 12] } as const; // each one's size and offset
const QUAD_NUMBERS = 13;
const TWO_TRIANGLES = [0, 1, 2, 2, 1, 3];
const PLACING = "#define to_clip (projectionMatrix * modelViewMatrix)";
// WebGL blends encoded colours, and the station's opacities are for light. This is exact for black and for white.
const ENCODING = `
vec4 encoded(vec4 light) {
  vec4 stored = linearToOutputTexel(light);
  float overBlack = pow(light.a, 1.0 / 2.2), overWhite = 1.0 - pow(max(1.0 - light.a, 0.0), 1.0 / 2.2);
  return vec4(stored.rgb, mix(overWhite, overBlack, luminance(light.rgb)));
}`;

/** It goes in rider space, and lasts for one connection. */
export class Sheets extends Group {
  private readonly atlas: DataTexture;
  private readonly texels: Uint8Array;
  private readonly meshes = new Map<number, SheetMesh>();

  constructor(private readonly setup: XrSetup) {
    super();
    this.texels = new Uint8Array(setup.atlas_px ** 2);
    this.atlas = Object.assign(new DataTexture(this.texels, setup.atlas_px, setup.atlas_px, RedFormat), {
      magFilter: LinearFilter,
      minFilter: LinearMipmapLinearFilter,
      generateMipmaps: true,
      anisotropy: 4,
    });
  }

  load({ glyphs, sheets, table }: XrView): void {
    for (const glyph of glyphs) this.write(glyph);
    for (const mesh of this.meshes.values()) mesh.visible = false;
    for (const [index, sheet] of sheets.entries()) {
      const mesh = this.meshes.get(sheet.id) ?? this.begin(sheet.id);
      mesh.load(sheet);
      mesh.renderOrder = ORDER.sheets + index;
      mesh.material.depthTest = table !== null; // figures stand on those, and in front of them
    }
  }

  /** The station placed them for a head that has since moved. */
  follow(head: XrPose): void {
    const whole = inRiderSpace(head);
    const [, , rise = 0, , , , , , , , , , x = 0, y = 0, z = 0] = whole.elements;
    const heading = upright(x, y, z, headingRad(head));
    const gaze = new Matrix4().makeRotationY(-Math.asin(MathUtils.clamp(rise, -1, 1))).premultiply(heading);
    const followed = { nothing: new Matrix4(), heading, gaze, head: whole };
    for (const mesh of this.meshes.values())
      if (mesh.visible) place(mesh, mesh.matrix.multiplyMatrices(followed[mesh.follows], mesh.hung));
  }

  release(): void {
    this.removeFromParent();
    this.atlas.dispose();
    for (const { geometry, material } of this.meshes.values()) {
      geometry.dispose();
      material.dispose();
    }
  }

  private begin(id: number): SheetMesh {
    const mesh = new SheetMesh(this.setup, this.atlas);
    this.meshes.set(id, mesh);
    this.add(mesh);
    return mesh;
  }

  private write({ viewport: [x, y, width, height], coverage }: XrGlyph): void {
    const covered = bytes(coverage);
    for (let row = 0; row < height; row++)
      this.texels.set(covered.subarray(row * width, (row + 1) * width), (y + row) * this.setup.atlas_px + x);
    this.atlas.needsUpdate = true;
  }
}

class SheetMesh extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  follows: XrSheet["follows"] = "nothing";
  hung = new Matrix4();
  private quads?: InstancedInterleavedBuffer;

  constructor(
    { vertex_shader, fragment_shader }: XrSetup,
    atlas: DataTexture,
    private readonly opacity = { value: 1 },
  ) {
    const material = new ShaderMaterial({
      glslVersion: GLSL3,
      uniforms: { atlas: { value: atlas }, opacity },
      vertexShader: PLACING + vertex_shader,
      fragmentShader: ENCODING + fragment_shader,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
    });
    super(new InstancedBufferGeometry(), material);
    this.frustumCulled = false;
  }

  load(sheet: XrSheet): void {
    this.visible = true;
    this.follows = sheet.follows;
    this.hung = sent(sheet.place);
    this.opacity.value = sheet.opacity;
    if (sheet.quads === null) return;
    const numbers = floats(sheet.quads);
    if (!this.quads || numbers.length > this.quads.array.length)
      this.quads = this.makeRoom(2 * numbers.length);
    this.quads.set(numbers, 0).needsUpdate = true;
    this.geometry.instanceCount = numbers.length / QUAD_NUMBERS;
  }

  /** WebGL's buffers cannot grow. */
  private makeRoom(numbers: number): InstancedInterleavedBuffer {
    const quads = new InstancedInterleavedBuffer(new Float32Array(numbers), QUAD_NUMBERS);
    this.geometry.dispose();
    this.geometry = new InstancedBufferGeometry().setIndex(TWO_TRIANGLES);
    for (const [name, [size, offset]] of Object.entries(QUAD))
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(quads, size, offset));
    return quads;
  }
}
