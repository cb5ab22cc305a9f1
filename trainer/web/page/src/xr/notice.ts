// The one thing that the station cannot say for itself: that it is out of reach.
import { CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry, SRGBColorSpace } from "three";
import { WEBXR_TO_RIDER } from "./axes";
import { ORDER } from "./order";

const [WIDTH_PX, HEIGHT_PX] = [1024, 256];
const [WIDTH_M, AWAY_M] = [1.5, 2];
const LINES = [
  { text: "Reconnecting to the station", px: 60, y: 85, colour: "#ffffff" },
  { text: "Play is paused, and goes on when it answers.", px: 40, y: 155, colour: "#b4bfcc" },
  { text: "If this lasts, check the Wi-Fi and the computer.", px: 40, y: 212, colour: "#b4bfcc" },
];

/** Ahead of its origin, in rider space's axes. */
export function outOfContactNotice(): Mesh {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH_PX, height: HEIGHT_PX });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = "#0d1117";
  pen.fillRect(0, 0, WIDTH_PX, HEIGHT_PX);
  for (const { text, px, y, colour } of LINES) {
    Object.assign(pen, { font: `700 ${px}px system-ui, sans-serif`, textAlign: "center", fillStyle: colour });
    pen.fillText(text, WIDTH_PX / 2, y, WIDTH_PX - 60);
  }
  const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
  const shape = new PlaneGeometry(WIDTH_M, (WIDTH_M * HEIGHT_PX) / WIDTH_PX).translate(0, 0, -AWAY_M);
  const material = new MeshBasicMaterial({ map, transparent: true, depthTest: false });
  return Object.assign(new Mesh(shape.applyMatrix4(WEBXR_TO_RIDER), material), { renderOrder: ORDER.notice });
}
