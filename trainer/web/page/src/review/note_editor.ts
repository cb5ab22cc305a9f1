// An open game's notes. An edit shows at once, and waits in the outbox until the station has stored it.
import type { GameDetails, Note } from "../../messages.generated";
import { ifAllowed } from "../screen/use_stored_flag";
import { type Author, editNote, getNotes, isGone, makeTour, removeTour, type Version } from "./api";
import { type Change, outbox, type Watcher } from "./outbox";
import { Signal } from "./signal";
import { blank, find, isSame, type Mark, unlessEmpty, withChange } from "./versions";

export const MAX_TEXT = 500;
const MAX_MARKS = 20;
const MAX_UNDOS = 100;
const POLL_MS = 2000;
const TYPING_PAUSE_MS = 400;
const CLASHED =
  "Someone else changed this note at the same time. Theirs stands, and anything you added is in a new note.";

type Undo = { note: Note; before: Version; after: Version; typed: boolean };

export class NoteEditor extends Signal implements Watcher {
  /** In the order of the game, with the stops of every tour. */
  notes: Note[] = [];
  /** Why the last edit was not taken as it was made. */
  refusal?: string;
  isDeleted = false;
  private stored: Note[];
  private undos: Undo[] = [];
  /** The note that the last clash made. Typing on in it leaves the explanation up. */
  private offshoot?: string;
  private chosen?: string;
  private writes = 0;
  private typingTimer?: number;

  /** Only a note that `isShown` can be drawn or typed on. */
  constructor(
    readonly game: string,
    private readonly details: GameDetails,
    private readonly author: Author,
    private readonly isShown: (note: Note) => boolean,
  ) {
    super();
    this.stored = details.notes;
    this.adoptUnversionedDrafts();
    this.merge();
  }

  get unsent(): Change[] {
    return outbox.unsent.filter(({ author, game }) => author === this.author.author && game === this.game);
  }

  get isSaved(): boolean {
    return this.unsent.length === 0;
  }

  get canUndo(): boolean {
    return this.undos.length > 0;
  }

  /** Follows the outbox and fetches others' notes, until the returned function is called. */
  run(): () => void {
    let polling = false;
    const timer = setInterval(async () => {
      if (polling || document.hidden || this.isDeleted) return;
      polling = true;
      await this.fetch();
      polling = false;
    }, POLL_MS);
    const unlisten = outbox.listen(() => this.merge());
    outbox.watcher = this;
    outbox.changed();
    return () => {
      clearInterval(timer);
      unlisten();
      if (outbox.watcher === this) outbox.watcher = undefined;
      outbox.changed();
    };
  }

  noteStored(id: string, now: Version): void {
    this.setStored(withChange(this.stored, { id, now }));
  }

  noteClashed(id: string, offshoot: Version): void {
    this.undos = this.undos.filter(({ note }) => note.id !== id);
    if (offshoot) this.undos.push({ note: offshoot, before: null, after: offshoot, typed: false });
    this.offshoot = offshoot?.id;
    this.chosen = offshoot?.id;
    this.refusal = CLASHED;
    this.merge();
  }

  /** The one that drawing and typing at this tick add to. The headset's is left alone until it is chosen. */
  openAt(tick: number): Note | undefined {
    const here = this.notes.filter((note) => note.tick === tick && this.isShown(note));
    return here.find(({ id }) => id === this.chosen) ?? here.find(({ source }) => source !== "headset");
  }

  choose(note: Note): void {
    this.chosen = note.id;
    this.changed();
  }

  /** A second circle on the same player takes the first away. */
  draw(tick: number, mark: Mark): void {
    const note = this.openAt(tick) ?? blank(tick);
    const circled = (each: Mark) =>
      each.kind === "circle" && each.at.player !== null ? [each.at.player, each.at.sim] : null;
    const old: Mark[] = note.marks;
    const others = old.filter((each) => !circled(mark) || !isSame(circled(each), circled(mark)));
    const marks = others.length < old.length ? others : [...old, mark];
    if (marks.length > MAX_MARKS) {
      this.refuse(`A note holds ${MAX_MARKS} marks. Step a frame on to start another.`);
    } else {
      this.edit(note, { ...note, marks: marks as Note["marks"] });
    }
  }

