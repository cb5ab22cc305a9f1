// The picture, what is drawn over it, and the fingers on it.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Note } from "../../messages.generated";
import { loadRig } from "../stadium/rig";
import { loadGround } from "../stadium/scenery";
import { rendererOn, yourPlayer } from "../stadium/stadium";
import { FRAME_TICKS, TICKS_PER_S } from "./frame_cache";
import { watchGestures } from "./gestures";
import { IconButton } from "./icon_button";
import { arrow, CIRCLE_M, snapped, spotsOf } from "./marks";
import type { OpenGame } from "./open_game";
import { Drawn, FRESH_S, ScanAges, Sight, SimPlayer, Teams } from "./overlay";
import { runPicture } from "./picture";
import { scansBefore } from "./scans";
import { useSignal } from "./signal";
import type { Mark } from "./versions";

const NO_WEBGL = "This browser has no WebGL 2, so the players are shown as numbers alone.";
const NO_RIG = "The players could not be loaded. Reload the page.";
const NOTE_SHOWN_S = 2.5;
const EVENT_SHOWN_TICKS = 90;

type Props = { openGame: OpenGame; selected: number | null; select(player: number): void };

export function Canvas({ openGame, selected, select }: Props) {
  const { playhead, noteEditor, tours, game, cast, keyEvents } = openGame;
  const { projection, sim, tick, playing } = playhead;
  const [frame, staged] = [playhead.frame, playhead.staged].map((each) => each && { ...each, you: cast.you });
  const surface = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [problem, setProblem] = useState<string>();
  const [hasPicture, setHasPicture] = useState(false);
  const [hasPen, setHasPen] = useState(true);
  const [stroke, setStroke] = useState<Mark>();
  useSignal(playhead);

  useEffect(() => {
    const renderer = canvas.current && rendererOn(canvas.current);
    if (!renderer) return setProblem(NO_WEBGL);
    const running = Promise.all([loadRig("footballer.glb"), loadGround(game.about.cast.pitch)]).then(
      ([rig, ground]) => {
        setHasPicture(true);
        return runPicture(renderer, rig, ground, playhead);
      },
      () => setProblem(NO_RIG),
    );
    return () =>
      void running.then((stop) => {
        stop?.();
        renderer.dispose();
        renderer.forceContextLoss(); // a browser allows only a few
      });
  }, [playhead, game]);

  useLayoutEffect(() => {
    const element = surface.current;
    if (!element) return;
    const sizes = new ResizeObserver(() => playhead.resize(element.clientWidth, element.clientHeight));
    sizes.observe(element);
    return () => sizes.disconnect();
  }, [playhead]);

  useLayoutEffect(() => {
    if (!surface.current) return;
    const draws = () => hasPen && !playhead.playing && !playhead.waiting;
    return watchGestures(surface.current, {
      draws,
      tap(pixel) {
        const at = playhead.frame && snapped(playhead, pixel);
        if (at && draws())
          noteEditor.draw(Math.round(playhead.tick), { kind: "circle", at, radius_m: CIRCLE_M });
        playhead.pause();
        if (!at || at.player === null) return;
        select(at.player);
        tours.offer(at.player);
      },
      stroke(from, to, done) {
        const mark = playhead.frame && draws() ? arrow(playhead, from, to) : undefined;
        if (!done) setStroke(mark);
        else if (mark) noteEditor.draw(Math.round(playhead.tick), mark);
      },
      dropStroke: () => setStroke(undefined),
      pan: (from, to) => playhead.pan(from, to),
      pinch: (from, to, zoom) => playhead.pinch(from, to, zoom),
    });
  }, [openGame, hasPen]);

  const shownTicks = playing ? NOTE_SHOWN_S * TICKS_PER_S * playhead.speed : FRAME_TICKS / 2;
  const isShown = (note: Note) => tick - note.tick > -FRAME_TICKS / 2 && tick - note.tick <= shownTicks;
  const notes = openGame.notes.filter(isShown);
  const elsewhere = notes
    .flatMap(spotsOf)
    .filter((spot) => spot.sim && !(staged && spot.sim.tick === sim?.from && spot.sim.seed === sim.seed));
  const event = keyEvents.filter((each) => each.tick <= tick && tick - each.tick < EVENT_SHOWN_TICKS).at(-1);
  const you = frame && !staged && game.about.origin !== "tracked" ? yourPlayer(frame) : undefined;
  const scans =
    you && you.id === game.about.cast.you ? scansBefore(tick, playhead.frameCache, game.story.report) : [];
  const otherView = projection.view === "isometric" ? "top-down" : "isometric";
  const error = problem ?? (playhead.waiting ? playhead.frameCache.problem : undefined);
  // They lie on the grass, unless a crowd of discs would bury them there.
  const marks = (
    <>
      {notes.map((note) => (
        <g key={note.id} data-source={note.source}>
          {(note.marks as Mark[]).map((mark, place) => (
            <Drawn key={place} projection={projection} mark={mark} />
          ))}
        </g>
      ))}
      {stroke && <Drawn projection={projection} mark={stroke} />}
    </>
  );
  return (
    <section
      class="review-stage"
      aria-label="The game"
      aria-busy={playhead.waiting || !(hasPicture || problem)}
    >
      <div ref={surface} class="review-surface" data-view={projection.view} data-drawing={hasPen && !playing}>
        <canvas ref={canvas} hidden={!hasPicture} />
        <svg role="img" aria-label="The players, the ball and the marks">
          {you && <Sight projection={projection} you={you} scans={scans} />}
          {!projection.isPlan && marks}
          {frame && (
            <Teams projection={projection} frame={frame} selected={selected} ghostly={staged !== undefined} />
          )}
          {staged && <Teams projection={projection} frame={staged} selected={null} />}
          {projection.isPlan && marks}
          {frame &&
            elsewhere.map((spot, place) => (
              <SimPlayer key={place} projection={projection} frame={frame} spot={spot} />
            ))}
          {frame && you && <ScanAges projection={projection} frame={frame} you={you} scans={scans} />}
        </svg>
      </div>
      <div class="review-words">
        <div class="review-captions">
          {notes.slice(-3).map(({ id, text }) => text && <p key={id}>{text}</p>)}
        </div>
        <div class="review-happening">
          {error && <p role="alert">{error}</p>}
          {staged ? <p>Solid: the sim. Ghosts: this game.</p> : event && <p>{event.text}</p>}
          {elsewhere.length > 0 && (
            <p>
              <small>Dashed number: where the sim had him.</small>
            </p>
          )}
          {!playing && scans.length > 0 && (
            <p>
              <small>Blue: your scans, by age. Dashed after {FRESH_S} s.</small>
            </p>
          )}
        </div>
      </div>
      <div class="review-tools" data-across={projection.hasRoomAbove}>
        <IconButton
          icon={otherView}
          label={`Show the ${otherView} view`}
          shortcut="V"
          onClick={() => playhead.switchView()}
        />
        <IconButton
          icon="follow"
          label="Follow the ball"
          shortcut="F"
          pressed={playhead.following}
          onClick={() => playhead.switchFollowing()}
        />
        <IconButton icon="pen" label="Draw when paused" pressed={hasPen} onClick={() => setHasPen(!hasPen)} />
      </div>
    </section>
  );
}
