// The footballer as the gateway serves him: one body, his moves, and the kits he can wear.
import {
  type Bone,
  BufferAttribute,
  type BufferGeometry,
  type Interpolant,
  type Matrix4,
  type Mesh,
  type SkinnedMesh,
  type Vector3,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { FramePlayer } from "../../messages.generated";

type Rgb = [number, number, number];

interface Wardrobe {
  parts: string[];
  kits: Record<string, Rgb[]>;
  skins: [skin: Rgb, hair: Rgb][];
}

export interface Joint {
  name: string;
  /** Its parent's index, which is lower than its own, or -1. */
  parent: number;
  rest: Vector3;
  unbind: Matrix4;
}

/** The tracks of each joint in turn. */
export type Move = { rotation?: Interpolant; position?: Interpolant }[];

export interface Rig {
  /** The body, and then every digit that his shirt could show. */
  shape: BufferGeometry;
  bodyIndices: number;
  joints: Joint[];
  moves: Map<string, Move>;
  /** The moves that loop. */
  cycles: Set<string>;
  wardrobe: Wardrobe;
}

const NO_GLYPH = -1;

export async function loadRig(url: string): Promise<Rig> {
  const gltf = await new GLTFLoader().loadAsync(url);
  const shapeOf = async (name: string): Promise<BufferGeometry> => {
    const index = gltf.parser.json.meshes.findIndex((mesh: { name: string }) => mesh.name === name);
    const { geometry }: Mesh = await gltf.parser.getDependency("mesh", index);
    return geometry;
  };
  const [body, digits] = await Promise.all([shapeOf("footballer"), shapeOf("digits")]);
  const glyphless = new Float32Array(body.getAttribute("position").count).fill(NO_GLYPH);
  const shape = mergeGeometries([body.setAttribute("_glyph", new BufferAttribute(glyphless, 1)), digits]);
  const { skeleton } = gltf.scene.getObjectByProperty("isSkinnedMesh", true) as SkinnedMesh;
  const joints = skeleton.bones.map((bone, index) => ({
    name: bone.name,
    parent: skeleton.bones.indexOf(bone.parent as Bone),
    rest: bone.position,
    unbind: skeleton.boneInverses[index] as Matrix4,
  }));
  const moves = gltf.animations.map(({ name, tracks }): [string, Move] => {
    const track = (path: string) =>
      tracks.find(({ name }) => name === path)?.InterpolantFactoryMethodLinear();
    return [
      name,
      joints.map(({ name }) => ({
        rotation: track(`${name}.quaternion`),
        position: track(`${name}.position`),
      })),
    ];
  });
  const bodyIndices = body.index?.count ?? 0;
  const cycles = new Set(gltf.animations.filter((move) => move.userData.loops).map(({ name }) => name));
  return { shape, bodyIndices, joints, moves: new Map(moves), cycles, wardrobe: gltf.userData as Wardrobe };
}

/** A colour for each part. */
export function colours(
  { parts, kits, skins }: Wardrobe,
  player: FramePlayer,
  awayKit?: string | null,
): Rgb[] {
  const [skin, hair] = skins[player.id % skins.length] ?? [];
  const own: Record<string, Rgb | undefined> = { skin, hair, gloves: player.keeper ? undefined : skin };
  const outfield = (player.team === "away" && awayKit) || player.team;
  const kit = kits[player.keeper ? `${player.team}_keeper` : outfield];
  return parts.map((part, index) => own[part] ?? kit?.[index] ?? [0, 0, 0]);
}

/** Which of the shape's digits make up a shirt number. */
export function glyphs(number: number): [number, number] {
  return number < 10 ? [number, number] : [10 + Math.floor(number / 10), 20 + (number % 10)];
}
