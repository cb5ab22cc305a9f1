// The match in three dimensions. It knows nothing of where frames come from, or of the camera that looks at it.
import { type Object3D, Scene, WebGLRenderer } from "three";
import type { Frame, FramePlayer } from "../../messages.generated";
import { FULL_PITCH } from "../pitch/markings";
import MARKINGS from "../pitch/markings.json";
import { shownPlayers } from "../station/playback";
import { Ball } from "./ball";
import { Pointer } from "./pointer";
import { loadRig, type Rig } from "./rig";
import { loadGround } from "./scenery";
import { daylight } from "./space";
import { Squad } from "./squad";
import { YourMark } from "./your_mark";

/** A renderer that can draw a stadium, or null in a browser without WebGL 2. */
export function rendererOn(canvas: HTMLCanvasElement): WebGLRenderer | null {
  const context = canvas.getContext("webgl2", { alpha: false, antialias: true, stencil: true });
  return context && new WebGLRenderer({ canvas, context, stencil: true });
}

/** With every format's ground, so that no match has to wait for its own. */
export async function loadStadium(): Promise<Stadium> {
  const grounds = Object.entries(MARKINGS).map(
    async ([format, pitch]) => [pitch.length_m, await loadGround(pitch, format)] as const,
  );
  const [rig, ...loaded] = await Promise.all([loadRig("footballer.glb"), ...grounds]);
  return new Stadium(rig, new Map(loaded));
}

export class Stadium {
  readonly scene = new Scene();
  private readonly ball = new Ball();
  private readonly yourMark = new YourMark();
  private readonly pointer = new Pointer();
  private readonly squad: Squad;
  private lengthM = FULL_PITCH.length_m;

  constructor(
    rig: Rig,
    private readonly grounds: Map<number, Object3D>,
  ) {
    this.squad = new Squad(rig, "solid");
    this.scene.add(...daylight(), ...grounds.values(), this.ball, this.yourMark, this.pointer, this.squad);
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

  /** Leaves only a player's shadow until the next `show`. */
  conceal(id: number): void {
    this.squad.conceal(id);
  }
}

export function yourPlayer(frame: Frame): FramePlayer | undefined {
  return frame.players.find((player) => player.id === frame.you);
}
