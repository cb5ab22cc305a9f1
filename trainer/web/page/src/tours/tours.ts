// Whose tour is on show, and the words being typed for its stops. Both outlast leaving the game.
import type { Note } from "../../messages.generated";
import type { Author } from "../review/api";
import { AuthoredStore, type Place } from "../review/authored_store";
import { Signal } from "../review/signal";

type Choice = Place & { player: number; isHidden: boolean };
/** `saidBefore` is what the stop said when the editing began. */
export type Draft = { text: string; saidBefore: string };

const choices = new AuthoredStore<Choice>("tour-shown");
const drafts = new AuthoredStore<Place & Draft>("stop-draft");

export class Tours extends Signal {
  private readonly place: Place;
  private opening?: number;

  /** `allNotes` gives the stops of every tour, in the order of the game. */
  constructor(
    game: string,
    author: Author,
    private readonly you: number | null,
    private readonly allNotes: () => Note[],
  ) {
    super();
    this.place = { ...author, game, id: "" };
    if (!this.isHidden && this.stops.length === 0) choices.delete(this.place);
  }

  /** Those who have a tour: you first, then in the cast's order, as trainer/review/tours/stops.py has it. */
  get players(): number[] {
    const players = new Set(this.allNotes().flatMap(({ stop }) => (stop ? [stop.player] : [])));
    return [...players].sort((a, b) => Number(b === this.you) - Number(a === this.you) || a - b);
  }

  /** Whom the panel is about, whether or not he has a tour. */
  get player(): number | null {
    this.opening ??= this.players[0]; // a tour that someone else builds later does not take its place
    return choices.get(this.place)?.player ?? this.opening ?? this.you;
  }

  get stops(): Note[] {
    const player = this.player;
    return this.allNotes().filter(({ stop }) => stop?.player === player);
  }

  /** The player whose tour is on show. */
  get shown(): number | null {
    return this.isHidden || this.stops.length === 0 ? null : this.player;
  }

  private get isHidden(): boolean {
    return choices.get(this.place)?.isHidden ?? false;
  }

  shows(note: Note): boolean {
    return !note.stop || (note.stop.player === this.player && !this.isHidden);
  }

  choose(player: number, isHidden = false): void {
    choices.set({ ...this.place, player, isHidden });
    this.changed();
  }

  /** A tap on a player offers his tour, but neither opens nor closes one. */
  offer(player: number): void {
    if (this.shown === null) this.choose(player, this.isHidden || this.players.includes(player));
  }

  draftOf({ id }: Note): Draft | undefined {
    return drafts.get({ ...this.place, id });
  }

  setDraft({ id }: Note, draft: Draft | undefined): void {
    if (draft) drafts.set({ ...this.place, ...draft, id });
    else drafts.delete({ ...this.place, id });
    this.changed();
  }
}
