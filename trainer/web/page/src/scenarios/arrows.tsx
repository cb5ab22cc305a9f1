// The runs, the pass, and the way that everything was already going.
import type { Scenario } from "../../messages.generated";
import { passEnd, playersOf, type Spot } from "./edits";
import type { Pixel, TopView } from "./top_view";

export const PLAYER_PX = 15;
const HEAD_PX = 10;
const AHEAD_S = 1;

/** The point that is so far short of `to`. */
export function shortOf([x, y]: Pixel, [toX, toY]: Pixel, byPx: number): Pixel {
  const share = Math.min(byPx / (Math.hypot(toX - x, toY - y) || 1), 1);
  return [toX + (x - toX) * share, toY + (y - toY) * share];
}

/** It starts where the holder's run ends, and stops short of a team-mate so as not to cover him. */
export function passLine(scenario: Scenario, view: TopView): [Pixel, Pixel] | undefined {
  const [holder, end] = [playersOf(scenario).get(scenario.ball.held_by ?? ""), passEnd(scenario)];
  if (!holder || !end) return;
  const from = view.pixel(holder.run_to_m ?? holder.at_m);
  return [from, shortOf(from, view.pixel(end), scenario.ball.pass_to ? 1.8 * PLAYER_PX : 0)];
}

export function Arrows({ scenario, view }: { scenario: Scenario; view: TopView }) {
  const { ball } = scenario;
  const players = [...playersOf(scenario)];
  const pass = passLine(scenario, view);
  const going = (at?: Spot | null, velocity?: Spot) => {
    if (!at || !velocity) return null;
    const [x, y] = view.pixel([at[0] + velocity[0] * AHEAD_S, at[1] + velocity[1] * AHEAD_S]);
    return <path class="going" d={`M${view.pixel(at)}L${x},${y}`} />;
  };
  return (
    <svg aria-hidden="true">
      {players.map(([who, { at_m, velocity_mps, run_to_m }]) => (
        <g key={who}>
          {going(at_m, velocity_mps)}
          {run_to_m && <Arrow kind="run" line={[view.pixel(at_m), view.pixel(run_to_m)]} />}
        </g>
      ))}
      {going(ball.at_m, ball.velocity_mps)}
      {pass && <Arrow kind={ball.lofted ? "pass lofted" : "pass"} line={pass} />}
    </svg>
  );
}

function Arrow({ kind, line: [from, to] }: { kind: string; line: [Pixel, Pixel] }) {
  const [x, y] = shortOf(from, to, HEAD_PX);
  const [sideX, sideY] = [(to[1] - y) * 0.6, (x - to[0]) * 0.6];
  return (
    <g class={kind}>
      <path d={`M${from}L${x},${y}`} />
      <polygon points={`${to} ${x + sideX},${y + sideY} ${x - sideX},${y - sideY}`} />
    </g>
  );
}
