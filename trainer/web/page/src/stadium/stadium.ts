// The match in three dimensions. It knows nothing of where frames come from, or of the camera that looks at it.
import { Scene, WebGLRenderer } from "three";
import type { Frame, FramePlayer } from "../../messages.generated";
import { FULL_PITCH } from "../pitch/markings";
import MARKINGS from "../pitch/markings.json";
import { shownPlayers } from "../station/playback";
import { Ball } from "./ball";
import { Pointer } from "./pointer";
import { loadRig, type Rig } from "./rig";
import { type Ground, loadGround } from "./scenery";
import { Squad } from "./squad";
import { YourMark } from "./your_mark";

/** A renderer that can draw a stadium, or null in a browser without WebGL 2. */
export function rendererOn(canvas: HTMLCanvasElement, alpha = false): WebGLRenderer | null {
  const context = canvas.getContext("webgl2", { alpha, antialias: true, stencil: true });
  return context && new WebGLRenderer({ canvas, context, stencil: true });
}

/**
 * With every format's ground, so that no match has to wait for its own.
 * `signSize` scales the energy bars and a far ball, which keep a share of the picture. 1 suits a screen.
 */
export async function loadStadium(signSize = 1): Promise<Stadium> {
  const grounds = Object.entries(MARKINGS).map(
    async ([format, pitch]) => [pitch.length_m, await loadGround(pitch, format)] as const,
  );
  const [rig, ...loaded] = await Promise.all([loadRig("footballer.glb"), ...grounds]);
  return new Stadium(rig, new Map(loaded), signSize);
}

export class Stadium {
  readonly scene = new Scene();
  readonly pointer = new Pointer();
  private readonly ball: Ball;
  private readonly yourMark = new YourMark();
  private readonly squad: Squad;
  private lengthM = FULL_PITCH.length_m;

  constructor(
    readonly rig: Rig,
    private readonly grounds: Map<number, Ground>,
    signSize: number,
  ) {
    this.ball = new Ball(signSize);
    this.squad = new Squad(rig, "solid", signSize);
    this.scene.add(...grounds.values(), this.ball, this.yourMark, this.pointer, this.squad);
  }

  /** The one last shown. */
  get ground(): Ground | undefined {
    return this.grounds.get(this.lengthM);
  }

  /** Frames may come in any order, and their ticks may be fractions. Without one, the ground stands empty. */
  show(frame?: Frame, marked?: number | null): void {
    if (frame && this.grounds.has(frame.pitch.length_m)) this.lengthM = frame.pitch.length_m;
    for (const [lengthM, ground] of this.grounds) ground.visible = lengthM === this.lengthM;
    this.squad.show(frame);
    this.ball.visible = frame !== undefined;
    const you = frame && yourPlayer(frame);
    this.yourMark.show(you, frame?.view_deg ?? 0);
    this.pointer.show(frame && shownPlayers(frame).find(({ id }) => id === marked), you);
    if (frame) this.ball.show(frame.ball);
  }

  /** Leaves only a player's shadow until the next `show`, and his legs too if given his eyes' height. */
  conceal(id: number, eyesM?: number): void {
    this.squad.conceal(id, eyesM);
  }
}

export function yourPlayer(frame: Frame): FramePlayer | undefined {
  return frame.players.find((player) => player.id === frame.you);
}
