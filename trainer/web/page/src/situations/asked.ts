// A situation as the page shows it: the choices in the order of their buttons, each with its colour.
import type { Answer, Choice, Frame, Situation } from "../../messages.generated";

export type Point = [xM: number, yM: number, zM?: number];

// They differ from each other and from the kits in lightness too, and every arrow carries its word.
export const COLOURS = ["#fff45c", "#ff6ec7", "#8ff5ff"];
export const MARKS: Record<Answer["grade"], string> = { best: "✓✓", good: "✓", bad: "✗", missed: "–" };

export interface Option {
  word: string;
  colour: string;
  start: Point;
  end: Point;
  ball: Point[];
  players: [id: number, path: Point[]][];
}

export interface Asked {
  number: number;
  seconds: number;
  options: Option[];
  shownAtMs: number;
  /** What this page sent, before the station has graded it. */
  tapped?: string;
  answer?: Answer;
}

/** The buttons run left to right as their arrows do, so that the thumb goes where the eye went. */
export function asked(situation: Situation, frame: Frame | undefined, nowMs: number): Asked {
  const leftM = (choice: Choice) => (choice.end as Point)[1] * attackSign(frame);
  const options = [...situation.choices]
    .sort((one, other) => leftM(other) - leftM(one))
    .map(({ word, start, end, ghost }, place) => ({
      word,
      colour: COLOURS[place] ?? "#fff",
      start: start as Point,
      end: end as Point,
      ball: ghost.ball as Point[],
      players: Object.entries(ghost.players).map(([id, path]): [number, Point[]] => [
        Number(id),
        path as Point[],
      ]),
    }));
  return { number: situation.number, seconds: situation.seconds, options, shownAtMs: nowMs };
}

/** 1 when your team attacks +x. */
export function attackSign(frame: Frame | undefined): 1 | -1 {
  const team = frame?.players.find(({ id }) => id === frame.you)?.team;
  const keeperX = (isYours: boolean) =>
    frame?.players.find((player) => player.keeper && (player.team === team) === isYours)?.x_m ?? 0;
  return keeperX(true) <= keeperX(false) ? 1 : -1;
}
