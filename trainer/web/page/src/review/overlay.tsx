// What is drawn over the picture, sharp at any size: sight, marks, numbers and the ball.
import { MathUtils } from "three";
import type { Frame, FramePlayer, NoteSpot, ReportPoint, Scan } from "../../messages.generated";
import { apartPx, type Pixel, type Projection } from "./projection";
import { scanLabels } from "./scan_labels";
import { TAG_PX, tagsOf, youLiftPx } from "./tags";
import type { Mark } from "./versions";

const SEEN_DEG = 50; // either side of the nose, as the coach has it
export const FRESH_S = 2;
const CONE_M = 16;

// Older scans reach further out, like ripples, so that two the same way can be told apart.
const reachM = (scan: Scan) => 7 + scan.before_s * 1.5;

type SightProps = { projection: Projection; you: FramePlayer; scans: Scan[] };

export function Sight({ projection, you, scans }: SightProps) {
  return (
    <g transform={projection.matrix}>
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

export function ScanAges({ projection, frame, you, scans }: SightProps & { frame: Frame }) {
  const placeOf = (scan: Scan, furtherPx: number) =>
    projection.pixel(towards(you, scan.gaze_deg, reachM(scan) + furtherPx / projection.pxPerM));
  return (
    <g class="review-sight">
      {scanLabels(scans, placeOf, projection, frame).map(({ text, ...at }, place) => (
        <text key={place} {...at}>
          {text}
        </text>
      ))}
    </g>
  );
}

export function Drawn({ projection, mark }: { projection: Projection; mark: Mark }) {
  if (mark.kind === "circle") {
    // Never so small that a player's number hides it.
    const radiusM = Math.max(mark.radius_m, (TAG_PX + 7) / projection.pxPerM);
    const shape = { cx: mark.at.x_m, cy: mark.at.y_m, r: radiusM };
    return (
      <g class="review-mark" data-kind="circle" transform={projection.matrix}>
        <circle {...shape} />
        <circle {...shape} />
      </g>
    );
  }
  const [from, to] = [projection.pixel(mark.start), projection.pixel(mark.end)];
  const length = apartPx(from, to);
  const tip = length - (mark.end.player === null ? 0 : Math.min(TAG_PX + 3, length / 3));
  const tail = projection.isPlan && mark.start.player !== null ? Math.min(TAG_PX + 5, length / 3) : 0;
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
export function SimPlayer({
  projection,
  frame,
  spot,
}: {
  projection: Projection;
  frame: Frame;
  spot: NoteSpot;
}) {
  const player = frame.players[spot.player ?? -1];
  if (!player) return null;
  const [at, real] = [projection.pixel(spot), projection.pixel(player)];
  return (
    <g class="review-sim-player" data-team={player.team} transform={`translate(${at.x} ${at.y})`}>
      <path d={`M0 0L${real.x - at.x} ${real.y - at.y}`} />
      <circle r={TAG_PX} />
      <text>{player.number}</text>
    </g>
  );
}

type TeamsProps = { projection: Projection; frame: Frame; selected: number | null; ghostly?: boolean };

export function Teams({ projection, frame, selected, ghostly = false }: TeamsProps) {
  const tags = tagsOf(projection, frame).sort(
    (a, b) => Number(a.player.id === frame.you) - Number(b.player.id === frame.you),
  );
  const under = projection.pixel(frame.ball);
  const holder = projection.isPlan
    ? tags.filter((tag) => apartPx(tag, under) < TAG_PX + 2).at(-1)
    : undefined;
  const ball = holder ? offTheNumber(under, holder) : projection.pixel(frame.ball, frame.ball.z_m);
  const ballPx = Math.max(4, 0.14 * projection.pxPerM) * (1 + Math.min(frame.ball.z_m, 10) / 20);
  return (
    <g class="review-teams" data-ghostly={ghostly}>
      {tags.map(({ player, ...tag }) => {
        const foot = projection.pixel(player);
        const ahead = projection.pixel(towards(player, player.facing_deg, 1));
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
            {projection.isPlan && <path d="M6 -6L14 0 6 6Z" transform={`rotate(${facingDeg})`} />}
            <circle r={TAG_PX} />
            <text>{player.number}</text>
            {player.id === frame.you && (
              <text class="review-you" y={-youLiftPx(projection)}>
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

function towards({ x_m, y_m }: ReportPoint, degrees: number, metres: number): ReportPoint {
  const angle = MathUtils.degToRad(degrees);
  return { x_m: x_m + metres * Math.cos(angle), y_m: y_m + metres * Math.sin(angle) };
}

/** In pitch metres. */
function cone(from: ReportPoint, gazeDeg: number, furtherDeg: number, metres: number): string {
  const [rightDeg, leftDeg] = [Math.min(-SEEN_DEG, furtherDeg), Math.max(SEEN_DEG, furtherDeg)];
  const [right, left] = [towards(from, gazeDeg + rightDeg, metres), towards(from, gazeDeg + leftDeg, metres)];
  const arc = `A${metres} ${metres} 0 ${Number(leftDeg - rightDeg > 180)} 1 ${left.x_m} ${left.y_m}`;
  return `M${from.x_m} ${from.y_m}L${right.x_m} ${right.y_m}${arc}Z`;
}
