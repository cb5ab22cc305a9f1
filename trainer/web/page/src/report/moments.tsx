import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Moment, Pitch } from "../../messages.generated";
import { drawFromAbove } from "../pitch/from_above";
import { usePicture } from "../screen/use_picture";
import { minutesAndSeconds } from "../words";
import { MEASURES } from "./measures";
import { MomentFrames, type ReplayView } from "./moment_frames";
import { advanced, atRest, from } from "./replay";

const MAX_STEP_S = 0.25; // a stall must not skip the glance that is being shown
const VIEWS: Record<ReplayView, string> = { eyes: "Your eyes", above: "From above" };

/** The worst moments. They play once by themselves, since the rider's hands may be on the bars. */
export function Moments({ moments: given, pitch }: { moments: Moment[]; pitch: Pitch }) {
  const moments = useMemo(() => given.map((moment) => new MomentFrames(moment, pitch)), [given, pitch]);
  const [replay, setReplay] = useState(() => atRest(moments, 0));
  const { index, view, timeS } = replay;
  const shown = moments[index];
  const frame = useMemo(() => shown?.at(timeS), [shown, timeS]);
  const newest = useRef(frame);
  newest.current = frame;
  const { canvas: eyes, picture, lacks } = usePicture({ at: () => newest.current });
  if (picture) picture.marked = shown?.moment.marked;
  const isLoading = !picture && !lacks;
  const first = picture ? "eyes" : "above";
  const above = useRef<HTMLCanvasElement>(null);
  const [isInSight, size] = useSight(above);
  const isUntouched = useRef(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  const isPlaying = replay.playedS !== undefined;

  useEffect(() => {
    if (!isInSight || isLoading || !isUntouched.current) return;
    isUntouched.current = false;
    setReplay(from(0, first, true));
  }, [isInSight, isLoading]);
  useEffect(() => {
    if (isPlaying && isInSight)
      return eachPicture((stepS) => setReplay((was) => advanced(was, stepS, moments, first)));
  }, [isPlaying, isInSight, moments, first]);
  useLayoutEffect(() => {
    if (above.current && shown && frame && view === "above")
      drawFromAbove(above.current, frame, shown.framing);
  }, [shown, frame, view, size]);

  function show(chosen: typeof replay): void {
    isUntouched.current = false;
    setReplay(chosen);
  }

  return (
    <section class="card moments" aria-label="Moments to learn from">
      <div class="moment-stage" data-view={view} data-playing={isPlaying}>
        <canvas ref={above} role="img" aria-label="The moment from above" aria-hidden={view !== "above"} />
        <canvas ref={eyes} role="img" aria-label="The moment through your eyes" hidden={view !== "eyes"} />
        <p>{view === "eyes" ? "What you saw" : "↑ their goal · the pale cone is your view"}</p>
      </div>
      <div class="moment-transport">
        {(lacks ? (["above"] as const) : (["eyes", "above"] as const)).map((each) => (
          <button
            key={each}
            type="button"
            aria-current={each === view}
            disabled={each === "eyes" && isLoading}
            onClick={() => show(from(index, each))}
          >
            {VIEWS[each]}
          </button>
        ))}
        <input
          type="range"
          aria-label="Time in the moment"
          max={shown?.lengthS}
          step={0.05}
          value={timeS}
          onInput={({ currentTarget }) => show({ index, view, timeS: currentTarget.valueAsNumber })}
        />
      </div>
      <div class="moment-list">
        <h3>
          Moments to learn from{" "}
          <small>Choose one to see it again. The one to look for is marked in yellow.</small>
        </h3>
        {given.map(({ kind, clock_s, title, lesson }, each) => (
          <button
            key={each}
            type="button"
            aria-current={each === index}
            onClick={() => show(from(each, first))}
          >
            <small>
              {minutesAndSeconds(clock_s)} · {MEASURES[kind].name}
            </small>
            <b>{title}</b>
            {lesson}
          </button>
        ))}
      </div>
    </section>
  );
}

/** Whether the element is on the screen, and a value that changes with its size. */
function useSight(element: { current: Element | null }): [boolean, number] {
  const [isInSight, setInSight] = useState(false);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observers = [
      new IntersectionObserver((seen) => setInSight(!!seen.at(-1)?.isIntersecting), { threshold: 0.3 }),
      new ResizeObserver(() => setWidth(element.current?.clientWidth ?? 0)),
    ];
    for (const observer of observers) if (element.current) observer.observe(element.current);
    return () => {
      for (const observer of observers) observer.disconnect();
    };
  }, [element]);
  return [isInSight, width];
}

function eachPicture(step: (stepS: number) => void): () => void {
  let beforeMs: number | undefined;
  let request = requestAnimationFrame(function next(nowMs) {
    step(Math.min(MAX_STEP_S, (nowMs - (beforeMs ?? nowMs)) / 1000));
    beforeMs = nowMs;
    request = requestAnimationFrame(next);
  });
  return () => cancelAnimationFrame(request);
}
