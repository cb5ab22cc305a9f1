// The match in three dimensions. It knows nothing of where frames come from, or of the camera that looks at it.
import { Group, Line, Mesh, Scene, WebGLRenderer } from "three";
import type { Frame, FramePlayer, Pitch } from "../../messages.generated";
import { Ball } from "./ball";
import { goalsAndFlags } from "./goals";
import type { Rig } from "./rig";
import { sky } from "./sky";
import { FULL_PITCH, markingsOf } from "./space";
import { Squad } from "./squad";
import { surround } from "./surround";
import { turf } from "./turf";
import { YourMark } from "./your_mark";

/** A renderer that can draw a stadium, or null in a browser without WebGL 2. */
export function rendererOn(canvas: HTMLCanvasElement): WebGLRenderer | null {
  const context = canvas.getContext("webgl2", { alpha: false, antialias: true, stencil: true });
  return context && new WebGLRenderer({ canvas, context, stencil: true });
}

export class Stadium {
  readonly scene = new Scene();
  private readonly ball = new Ball();
  private readonly yourMark = new YourMark();
  private readonly squad: Squad;
  private ground?: { pitch: Pitch; group: Group };

  constructor(rig: Rig) {
    this.squad = new Squad(rig, "solid");
    this.scene.add(sky(), this.ball, this.yourMark, this.squad);
  }

  /** Frames may come in any order, and their ticks may be fractions. Without one, the ground stands empty. */
  show(frame?: Frame): void {
    this.layOut(frame?.pitch ?? this.ground?.pitch ?? FULL_PITCH);
    this.squad.show(frame);
    this.ball.visible = frame !== undefined;
    this.yourMark.show(frame && yourPlayer(frame), frame?.view_deg ?? 0);
    if (frame) this.ball.show(frame.ball);
  }

  /** Leaves only a player's shadow until the next `show`. */
  conceal(id: number): void {
    this.squad.conceal(id);
  }

  private layOut(pitch: Pitch): void {
    if (pitch.length_m === this.ground?.pitch.length_m && pitch.width_m === this.ground.pitch.width_m) return;
    this.ground?.group.removeFromParent().traverse((part) => {
      if (!(part instanceof Mesh || part instanceof Line)) return;
      const { geometry, material } = part;
      for (const held of [geometry, material, material.map, material.uniforms?.grain.value]) held?.dispose();
    });
    const markings = markingsOf(pitch);
    this.ground = {
      pitch,
      group: new Group().add(turf(markings), goalsAndFlags(markings), surround(markings)),
    };
    this.scene.add(this.ground.group);
  }
}

export function yourPlayer(frame: Frame): FramePlayer | undefined {
  return frame.players.find((player) => player.id === frame.you);
}