  type(tick: number, text: string): void {
    const note = this.openAt(tick) ?? blank(tick);
    this.edit(note, { ...note, text }, true);
  }

  reword(note: Note, text: string): void {
    this.edit(note, { ...note, text });
  }

  remove(note: Note): void {
    this.edit(note, null);
  }

  /** Gives the note that it concerns. */
  undo(): Note | undefined {
    const last = this.undos.pop();
    if (!last) return undefined;
    if (isSame(find(this.notes, last.note.id), last.after)) this.put(last.note.id, last.before, 0);
    else this.refuse("Someone else has changed this note since, so that cannot be undone.");
    return last.note;
  }

  /** This and the next two wait for the station, and cannot be undone. */
  buildTour(player: number): Promise<void> {
    return this.changeTour(player, () => makeTour(this.author.author, this.game, player));
  }

  removeTour(player: number): Promise<void> {
    return this.changeTour(player, () => removeTour(this.author.author, this.game, player));
  }

  removeStop({ id, stop }: Note): Promise<void> {
    return this.changeTour(stop?.player, async () => {
      await editNote(this.author.author, this.game, id, find(this.stored, id), null);
      return withChange(this.stored, { id, now: null });
    });
  }

  private async changeTour(player: number | undefined, request: () => Promise<Note[]>): Promise<void> {
    await outbox.send();
    const waiting = this.unsent.find(({ was }) => was?.stop?.player === player);
    if (waiting)
      throw new Error(`A change to this tour is not saved yet. ${waiting.refusal ?? outbox.problem ?? ""}`);
    const notes = await request();
    const isLeft = ({ note, after }: Undo) =>
      note.stop?.player !== player || isSame(find(notes, note.id), after);
    this.undos = this.undos.filter(isLeft);
    this.setStored(notes);
  }

  private async fetch(): Promise<void> {
    const writes = this.writes;
    try {
      const notes = await getNotes(this.game);
      if (writes === this.writes && !isSame(notes, this.stored)) this.setStored(notes);
    } catch (error) {
      this.isDeleted = isGone(error); // after any other failure, the next poll tries again
      if (this.isDeleted) this.changed();
    }
  }

  private setStored(notes: Note[]): void {
    this.stored = notes;
    this.writes++;
    this.merge();
  }

  private refuse(why: string): void {
    this.refusal = why;
    this.changed();
  }

  private edit(note: Note, edited: Version, typed = false): void {
    const last = this.undos.at(-1);
    const before = find(this.notes, note.id);
    const after = unlessEmpty(edited);
    if (typed && last?.typed && last.note.id === note.id && isSame(last.after, before)) last.after = after;
    else this.undos = [...this.undos.slice(1 - MAX_UNDOS), { note, before, after, typed }];
    this.put(note.id, after, typed ? TYPING_PAUSE_MS : 0);
  }

  private put(id: string, now: Version, waitMs: number, was = find(this.stored, id)): void {
    this.chosen = id;
    if (id !== this.offshoot) this.refusal = undefined;
    outbox.put({ ...this.author, game: this.game, gameName: this.details.about.name, id, was, now });
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout(outbox.send, waitMs);
    this.merge();
  }

  private merge(): void {
    this.notes = [...this.unsent.reduce(withChange, this.stored)].sort((a, b) => a.tick - b.tick);
    this.changed();
  }

  /** The first release kept them by game, with no author. They go to the first who may open that game. */
  private adoptUnversionedDrafts(): void {
    const key = `unsaved-notes-${this.game}`;
    const drafts: [string, Version, Version?][] =
      ifAllowed(() => JSON.parse(localStorage.getItem(key) ?? "")) ?? [];
    for (const [id, now, was] of drafts) this.put(id, now, 0, was);
    ifAllowed(() => localStorage.removeItem(key));
  }
}
