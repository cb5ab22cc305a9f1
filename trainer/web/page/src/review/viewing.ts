// One open game: all that the parts of the review share.
import type { GameDetails } from "../../messages.generated";
import { spotsOf } from "./marks";
import { beside, type Moments, momentsOf } from "./moments";
import { Notebook } from "./notebook";
import { Projector } from "./projector";

export class Viewing {
  readonly notebook: Notebook;
  readonly projector: Projector;
  readonly moments: Moments;

  constructor(
    readonly id: string,
    readonly game: GameDetails,
  ) {
    this.moments = momentsOf(game);
    this.notebook = new Notebook(id, game.notes);
    this.projector = new Projector(id, game, (tick) =>
      this.notebook.notes.filter((note) => note.tick === tick).flatMap(spotsOf),
    );
  }

  jump(among: { tick: number }[], way: 1 | -1): void {
    const moment = beside(among, this.projector.tick, way);
    if (moment) this.projector.jumpTo(moment.tick);
  }

  /** Goes to what it undid, so that nothing changes unseen. */
  undo(): void {
    const tick = this.notebook.undo();
    if (tick !== undefined && tick !== this.projector.tick) this.projector.jumpTo(tick);
  }
}
