// What is drawn over the picture, sharp at any size: sight, marks, numbers and the ball.
import { MathUtils } from "three";
import type { Frame, FramePlayer, NoteSpot, Scan, Spot } from "../../messages.generated";
import { apartPx, type Lens, type Pixel } from "./lens";
import { scanLabels } from "./scan_labels";
import { TAG_PX, tagsOf, youLiftPx } from "./tags";
import type { Mark } from "./versions";

const SEEN_DEG = 50; // either side of the nose, as the coach has it
export const FRESH_S = 2;
const CONE_M = 16;

// Older scans reach further out, like ripples, so that two the same way can be told apart.
const reachM = (scan: Scan) => 7 + scan.before_s * 1.5;

type SightProps = { lens: Lens; you: FramePlayer; scans: Scan[] };

export function Sight({ lens, you, scans }: SightProps) {
  return (
    <g transform={lens.matrix}>
      <path class="review-cone" d={cone(you, you.gaze_deg, 0, CONE_M)} />
      {scans.map((scan) => (
        <path
          key={scan.before_s}
          class="review-scan"
          data-stale={scan.before_s > FRESH_S}
          d={cone(you, scan.gaze_deg, scan.further_deg, reachM(scan))}
        />
      ))}
    </g>
  );
}

export function ScanAges({ lens, frame, you, scans }: SightProps & { frame: Frame }) {
  const placeOf = (scan: Scan, furtherPx: number) =>
    lens.pixel(towards(you, scan.gaze_deg, reachM(scan) + furtherPx / lens.pxPerM));
  return (
    <g class="review-sight">
      {scanLabels(scans, placeOf, lens, frame).map(({ text, ...at }, place) => (
        <text key={place} {...at}>
          {text}
        </text>
      ))}
    </g>
  );
}

export function Drawn({ lens, mark }: { lens: Lens; mark: Mark }) {
  if (mark.kind === "circle") {
    // Never so small that a player's number hides it.
    const radiusM = Math.max(mark.radius_m, (TAG_PX + 7) / lens.pxPerM);
    const shape = { cx: mark.at.x_m, cy: mark.at.y_m, r: radiusM };
    return (
      <g class="review-mark" data-kind="circle" transform={lens.matrix}>
        <circle {...shape} />
        <circle {...shape} />
      </g>
    );
  }
  const [from, to] = [lens.pixel(mark.start), lens.pixel(mark.end)];
  const length = apartPx(from, to);
  const tip = length - (mark.end.player === null ? 0 : Math.min(TAG_PX + 3, length / 3));
  const tail = lens.isPlan && mark.start.player !== null ? Math.min(TAG_PX + 5, length / 3) : 0;
  const d = `M${tail} 0H${tip}m-11 -8l11 8 -11 8`;
  const turnDeg = MathUtils.radToDeg(Math.atan2(to.y - from.y, to.x - from.x));
  return (
    <g class="review-mark" data-kind="arrow" transform={`translate(${from.x} ${from.y}) rotate(${turnDeg})`}>
      <path d={d} />
      <path d={d} />
    </g>
  );
}

/** Stands in for a player who was marked in a run of the sim that is not on show, tied to the real one. */
export function SimPlayer({ lens, frame, spot }: { lens: Lens; frame: Frame; spot: NoteSpot }) {
  const player = frame.players[spot.player ?? -1];
  if (!player) return null;
  const [at, real] = [lens.pixel(spot), lens.pixel(player)];
  return (
    <g class="review-sim-player" data-team={player.team} transform={`translate(${at.x} ${at.y})`}>
      <path d={`M0 0L${real.x - at.x} ${real.y - at.y}`} />
      <circle r={TAG_PX} />
      <text>{player.number}</text>
    </g>
  );
}

type TeamsProps = { lens: Lens; frame: Frame; selected: number | null; ghostly?: boolean };

export function Teams({ lens, frame, selected, ghostly = false }: TeamsProps) {
  const tags = tagsOf(lens, frame).sort(
    (a, b) => Number(a.player.id === frame.you) - Number(b.player.id === frame.you),
  );
  const under = lens.pixel(frame.ball);
  const holder = lens.isPlan ? tags.filter((tag) => apartPx(tag, under) < TAG_PX + 2).at(-1) : undefined;
  const ball = holder ? offTheNumber(under, holder) : lens.pixel(frame.ball, frame.ball.z_m);
  const ballPx = Math.max(4, 0.14 * lens.pxPerM) * (1 + Math.min(frame.ball.z_m, 10) / 20);
  return (
    <g class="review-teams" data-ghostly={ghostly}>
      {tags.map(({ player, ...tag }) => {
        const foot = lens.pixel(player);
        const ahead = lens.pixel(towards(player, player.facing_deg, 1));
        const facingDeg = MathUtils.radToDeg(Math.atan2(ahead.y - foot.y, ahead.x - foot.x));
        return (
          <g
            key={player.id}
            class="review-tag"
            data-player={player.id}
            data-team={player.team}
            data-you={player.id === frame.you}
            data-selected={player.id === selected}
            transform={`translate(${tag.x} ${tag.y})`}
          >
            {lens.isPlan && <path d="M6 -6L14 0 6 6Z" transform={`rotate(${facingDeg})`} />}
            <circle r={TAG_PX} />
            <text>{player.number}</text>
            {player.id === frame.you && (
              <text class="review-you" y={-youLiftPx(lens)}>
                YOU
              </text>
            )}
          </g>
        );
      })}
      {!holder && (
        <ellipse class="review-shade" cx={under.x} cy={under.y + 2} rx={ballPx} ry={ballPx * 0.6} />
      )}
      <circle class="review-ball" cx={ball.x} cy={ball.y} r={ballPx} />
    </g>
  );
}

function offTheNumber(ball: Pixel, tag: Pixel): Pixel {
  const [way, px] = [Math.atan2(ball.y - tag.y, ball.x - tag.x), TAG_PX + 2];
  return { x: tag.x + px * Math.cos(way), y: tag.y + px * Math.sin(way) };
}

function towards({ x_m, y_m }: Spot, degrees: number, metres: number): Spot {
  const angle = MathUtils.degToRad(degrees);
  return { x_m: x_m + metres * Math.cos(angle), y_m: y_m + metres * Math.sin(angle) };
}

/** In pitch metres. */
function cone(from: Spot, gazeDeg: number, furtherDeg: number, metres: number): string {
  const [rightDeg, leftDeg] = [Math.min(-SEEN_DEG, furtherDeg), Math.max(SEEN_DEG, furtherDeg)];
  const [right, left] = [towards(from, gazeDeg + rightDeg, metres), towards(from, gazeDeg + leftDeg, metres)];
  const arc = `A${metres} ${metres} 0 ${Number(leftDeg - rightDeg > 180)} 1 ${left.x_m} ${left.y_m}`;
  return `M${from.x_m} ${from.y_m}L${right.x_m} ${right.y_m}${arc}Z`;
}
