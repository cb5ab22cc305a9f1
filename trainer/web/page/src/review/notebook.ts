// A game's notes. An edit shows at once, and stays in this browser until the station has stored it.
import type { Arrow, Circle, Note } from "../../messages.generated";
import { deleteNote, getNotes, putNote } from "../games/api";
import { Signal } from "./signal";

export type Mark = Arrow | Circle;

export const MAX_TEXT = 500;
const MAX_MARKS = 20;
const MAX_UNDOS = 100;
const POLL_MS = 2000;
const TYPING_PAUSE_MS = 400;

export class Notebook extends Signal {
  /** In the order of the game. */
  notes: Note[] = [];
  /** Why the last edit is not saved. */
  problem?: string;
  /** Why the last mark was not taken. */
  refusal?: string;
  /** Null is a note to delete. */
  private readonly unsaved: Map<string, Note | null>;
  private readonly undos: { id: string; tick: number; before: Note | null; typed: boolean }[] = [];
  private chosen?: string;
  private writes = 0;
  private saving?: Promise<void>;
  private typingTimer?: number;

  constructor(
    private readonly id: string,
    private stored: Note[],
  ) {
    super();
    this.unsaved = new Map(JSON.parse(localStorage.getItem(this.draftKey) ?? "[]"));
    this.merge();
  }

  get isSaved(): boolean {
    return this.unsaved.size === 0;
  }

  get canUndo(): boolean {
    return this.undos.length > 0;
  }

  /** Retries what is unsaved and fetches others' notes, until the returned function is called. */
  run(): () => void {
    let polling = false;
    const timer = setInterval(async () => {
      if (polling || document.hidden) return;
      polling = true;
      await this.save();
      const writes = this.writes;
      const notes = await getNotes(this.id).catch(() => undefined); // the next poll tries again
      if (notes && writes === this.writes) this.setStored(notes);
      polling = false;
    }, POLL_MS);
    return () => clearInterval(timer);
  }

  setStored = (notes: Note[]): void => {
    if (JSON.stringify(notes) === JSON.stringify(this.stored)) return;
    this.stored = notes;
    this.writes++;
    this.merge();
  };

  /** The one that drawing and typing at this tick add to. The headset's is left alone until it is chosen. */
  openAt(tick: number): Note | undefined {
    const here = this.notes.filter((note) => note.tick === tick);
    return here.find(({ id }) => id === this.chosen) ?? here.find(({ source }) => source !== "headset");
  }

  choose(note: Note): void {
    this.chosen = note.id;
    this.changed();
  }

  /** A second circle on the same player takes the first away. */
  draw(tick: number, mark: Mark): void {
    const note = this.openAt(tick) ?? blank(tick);
    const circled = (each: Mark) => (each.kind === "circle" ? each.at.player : null);
    const old: Mark[] = note.marks;
    const others = old.filter((each) => circled(mark) === null || circled(each) !== circled(mark));
    const marks = others.length < old.length ? others : [...old, mark];
    if (marks.length > MAX_MARKS) {
      this.refusal = `A note holds ${MAX_MARKS} marks. Step a frame on to start another.`;
      this.changed();
    } else {
      this.edit(note, { ...note, marks: marks as Note["marks"] });
    }
  }

  type(tick: number, text: string): void {
    const note = this.openAt(tick) ?? blank(tick);
    this.edit(note, { ...note, text }, true);
  }

  remove(note: Note): void {
    this.edit(note, null);
  }

  /** Gives the tick of the note that it changed. */
  undo(): number | undefined {
    const last = this.undos.pop();
    if (last) this.put(last.id, last.before, 0);
    return last?.tick;
  }

  /** Ends when everything has been tried once. */
  save(): Promise<void> {
    this.saving ??= this.send().finally(() => {
      this.saving = undefined;
    });
    return this.saving;
  }

  private edit({ id, tick }: Note, after: Note | null, typed = false): void {
    const last = this.undos.at(-1);
    const before = this.notes.find((note) => note.id === id) ?? null;
    if (!(typed && last?.typed && last.id === id)) this.undos.push({ id, tick, before, typed });
    if (this.undos.length > MAX_UNDOS) this.undos.shift();
    const isEmpty = !after?.text && !after?.marks.length && !after?.stop;
    this.put(id, isEmpty ? null : after, typed ? TYPING_PAUSE_MS : 0);
  }

  private put(id: string, note: Note | null, waitMs: number): void {
    this.chosen = id;
    this.refusal = undefined;
    this.unsaved.set(id, note);
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout(() => this.save(), waitMs);
    this.merge();
  }

  private async send(): Promise<void> {
    if (this.isSaved) return;
    let problem: string | undefined;
    for (const [id, note] of this.unsaved) {
      try {
        if (note) await putNote(this.id, note);
        else if (this.stored.some((each) => each.id === id)) await deleteNote(this.id, id);
      } catch (error) {
        problem = (error as Error).message;
        continue;
      }
      this.writes++;
      this.stored = withChange(this.stored, [id, note]);
      const newest = this.unsaved.get(id) ?? null;
      this.unsaved.delete(id);
      if (newest !== note) this.unsaved.set(id, newest); // edited meanwhile, so this loop meets it again
    }
    this.problem = problem;
    this.merge();
  }

  private merge(): void {
    this.notes = [...[...this.unsaved].reduce(withChange, this.stored)].sort((a, b) => a.tick - b.tick);
    this.changed();
    if (this.isSaved) localStorage.removeItem(this.draftKey);
    else localStorage.setItem(this.draftKey, JSON.stringify([...this.unsaved]));
  }

  private get draftKey(): string {
    return `unsaved-notes-${this.id}`;
  }
}

function withChange(notes: Note[], [id, note]: [string, Note | null]): Note[] {
  const place = notes.findIndex((each) => each.id === id);
  const changed = [...notes];
  changed.splice(place < 0 ? notes.length : place, 1, ...(note ? [note] : []));
  return changed;
}

function blank(tick: number): Note {
  // randomUUID needs HTTPS, which a phone on the station's network does not have.
  const id = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
  return { id, tick, text: "", marks: [], source: "page", stop: null };
}
