// The scenery as the gateway serves it, with the two textures that it leaves to its renderers.
import { CanvasTexture, Mesh, MeshBasicMaterial, type Object3D, RepeatWrapping, SRGBColorSpace } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Pitch } from "../../messages.generated";
import { Turf } from "./turf";

export type Ground = Object3D & { turf: Turf };

const PANEL = { widthPx: 512, heightPx: 64 };
const SLOGANS = ["HEAD UP", "CHECK YOUR SHOULDER", "OPEN YOUR BODY", "KEEP PEDALLING"];
const NET_PX = 10;

/** The grass and the goals. Given the pitch's format, all that stands round them too. */
export async function loadGround(pitch: Pitch, format?: string): Promise<Ground> {
  const url = format
    ? `scenery/${format}.glb`
    : `goals.glb?length_m=${pitch.length_m}&width_m=${pitch.width_m}`;
  const { scene } = await new GLTFLoader().loadAsync(url);
  for (const part of scene.children) {
    if (!(part instanceof Mesh)) continue;
    if (part.name === "sky") part.renderOrder = 1; // last, so that only the sky left showing is painted
    if (part.name === "nets")
      Object.assign(part.material, { alphaMap: netting(), opacity: 1, forceSinglePass: true });
    if (part.name === "lettering") part.material = new MeshBasicMaterial({ map: lettering() });
  }
  const turf = new Turf(pitch);
  return Object.assign(scene.add(turf), { turf });
}

/** One mesh of a net. */
function netting(): CanvasTexture {
  return tile(NET_PX, NET_PX, (pen) => {
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, NET_PX, NET_PX);
    pen.fillStyle = "#000";
    pen.fillRect(1, 1, NET_PX, NET_PX);
  });
}

/** What a coach would shout. Dark, so that both kits and the ball stand out against it. */
function lettering(): CanvasTexture {
  const { widthPx, heightPx } = PANEL;
  const texture = tile(widthPx * SLOGANS.length, heightPx, (pen) => {
    Object.assign(pen, { font: "800 36px system-ui, sans-serif", textAlign: "center" });
    for (const [panel, slogan] of SLOGANS.entries()) {
      pen.fillStyle = panel % 2 ? "#17222e" : "#173d38";
      pen.fillRect(panel * widthPx, 0, widthPx, heightPx);
      pen.fillStyle = "#8fa9ad";
      pen.fillText(slogan, (panel + 0.5) * widthPx, 45, widthPx - 40);
    }
  });
  texture.repeat.x = 1 / SLOGANS.length;
  return Object.assign(texture, { colorSpace: SRGBColorSpace });
}

function tile(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  if (pen) draw(pen);
  return new CanvasTexture(canvas, undefined, RepeatWrapping, RepeatWrapping);
}
