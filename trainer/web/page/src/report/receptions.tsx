import { useEffect, useRef, useState } from "preact/hooks";
import type { Habit, Pitch, Reception, Report } from "../../messages.generated";
import { drawPitch, SURROUND_M } from "../pitch/draw_pitch";
import { minutesAndSeconds } from "../words";
import { CloseUp } from "./close_up";
import { counted, HABITS, isBeyondHabit, meaningOf } from "./habits";
import { sentence } from "./sentences";
import { placed } from "./upfield";

const PIXELS_PER_M = 14;

interface Props {
  habit: Habit;
  report: Report;
  pitch: Pitch;
  wasAskedFor: boolean;
}

/** The receptions behind one habit, and one of them close up: at first, one to learn from. */
export function Receptions({ habit, report, pitch, wasAskedFor }: Props) {
  const where = useRef<HTMLElement>(null);
  useEffect(() => {
    if (wasAskedFor) where.current?.scrollIntoView({ block: "nearest" }); // on a phone it is below the list
  }, [wasAskedFor]);
  const receptions = report.receptions.filter(({ marks }) => habit.id in marks);
  const isGood = (reception: Reception) => reception.marks[habit.id]?.good ?? false;
  const [index, choose] = useState(Math.max(0, receptions.map(isGood).indexOf(false)));
  const chosen = receptions[index];
  const step = (by: number) => choose((index + by + receptions.length) % receptions.length);
  const good = receptions.filter(isGood).length;
  const { name, needs } = HABITS[habit.id];
  const [width, height] = [pitch.width_m + 2 * SURROUND_M, pitch.length_m + 2 * SURROUND_M];
  return (
    <>
      <section ref={where} class="card" aria-label="Receptions">
        <h3>
          {name} <small>{meaningOf(habit)}</small>
        </h3>
        <fieldset
          class="report-pitch"
          aria-label={`${name}: receptions`}
          style={{ "--shape": width / height }}
        >
          <Grass pitch={pitch} width={width} height={height} />
          <svg viewBox={`${-width / 2} ${-height / 2} ${width} ${height}`} aria-hidden="true">
            {chosen && <Pass reception={chosen} />}
          </svg>
          {receptions.map((reception, each) => {
            const { x, y } = placed(reception, reception.at);
            return (
              <input
                key={reception}
                type="radio"
                name="reception"
                data-good={isGood(reception)}
                aria-label={`${minutesAndSeconds(reception.clock_s)}, ${verdict(isGood(reception))}`}
                style={{ left: `${50 + (100 * x) / width}%`, top: `${50 + (100 * y) / height}%` }}
                checked={each === index}
                onChange={() => choose(each)}
              />
            );
          })}
        </fieldset>
        <ul class="report-key">
          <li data-good="true">{good} good</li>
          <li data-good="false">{receptions.length - good} to work on</li>
          <li>↑ You attack</li>
        </ul>
        {isBeyondHabit(habit) && (
          <small>Some come right whatever you do, so the value counts only those beyond that.</small>
        )}
        {receptions.length < habit.samples && (
          <small>
            The latest {receptions.length} of {counted(habit.samples, "reception")} are drawn.
          </small>
        )}
      </section>
      <section class="card" aria-label="One reception">
        {chosen ? (
          <>
            <div class="report-steps">
              <h3>
                <span data-good={isGood(chosen)}>
                  {minutesAndSeconds(chosen.clock_s)}, {verdict(isGood(chosen))}
                </span>
                <small>
                  Reception {index + 1} of {receptions.length}
                </small>
              </h3>
              <button type="button" aria-label="Earlier reception" onClick={() => step(-1)}>
                ‹
              </button>
              <button type="button" aria-label="Later reception" onClick={() => step(1)}>
                ›
              </button>
            </div>
            <p class="report-sentence" aria-live="polite">
              {sentence(habit.id, chosen)}
            </p>
            <CloseUp reception={chosen} />
          </>
        ) : (
          <p class="report-sentence">There is no reception to show for this habit. {needs}</p>
        )}
      </section>
    </>
  );
}

function verdict(isGood: boolean): string {
  return isGood ? "good" : "to work on";
}

function Pass({ reception }: { reception: Reception }) {
  const [from, at] = [placed(reception, reception.passed_from), placed(reception, reception.at)];
  return (
    <g class="report-pass">
      <line x1={from.x} y1={from.y} x2={at.x} y2={at.y} />
      <circle cx={from.x} cy={from.y} r={0.7} />
    </g>
  );
}

function Grass({ pitch, width, height }: { pitch: Pitch; width: number; height: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [across, down] = [width * PIXELS_PER_M, height * PIXELS_PER_M];
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    pen.setTransform(0, -PIXELS_PER_M, -PIXELS_PER_M, 0, across / 2, down / 2);
    drawPitch(pen, pitch);
  }, [pitch, across, down]);
  return <canvas ref={canvas} width={across} height={down} />;
}
