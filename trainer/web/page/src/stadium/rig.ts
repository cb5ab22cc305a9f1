// The footballer as the gateway serves him: one body, his moves, and the kits he can wear.
import { BufferAttribute, BufferGeometry, type Interpolant, type Mesh, type Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { FramePlayer, TeamName } from "../../messages.generated";

type Rgb = [number, number, number];

interface Wardrobe {
  parts: string[];
  kits: Record<TeamName | `${TeamName}_keeper`, Rgb[]>;
  skins: [skin: Rgb, hair: Rgb][];
}

/** By track name, such as `hips.position` or `head.quaternion`. */
export type Move = Map<string, Interpolant>;

export interface Rig {
  body: Object3D;
  moves: Map<string, Move>;
  /** The body in a player's kit, skin and number. */
  dress(player: FramePlayer): BufferGeometry;
}

const SHARED = ["position", "normal", "skinIndex", "skinWeight"];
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
  const whole = mergeGeometries([body.setAttribute("_glyph", new BufferAttribute(glyphless, 1)), digits]);
  const moves = gltf.animations.map(({ name, tracks }): [string, Move] => [
    name,
    new Map(tracks.map((track) => [track.name, track.InterpolantFactoryMethodLinear()])),
  ]);
  return {
    body: gltf.scene,
    moves: new Map(moves),
    dress: (player) => dress(whole, gltf.userData as Wardrobe, player),
  };
}

function dress(whole: BufferGeometry, { parts, kits, skins }: Wardrobe, player: FramePlayer): BufferGeometry {
  const [skin, hair] = skins[player.id % skins.length] ?? [];
  const own: Record<string, Rgb | undefined> = { skin, hair, gloves: player.keeper ? undefined : skin };
  const kit = kits[player.keeper ? (`${player.team}_keeper` as const) : player.team];
  const palette = parts.map((part, index) => own[part] ?? kit[index]);
  const { number } = player;
  const shown = [NO_GLYPH, ...(number < 10 ? [number] : [10 + Math.floor(number / 10), 20 + (number % 10)])];

  const [part, glyph] = [whole.getAttribute("_part"), whole.getAttribute("_glyph")];
  const corners = Array.from({ length: part.count }, (_, corner) => corner);
  const colours = new Float32Array(corners.flatMap((corner) => palette[part.getX(corner)] ?? [0, 0, 0]));
  const dressed = new BufferGeometry().setAttribute("color", new BufferAttribute(colours, 3));
  for (const name of SHARED) dressed.setAttribute(name, whole.getAttribute(name));
  return dressed.setIndex(
    [...(whole.index?.array ?? corners)].filter((corner) => shown.includes(glyph.getX(corner))),
  );
}
