// One open game: all that the parts of the review share.
import type { Frame, GameDetails, KeyEvent, Lineup, Note, NoteSpot } from "../../messages.generated";
import { Tours } from "../tours/tours";
import { type Author, getKeyEvents } from "./api";
import { spotsOf } from "./marks";
import { beside } from "./moments";
import { NoteEditor } from "./note_editor";
import { Playhead } from "./playhead";

type View = { notes: Note[]; cast: Lineup };

export class OpenGame {
  readonly noteEditor: NoteEditor;
  readonly tours: Tours;
  readonly playhead: Playhead;
  /** Worded for the "you" of the cast. */
  keyEvents: KeyEvent[] = [];
  private view?: View;
  private keyEventsFor?: Lineup;

  constructor(
    readonly id: string,
    readonly game: GameDetails,
    author: Author,
  ) {
    this.noteEditor = new NoteEditor(id, game, author, (note) => this.tours.shows(note));
    this.tours = new Tours(id, author, game.about.cast.you, () => this.noteEditor.notes);
    this.playhead = new Playhead(id, game, {
      ticks: () => this.notes.map(({ tick }) => tick),
      spotsAt: (tick, frame) => this.spotsAt(tick, frame),
    });
    this.noteEditor.listen(() => this.look());
    this.tours.listen(() => {
      this.look();
      this.playhead.show();
    });
  }

  /** People's own, and the stops of the tour on show. */
  get notes(): Note[] {
    return (this.view ?? this.look()).notes;
  }

  /** A tour speaks to its player as "you". */
  get cast(): Lineup {
    return (this.view ?? this.look()).cast;
  }

  eventsOf(...kinds: string[]): KeyEvent[] {
    return this.keyEvents.filter(({ kind }) => kinds.includes(kind));
  }

  /** Does nothing if they are the present cast's already. */
  async loadKeyEvents(): Promise<void> {
    const { cast } = this;
    if (cast === this.keyEventsFor) return;
    const events = await getKeyEvents(this.id, cast.you);
    if (cast !== this.cast) return;
    [this.keyEvents, this.keyEventsFor] = [events, cast];
    this.tours.changed();
  }

  jump(among: { tick: number }[], way: 1 | -1): void {
    const moment = beside(among, this.playhead.tick, way);
    if (moment) this.playhead.jumpTo(moment.tick);
  }

  /** Goes to what it undid, so that nothing changes unseen. */
  undo(): void {
    const note = this.noteEditor.undo();
    if (note?.stop) this.tours.choose(note.stop.player);
    if (note && note.tick !== this.playhead.tick) this.playhead.jumpTo(note.tick);
  }

  private look(): View {
    const { about } = this.game;
    const you = this.tours.shown ?? about.cast.you;
    const cast = this.view?.cast.you === you ? this.view.cast : { ...about.cast, you };
    this.view = { cast, notes: this.noteEditor.notes.filter((note) => this.tours.shows(note)) };
    return this.view;
  }

  /** What is marked, where a player marked in the sim really was, and a stop's own player. */
  private spotsAt(tick: number, frame: Frame): NoteSpot[] {
    const notes = this.notes.filter((note) => note.tick === tick);
    const spots = notes.flatMap(spotsOf);
    const players = [
      ...spots.map(({ player, sim }) => sim && player),
      ...notes.map(({ stop }) => stop?.player),
    ];
    const standing = frame.players.filter(({ id }) => players.includes(id));
    return [...spots, ...standing.map(({ id, x_m, y_m }) => ({ x_m, y_m, player: id, sim: null }))];
  }
}
