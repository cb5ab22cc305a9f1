// The boards round the pitch, which say what a coach would shout.
import { CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry, RepeatWrapping, SRGBColorSpace } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Markings } from "./space";

const FROM_LINE_M = 5;
const HEIGHT_M = 0.9;
const PANEL = { lengthM: 7.2, widthPx: 512, heightPx: 64 };
const SLOGANS = ["HEAD UP", "CHECK YOUR SHOULDER", "OPEN YOUR BODY", "KEEP PEDALLING"];

export function boards({ length_m, width_m }: Markings): Mesh {
  const [lengthM, widthM] = [length_m + 2 * FROM_LINE_M, width_m + 2 * FROM_LINE_M];
  const sides = [0, 1, 2, 3].map((quarter) => {
    const [alongM, acrossM] = quarter % 2 ? [widthM, lengthM] : [lengthM, widthM];
    const side = new PlaneGeometry(alongM, HEIGHT_M);
    const repeats = Math.round(alongM / PANEL.lengthM) / SLOGANS.length;
    const uv = side.getAttribute("uv");
    for (let corner = 0; corner < uv.count; corner++) uv.setX(corner, uv.getX(corner) * repeats);
    return side.translate(0, HEIGHT_M / 2, -acrossM / 2).rotateY((quarter * Math.PI) / 2);
  });
  return new Mesh(mergeGeometries(sides), new MeshBasicMaterial({ map: lettering() }));
}

/** Dark, so that both kits and the ball stand out against them. */
function lettering(): CanvasTexture {
  const { widthPx, heightPx } = PANEL;
  const canvas = Object.assign(document.createElement("canvas"), {
    width: widthPx * SLOGANS.length,
    height: heightPx,
  });
  const pen = canvas.getContext("2d");
  if (pen) {
    Object.assign(pen, { font: "800 36px system-ui, sans-serif", textAlign: "center" });
    for (const [panel, slogan] of SLOGANS.entries()) {
      pen.fillStyle = panel % 2 ? "#17222e" : "#173d38";
      pen.fillRect(panel * widthPx, 0, widthPx, heightPx);
      pen.fillStyle = "#8fa9ad";
      pen.fillText(slogan, (panel + 0.5) * widthPx, 45, widthPx - 40);
    }
  }
  return Object.assign(new CanvasTexture(canvas), { wrapS: RepeatWrapping, colorSpace: SRGBColorSpace });
}
