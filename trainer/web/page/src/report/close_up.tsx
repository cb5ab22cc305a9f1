// One reception from above, with the rider in the middle. Anything far off is drawn at the rim.
import type { Reception, ReportPoint, Scan } from "../../messages.generated";
import { SEEN_DEG } from "../pitch/from_above";
import { bearingDeg, metresBetween, towards } from "./upfield";

const FRESH_S = 2; // what was seen before this no longer counts
const RIM = 78;
const NEAREST = 15; // or he would cover the rider
const RINGS_M = [5, 10];
const PER_M = 7;
const AGE = { width: 34, height: 11 }; // of the longest, at a phone's size
const LINES_AWAY = [0, 1, -1, 2, -2, 3, -3];

export function CloseUp({ reception }: { reception: Reception }) {
  const { at, behind, behind_seen: seen, scans } = reception;
  const drawn = (spot: ReportPoint, furthest = RIM) => {
    const length = Math.min(furthest, Math.max(NEAREST, PER_M * metresBetween(at, spot)));
    return towards(reception, bearingDeg(at, spot), length);
  };
  const [passer, touch] = [drawn(reception.passed_from), drawn(reception.ended_at, RIM - 14)];
  const turned = (pitchDeg: number) => `rotate(${reception.attack_deg - pitchDeg})`;
  const away = (spot: ReportPoint) => `${Math.round(metresBetween(at, spot))} m`;
  return (
    <>
      <svg class="report-scene" viewBox="-100 -100 200 200" role="img">
        <title>The reception from above, with your scans, your body, the pass and the opponent behind</title>
        {RINGS_M.map((metres) => (
          <circle key={metres} class="report-ring" r={metres * PER_M} />
        ))}
        {scans.map((scan) => (
          <path
            key={scan}
            class="report-scan"
            data-stale={scan.before_s > FRESH_S}
            d={scanCone(reception, scan)}
          />
        ))}
        <path
          class="report-gaze"
          d={cone(reception, reception.gaze_deg - SEEN_DEG, reception.gaze_deg + SEEN_DEG, 30)}
        />
        {agesApart(reception).map(({ scan, x, y }) => (
          <text key={scan} class="report-when" x={x} y={y}>
            {`${scan.before_s.toFixed(1)} s${scan.well_timed ? "" : " !"}`}
          </text>
        ))}
        <g class="report-pass">
          <line x1={passer.x} y1={passer.y} />
          <circle cx={passer.x} cy={passer.y} r={3} />
        </g>
        <Label {...passer} text={`pass ${away(reception.passed_from)}`} />
        {metresBetween(at, reception.ended_at) >= 1 && (
          <path
            class="report-touch"
            transform={turned(bearingDeg(at, reception.ended_at))}
            d={`M0 0V${-Math.hypot(touch.x, touch.y)}m-3 4l3-4 3 4`}
          />
        )}
        {behind && (
          <g class="report-opponent" data-seen={seen}>
            <circle cx={drawn(behind).x} cy={drawn(behind).y} r={4.5} />
            <Label {...drawn(behind)} text={seen ? "seen" : "not seen"} />
          </g>
        )}
        <g class="report-you" transform={turned(reception.torso_deg)}>
          <path d="M-4-2L0-10 4-2Z" />
          <rect x={-9} y={-3.2} width={18} height={6.4} rx={3.2} />
        </g>
        <text y={-94}>↑ their goal</text>
      </svg>
      <ul class="report-key">
        <li data-shows="you">Your body</li>
        <li data-shows="scan">Scans: hollow if over 2 s old, ! if a touch was missed</li>
        <li data-shows="gaze">View as it arrived</li>
        <li data-shows="touch">First touch</li>
        <li data-shows="opponent">Opponent behind</li>
        <li>Rings at 5 and 10 m</li>
      </ul>
    </>
  );
}

/** On the side away from the rider, and inside the picture. */
function Label({ x, y, text }: { x: number; y: number; text: string }) {
  return (
    <text
      x={Math.max(-76, Math.min(76, x + Math.sign(x) * Math.max(0, 12 - Math.abs(y))))}
      y={y + (y < -NEAREST / 2 ? -9 : 10)}
    >
      {text}
    </text>
  );
}

/** Where each scan's age is written. The newest choose first, and one that finds no room is left out. */
function agesApart(reception: Reception): { scan: Scan; x: number; y: number }[] {
  const placed: ReturnType<typeof agesApart> = [];
  for (const scan of [...reception.scans].sort((a, b) => a.before_s - b.before_s)) {
    const { x, y: wanted } = towards(reception, scan.gaze_deg, scanLength(scan) - 5);
    const y = LINES_AWAY.map((lines) => wanted + lines * AGE.height).find((y) =>
      placed.every((other) => Math.abs(other.x - x) >= AGE.width || Math.abs(other.y - y) >= AGE.height),
    );
    if (y !== undefined) placed.push({ scan, x, y });
  }
  return placed;
}

/** Older scans reach further out, like ripples, so that two the same way can be told apart. */
function scanLength(scan: Scan): number {
  return 40 + 5 * scan.before_s;
}

function scanCone(reception: Reception, scan: Scan): string {
  const [rightDeg, leftDeg] = [Math.min(-SEEN_DEG, scan.further_deg), Math.max(SEEN_DEG, scan.further_deg)];
  return cone(reception, scan.gaze_deg + rightDeg, scan.gaze_deg + leftDeg, scanLength(scan));
}

function cone(reception: Reception, rightDeg: number, leftDeg: number, length: number): string {
  const [right, left] = [towards(reception, rightDeg, length), towards(reception, leftDeg, length)];
  const isWide = Number(leftDeg - rightDeg > 180);
  return `M0 0L${right.x} ${right.y}A${length} ${length} 0 ${isWide} 0 ${left.x} ${left.y}Z`;
}
