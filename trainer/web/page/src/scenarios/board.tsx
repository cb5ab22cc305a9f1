// The pitch, with a button for each thing that can be dragged or moved by the arrow keys.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Scenario } from "../../messages.generated";
import { drawPitch } from "../pitch/draw_pitch";
import MARKINGS from "../pitch/markings.json";
import { Arrows, PLAYER_PX, passLine } from "./arrows";
import type { Draft } from "./draft";
import {
  moved,
  nameOf,
  passEnd,
  playersOf,
  type Shirt,
  type Spot,
  teamOf,
  upfield,
  withBallAt,
  withPass,
  withRun,
} from "./edits";
import { type Pixel, TopView } from "./top_view";

export type Tool = "move" | "run" | "pass";

const TAP_PX = 5;
const STEP_M = { plain: 1, withShift: 5 };
const WAYS: Record<string, Pixel> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  draft: Draft;
  scenario: Scenario;
  tool: Tool;
  selected?: Shirt;
  select(who: Shirt): void;
}

export function Board({ draft, scenario, tool, selected, select }: Props) {
  const box = useRef<HTMLElement>(null);
  const grass = useRef<HTMLCanvasElement>(null);
  const [[width, height], setSize] = useState<Pixel>([0, 0]);
  const view = new TopView(MARKINGS[scenario.format], width, height);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const sizes = new ResizeObserver(() => setSize([element.clientWidth, element.clientHeight]));
    sizes.observe(element);
    return () => sizes.disconnect();
  }, []);
  useLayoutEffect(() => {
    const pen = grass.current?.getContext("2d");
    if (!pen) return;
    Object.assign(pen.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.transform(...view.transform);
    drawPitch(pen, view.pitch);
  }, [width, height, scenario.format]);

  const { ball, you } = scenario;
  const players = playersOf(scenario);
  const holder = players.get(ball.held_by ?? "");
  const [pass, passTo] = [passLine(scenario, view), passEnd(scenario)];
  const shared = { draft, view };
  const ballAt = holder?.at_m ?? ball.at_m ?? [0, 0];
  // Beside its holder and on the side he attacks, so that either can be picked up.
  const besideM = ball.held_by ? (upfield(teamOf(ball.held_by)) * 1.4 * PLAYER_PX) / view.pixelsPerM : 0;
  const draws = (who: Shirt): Placing | undefined => {
    if (tool === "run") return (was, to) => withRun(was, who, to);
    if (tool === "pass") return (was, to, snapM) => withPass(was, who, to, snapM);
  };
  return (
    <section ref={box} class="scenario-board" aria-label="The pitch" data-tool={tool}>
      <canvas ref={grass} />
      <Arrows scenario={scenario} view={view} />
      {width > 0 && (
        <>
          {[...players].map(([who, { number, keeper, at_m, facing_deg }]) => (
            <Piece
              key={who}
              {...shared}
              look={`player ${teamOf(who)}${keeper ? " keeper" : ""}${who === you ? " you" : ""}`}
              label={`${nameOf(who)}${who === you ? ", you" : keeper ? ", keeper" : ""}`}
              at={at_m}
              isSelected={who === selected}
              onPicked={() => select(who)}
              place={(was, to) => moved(was, who, to)}
              draw={draws(who)}
            >
              {number}
              {facing_deg != null && (
                <i style={{ rotate: `${-facing_deg - (view.isUpright ? 90 : 0)}deg` }} />
              )}
            </Piece>
          ))}
          {[...players].map(
            ([who, { run_to_m }]) =>
              run_to_m && (
                <Piece
                  key={`run ${who}`}
                  {...shared}
                  look={who === selected ? "end on-top" : "end"}
                  label={`The end of ${nameOf(who)}'s run`}
                  at={run_to_m}
                  onPicked={() => select(who)}
                  place={(was, to) => withRun(was, who, to)}
                />
              ),
          )}
          {pass && passTo && (
            <Piece
              {...shared}
              look="end on-top"
              label="The end of the pass"
              at={passTo}
              shownAt={pass[1]}
              place={(was, to, snapM) => withPass(was, ball.held_by ?? "", to, snapM)}
            />
          )}
          <Piece
            {...shared}
            look="ball on-top"
            label={ball.held_by ? `The ball, with ${nameOf(ball.held_by)}` : "The ball"}
            at={ballAt}
            shownAt={view.pixel([ballAt[0] + besideM, ballAt[1]])}
            place={withBallAt}
            draw={ball.held_by ? draws(ball.held_by) : undefined}
          />
        </>
      )}
    </section>
  );
}

type Placing = (was: Scenario, to: Spot, snapM: number) => Scenario;

interface PieceProps {
  draft: Draft;
  view: TopView;
  look: string;
  label: string;
  at: Spot;
  shownAt?: Pixel;
  isSelected?: boolean;
  onPicked?(): void;
  place: Placing;
  /** What a drag does instead of placing it. */
  draw?: Placing;
  children?: ComponentChildren;
}

function Piece({ draft, view, at, shownAt, onPicked, place, draw, ...props }: PieceProps) {
  // Each move starts again from `was`, so that a ball dragged across a player loses no pass on the way.
  const drag = useRef<{ id: number; from: Pixel; grip: Pixel; was: Scenario; hasMoved: boolean }>(undefined);
  const [left, top] = shownAt ?? view.pixel(at);

  function down(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (event.button !== 0 || !draft.scenario) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const from: Pixel = [event.clientX, event.clientY];
    drag.current = { id: event.pointerId, from, grip: [left, top], was: draft.scenario, hasMoved: false };
    onPicked?.();
  }

  function move({ pointerId, clientX, clientY }: PointerEvent): void {
    const held = drag.current;
    if (held?.id !== pointerId) return;
    const [right, lower] = [clientX - held.from[0], clientY - held.from[1]];
    held.hasMoved ||= Math.hypot(right, lower) > TAP_PX;
    const to = view.spot([held.grip[0] + right, held.grip[1] + lower]);
    if (held.hasMoved) draft.set((draw ?? place)(held.was, to, PLAYER_PX / view.pixelsPerM), held);
  }

  function nudge(event: KeyboardEvent): void {
    const way = WAYS[event.key];
    if (!way || !draft.scenario) return;
    event.preventDefault();
    const [[x, y], stepPx] = [
      view.pixel(at),
      STEP_M[event.shiftKey ? "withShift" : "plain"] * view.pixelsPerM,
    ];
    const to = view.spot([x + way[0] * stepPx, y + way[1] * stepPx]);
    draft.set(place(draft.scenario, to, STEP_M.plain * 0.75), event.currentTarget);
  }

  return (
    <button
      type="button"
      class={`piece ${props.look}`}
      style={{ left: `${left}px`, top: `${top}px` }}
      aria-label={props.label}
      aria-pressed={props.isSelected}
      onPointerDown={down}
      onPointerMove={move}
      // Or Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
      onTouchMove={(event) => event.preventDefault()}
      onLostPointerCapture={() => {
        drag.current = undefined;
      }}
      onKeyDown={(event) => {
        if (WAYS[event.key]) onPicked?.();
        nudge(event);
      }}
      onClick={onPicked}
    >
      {props.children}
    </button>
  );
}
