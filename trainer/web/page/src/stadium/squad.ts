// The players of one frame. Each is built once, and kept for when he is next shown.
import { Group } from "three";
import type { Frame, FramePlayer } from "../../messages.generated";
import { shownPlayers } from "../station/playback";
import { Footballer, type Look } from "./footballer";
import type { Rig } from "./rig";

const TICKS_PER_S = 60;
const MAX_FLOWING_STEP_S = 0.1;

export class Squad extends Group {
  /** 1 is life size. */
  stature = 1;
  private readonly built = new Map<string, Footballer>();
  private readonly onPitch = new Map<number, Footballer>();
  private shownS = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly rig: Rig,
    private readonly look: Look,
  ) {
    super();
  }

  show(frame?: Frame): void {
    this.clear();
    this.onPitch.clear();
    if (!frame) return;
    const timeS = frame.tick / TICKS_PER_S;
    const flowing = timeS >= this.shownS && timeS - this.shownS <= MAX_FLOWING_STEP_S;
    this.shownS = timeS;
    for (const player of shownPlayers(frame)) {
      const footballer = this.footballerFor(player);
      footballer.show(player, timeS, flowing, player.in_focus && player.id !== frame.you);
      footballer.scale.setScalar(this.stature);
      this.onPitch.set(player.id, footballer);
      this.add(footballer);
    }
  }

  conceal(id: number): void {
    this.onPitch.get(id)?.conceal();
  }

  private footballerFor(player: FramePlayer): Footballer {
    const looks = [player.id, player.team, player.keeper, player.number].join();
    const footballer = this.built.get(looks) ?? new Footballer(this.rig, player, this.look);
    this.built.set(looks, footballer);
    return footballer;
  }
}
