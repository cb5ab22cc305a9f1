// Players, ball and the coach's cues. The pen draws in pitch metres, with +y up the screen.
import type { Frame, FrameBall, FramePlayer } from "../../messages.generated";

type Pen = CanvasRenderingContext2D;

// Blue and orange differ in lightness as well as hue, so they hold for every kind of colour blindness.
const KITS = { home: { shirt: "#1673d1", number: "#fff" }, away: { shirt: "#ffab2e", number: "#1a1200" } };
const CUE_COLOUR = "#fff45c";
const SEEN_DEG = 50;
const VIEW_CONE_M = 22;
const MIN_MARKER_PX = 6;

const radians = (degrees: number) => (degrees * Math.PI) / 180;

export function drawPlay(pen: Pen, frame: Frame, pxPerM: number): void {
  const markerM = Math.max(0.55 + frame.pitch.length_m / 150, MIN_MARKER_PX / pxPerM);
  const you = frame.players.find((player) => player.id === frame.you);
  // Each marker is drawn about its own centre, with its radius as the unit.
  const at = (place: { x_m: number; y_m: number }, draw: () => void) => {
    pen.save();
    pen.translate(place.x_m, place.y_m);
    pen.scale(markerM, markerM);
    draw();
    pen.restore();
  };
  if (you) at(you, () => drawViewCone(pen, you, VIEW_CONE_M / markerM));
  for (const player of frame.players) if (player !== you) at(player, () => drawPlayer(pen, player));
  if (you) {
    at(you, () => {
      drawHalo(pen);
      drawPlayer(pen, you);
      const side = frame.cues.check ?? frame.cues.arrow;
      if (side) drawShoulderArrow(pen, frame.view_deg, side);
    });
  }
  at(frame.ball, () => drawBall(pen, frame.ball, markerM));
}

function drawViewCone(pen: Pen, you: FramePlayer, reach: number): void {
  const light = pen.createRadialGradient(0, 0, 0, 0, 0, reach);
  light.addColorStop(0, "#ffffff66");
  light.addColorStop(1, "#ffffff00");
  pen.fillStyle = light;
  pen.beginPath();
  pen.moveTo(0, 0);
  pen.arc(0, 0, reach, radians(you.gaze_deg - SEEN_DEG), radians(you.gaze_deg + SEEN_DEG));
  pen.fill();
}

function drawHalo(pen: Pen): void {
  disc(pen, 0, 0, 1.75, "#ffffff38");
  pen.strokeStyle = "#fff";
  pen.lineWidth = 0.2;
  pen.stroke();
}

function drawPlayer(pen: Pen, player: FramePlayer): void {
  const kit = KITS[player.team];
  disc(pen, 0.12, -0.18, 1.08, "#00000045");
  pen.save();
  pen.rotate(radians(player.facing_deg));
  pen.fillStyle = "#fff";
  triangle(pen, 1.55, 0.78, 0.62);
  pen.restore();

  pen.beginPath();
  pen.roundRect(-1, -1, 2, 2, player.keeper ? 0.4 : 1);
  pen.fillStyle = kit.shirt;
  pen.fill();
  pen.strokeStyle = "#fff";
  pen.lineWidth = 0.12;
  pen.stroke();

  pen.save();
  pen.scale(0.05, -0.05); // browsers round tiny font sizes
  pen.font = "700 23px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.fillStyle = kit.number;
  pen.fillText(String(player.number), 0, 8, 32);
  pen.restore();
}

/** Sweeps from the rider's forward round to the shoulder to check. */
function drawShoulderArrow(pen: Pen, viewDeg: number, side: "left" | "right"): void {
  const [radius, end] = [2.9, radians(115)];
  pen.rotate(radians(viewDeg));
  pen.scale(1, side === "left" ? 1 : -1);
  pen.strokeStyle = pen.fillStyle = CUE_COLOUR;
  pen.lineWidth = 0.42;
  pen.lineCap = "round";
  pen.beginPath();
  pen.arc(0, 0, radius, radians(35), end);
  pen.stroke();
  pen.rotate(end);
  pen.translate(radius, 0);
  pen.rotate(radians(100));
  triangle(pen, 1.2, -0.05, 0.7);
}

/** The shadow stays on the ball's spot; the ball rises off it and grows. */
function drawBall(pen: Pen, ball: FrameBall, markerM: number): void {
  disc(pen, 0.08, -0.1, 0.42, "#00000080");
  disc(pen, 0, (0.6 * ball.z_m) / markerM, 0.45 + Math.min(ball.z_m, 12) * 0.035, "#fff");
  pen.strokeStyle = "#10161c";
  pen.lineWidth = 0.12;
  pen.stroke();
}

function disc(pen: Pen, x: number, y: number, radius: number, colour: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

function triangle(pen: Pen, tipX: number, baseX: number, halfWidth: number): void {
  pen.beginPath();
  pen.moveTo(tipX, 0);
  pen.lineTo(baseX, halfWidth);
  pen.lineTo(baseX, -halfWidth);
  pen.fill();
}
