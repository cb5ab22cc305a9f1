// One clip's picture, the fingers on it, and what they have drawn.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { MathUtils } from "three";
import type { Frame, StudyCamera, StudyClip } from "../../messages.generated";
import { watchGestures } from "../review/gestures";
import type { Pixel } from "../review/projection";
import { loadRig } from "../stadium/rig";
import { loadGround } from "../stadium/scenery";
import { rendererOn } from "../stadium/stadium";
import { type Point, StudyPicture } from "./picture";

const NO_WEBGL = "This browser has no WebGL 2, which the studies need.";
const NO_RIG = "The players could not be loaded. Reload the page.";
const DEG_PER_PX = 0.4;
const MOST_POINTS = 300;

interface Props {
  clip: StudyClip;
  frame: number;
  camera: StudyCamera;
  moveCamera(camera: StudyCamera): void;
  hasPen: boolean;
  strokes: Point[][];
  onStroke(stroke: Point[], joint: string | null): void;
  onTap(): void;
}

export function Stage(props: Props) {
  const { clip, frame, camera, strokes } = props;
  const [surface, canvas, newest] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLCanvasElement>(null),
    useRef(props),
  ];
  newest.current = props;
  const [picture, setPicture] = useState<StudyPicture>();
  const [problem, setProblem] = useState<string>();
  const [size, setSize] = useState("");
  const [drawing, setDrawing] = useState<Point[]>([]);

  useEffect(() => {
    const renderer = canvas.current && rendererOn(canvas.current);
    if (!renderer) return setProblem(NO_WEBGL);
    Promise.all([loadRig("footballer.glb"), loadGround((clip.frames[0] as Frame).pitch)]).then(
      ([rig, ground]) => setPicture(new StudyPicture(renderer, rig, ground, clip)),
      () => setProblem(NO_RIG),
    );
    return () => {
      renderer.dispose();
      renderer.forceContextLoss(); // a browser allows only a few
    };
  }, [clip]);

  useLayoutEffect(() => picture?.draw(frame, camera), [picture, frame, camera, size]);

  useLayoutEffect(() => {
    const element = surface.current;
    if (!element) return;
    const sizes = new ResizeObserver(() => setSize(`${element.clientWidth} ${element.clientHeight}`));
    sizes.observe(element);
    const point = ({ x, y }: Pixel): Point => {
      const share = (px: number) => Math.round((1000 * px) / element.clientHeight) / 1000;
      return [share(x - element.clientWidth / 2), share(y - element.clientHeight / 2)];
    };
    const finish = (stroke: Point[]) => newest.current.onStroke(stroke, picture?.jointAt(stroke) ?? null);
    const move = (change: (camera: StudyCamera) => Partial<StudyCamera>) => {
      const moved = { ...newest.current.camera, ...change(newest.current.camera) };
      newest.current = { ...newest.current, camera: moved }; // another event may come before the next render
      newest.current.moveCamera(moved);
    };
    let points: Point[] = [];
    const stop = watchGestures(element, {
      draws: () => newest.current.hasPen,
      tap: (at) => (newest.current.hasPen ? finish([point(at), point(at)]) : newest.current.onTap()),
      stroke(from, to, done) {
        if (done) return;
        points = [...(points.length ? points : [point(from)]), point(to)];
        if (points.length > MOST_POINTS) points = points.filter((_, place) => place % 2 === 0);
        setDrawing(points);
      },
      // A ring ends where it began, so it is never reported as done.
      dropStroke() {
        if (points.length) finish(points);
        points = [];
        setDrawing(points);
      },
      pan: (from, to) =>
        move(({ round_deg, up_deg }) => ({
          round_deg: (round_deg - (to.x - from.x) * DEG_PER_PX) % 360,
          up_deg: MathUtils.clamp(up_deg + (to.y - from.y) * DEG_PER_PX, -5, 85),
        })),
      pinch: (_, __, zoom) => move(({ away_m }) => ({ away_m: MathUtils.clamp(away_m / zoom, 1.5, 9) })),
    });
    return () => {
      sizes.disconnect();
      stop();
    };
  }, [picture]);

  return (
    <div ref={surface} class="study-surface" data-drawing={props.hasPen} aria-busy={!picture && !problem}>
      <canvas ref={canvas} />
      <svg viewBox="-0.5 -0.5 1 1" role="img" aria-label="The player, and what you have drawn">
        {[...strokes, drawing].map(
          (stroke, place) => stroke.length > 0 && <polyline key={place} points={stroke.join(" ")} />,
        )}
      </svg>
      {problem && <p role="alert">{problem}</p>}
    </div>
  );
}
