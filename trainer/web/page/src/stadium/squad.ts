// The players of one frame, in three draw calls however many they are.
import { Group, MathUtils, Vector3 } from "three";
import type { Frame, FramePlayer } from "../../messages.generated";
import { shownPlayers } from "../station/playback";
import { bodies, type Instanced, type Look, shadows } from "./bodies";
import { energyBars } from "./energy_bars";
import { type PlayerRow, PlayerTable, SHOWN } from "./player_table";
import { Poser } from "./poser";
import type { Rig } from "./rig";

const TICKS_PER_S = 60;
const MAX_FLOWING_STEP_S = 0.1;
const HIPS_BELOW_EYES_M = 0.6; // at least, however low the eyes are set or high he jumps

export class Squad extends Group {
  /** 1 is life size. */
  stature = 1;
  private readonly table: PlayerTable;
  private readonly meshes: Instanced[];
  private readonly posers = new Map<number, Poser>();
  private readonly size = new Vector3();
  private players: FramePlayer[] = [];
  private rows: PlayerRow[] = [];
  private shownS = Number.NEGATIVE_INFINITY;

  /** They have energy bars only if those are given a size. 1 suits a screen. */
  constructor(
    private readonly rig: Rig,
    look: Look,
    barSize?: number,
  ) {
    super();
    this.table = new PlayerTable(rig);
    this.meshes = [bodies(rig, this.table, look)];
    if (look === "solid") this.meshes.push(shadows(rig, this.table));
    if (barSize) this.meshes.push(energyBars(this.table, barSize));
    this.add(...this.meshes);
  }

  show(frame?: Frame): void {
    this.players = frame ? shownPlayers(frame) : [];
    for (const { geometry } of this.meshes) geometry.instanceCount = this.players.length;
    if (!frame) return;
    const timeS = frame.tick / TICKS_PER_S;
    const flowing = timeS >= this.shownS && timeS - this.shownS <= MAX_FLOWING_STEP_S;
    this.shownS = timeS;
    this.rows = this.table.take(this.players.length);
    this.size.setScalar(this.stature);
    this.players.forEach((player, index) => {
      const [row, poser] = [this.rows[index] as PlayerRow, this.poserOf(player.id)];
      row.describe(player, player.in_focus && player.id !== frame.you, frame.away_kit);
      poser.pose(player, timeS, flowing);
      poser.write(row.joints, player, this.size);
    });
  }

  /** Until the next `show`, only his shadow is drawn, and his legs too if it says how high his eyes are. */
  conceal(id: number, eyesM?: number): void {
    const index = this.players.findIndex((player) => player.id === id);
    const [player, row] = [this.players[index], this.rows[index]];
    if (!player || !row) return;
    row.shown = eyesM === undefined ? SHOWN.shadow : SHOWN.legs;
    if (eyesM === undefined) return;
    const poser = this.poserOf(id);
    const squash = MathUtils.clamp((eyesM - HIPS_BELOW_EYES_M) / Math.max(poser.hipsHeightM, 0.1), 0.1, 1);
    poser.write(row.joints, player, this.size.set(1, squash, 1));
  }

  /** Where each of a shown player's joints is. */
  joints(id: number): [string, Vector3][] {
    const player = this.players.find((each) => each.id === id);
    return player ? this.poserOf(id).places(player) : [];
  }

  private poserOf(id: number): Poser {
    const poser = this.posers.get(id) ?? new Poser(this.rig);
    this.posers.set(id, poser);
    return poser;
  }
}
