// A match from above. The grass is painted once, and only the dots over it move.
import { useEffect, useRef } from "preact/hooks";
import type { WallPitch } from "../../messages.generated";
import { drawPitch } from "../pitch/draw_pitch";
import { FULL_PITCH } from "../pitch/markings";
import { useSize } from "./use_size";

const MARGIN_M = 2.5;
const DOT_SHARE = { small: 0.019, large: 0.011 };

export function LivePitch({ match, size }: { match?: WallPitch; size: keyof typeof DOT_SHARE }) {
  const grass = useRef<HTMLCanvasElement>(null);
  const { length_m, width_m } = match?.pitch ?? FULL_PITCH;
  const [acrossM, downM] = [length_m + 2 * MARGIN_M, width_m + 2 * MARGIN_M];
  const [frame, room] = useSize();
  useEffect(() => {
    const pen = grass.current?.getContext("2d");
    if (!pen) return;
    const [width, height] = [room.widthPx * devicePixelRatio, room.heightPx * devicePixelRatio];
    const pixelsPerM = Math.min(width / acrossM, height / downM);
    Object.assign(pen.canvas, { width, height });
    pen.setTransform(pixelsPerM, 0, 0, -pixelsPerM, width / 2, height / 2);
    drawPitch(pen, { length_m, width_m });
  }, [length_m, width_m, room]);
  return (
    <div ref={frame} class={`wall-pitch ${size}`}>
      <canvas ref={grass} />
      <svg viewBox={`${-acrossM / 2} ${-downM / 2} ${acrossM} ${downM}`} role="img" aria-label="The pitch">
        {match && <Dots match={match} radius={length_m * DOT_SHARE[size]} />}
      </svg>
    </div>
  );
}

function Dots({ match, radius }: { match: WallPitch; radius: number }) {
  const at = ([x = 0, y = 0]: number[]) => ({ translate: `${x}px ${-y}px` });
  const [x = 0, y = 0, height = 0] = match.ball;
  return (
    <g stroke-width={radius / 5}>
      {match.you && (
        <g class="you" style={at(match.you)}>
          <path
            d="M0 0L7 -5A8.6 8.6 0 0 1 7 5z"
            transform={`rotate(${-(match.you[2] ?? 0)}) scale(${radius})`}
          />
          <circle r={radius * 1.8} />
        </g>
      )}
      {(["home", "away"] as const).map((team) =>
        match[team].map((spot, index) => <circle key={index} class={team} r={radius} style={at(spot)} />),
      )}
      <circle class="shadow" r={radius * 0.6} style={at([x, y])} />
      <circle class="ball" r={radius * 0.6} style={at([x, y + height * 0.6])} />
    </g>
  );
}
