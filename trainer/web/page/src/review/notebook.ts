// A game's notes. An edit shows at once, and stays in this browser until the station has stored it.
import type { Arrow, Circle, Note } from "../../messages.generated";
import { getNotes, swapNote, wasChangedMeanwhile } from "../games/api";
import { Signal } from "./signal";

export type Mark = Arrow | Circle;

export const MAX_TEXT = 500;
const MAX_MARKS = 20;
const MAX_UNDOS = 100;
const POLL_MS = 2000;
const TYPING_PAUSE_MS = 400;
const CLASHED =
  "Someone else changed this note at the same time. Theirs stands, and anything you added is in a new note.";

/** Null stands for no such note. */
type Version = Note | null;

export class Notebook extends Signal {
  /** In the order of the game. */
  notes: Note[] = [];
  /** Why the last edit is not saved. */
  problem?: string;
  /** Why the last edit was not taken as it was made. */
  refusal?: string;
  private readonly unsaved = new Map<string, Version>();
  /** The stored note that each unsaved one was made from. */
  private readonly bases = new Map<string, Version>();
  private undos: { id: string; tick: number; before: Version; after: Version; typed: boolean }[] = [];
  /** The note that the last clash made. Typing on in it leaves the explanation up. */
  private offshoot?: string;
  private chosen?: string;
  private writes = 0;
  private saving?: Promise<void>;
  private typingTimer?: number;

  constructor(
    private readonly id: string,
    private stored: Note[],
  ) {
    super();
    const drafts: [string, Version, Version?][] = JSON.parse(localStorage.getItem(this.draftKey) ?? "[]");
    for (const [noteId, note, base = find(stored, noteId)] of drafts) {
      this.unsaved.set(noteId, note);
      this.bases.set(noteId, base);
    }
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
      this.refuse(`A note holds ${MAX_MARKS} marks. Step a frame on to start another.`);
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

  /** Gives the tick of the note that it concerns. */
  undo(): number | undefined {
    const last = this.undos.pop();
    if (!last) return undefined;
    if (isSame(find(this.notes, last.id), last.after)) this.put(last.id, last.before, 0);
    else this.refuse("Someone else has changed this note since, so that cannot be undone.");
    return last.tick;
  }

  /** Ends when everything has been tried once. */
  save(): Promise<void> {
    this.saving ??= this.send().finally(() => {
      this.saving = undefined;
    });
    return this.saving;
  }

  private refuse(why: string): void {
    this.refusal = why;
    this.changed();
  }

  private edit({ id, tick }: Note, edited: Version, typed = false): void {
    const last = this.undos.at(-1);
    const before = find(this.notes, id);
    const after = unlessEmpty(edited);
    if (typed && last?.typed && last.id === id && isSame(last.after, before)) last.after = after;
    else this.undos = [...this.undos.slice(1 - MAX_UNDOS), { id, tick, before, after, typed }];
    this.put(id, after, typed ? TYPING_PAUSE_MS : 0);
  }

  private put(id: string, note: Version, waitMs: number): void {
    this.chosen = id;
    if (id !== this.offshoot) this.refusal = undefined;
    if (!this.unsaved.has(id)) this.bases.set(id, find(this.stored, id));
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
        await swapNote(this.id, id, this.bases.get(id) ?? null, note);
      } catch (error) {
        if (wasChangedMeanwhile(error)) this.branchOff(id);
        else problem = (error as Error).message;
        continue;
      }
      this.writes++;
      this.stored = withChange(this.stored, [id, note]);
      this.bases.set(id, note);
      const newest = this.unsaved.get(id) ?? null;
      this.unsaved.delete(id);
      if (newest !== note) this.unsaved.set(id, newest); // edited meanwhile, so this loop meets it again
    }
    this.problem = problem;
    this.merge();
  }

  /** Leaves the note to whoever changed it first, and moves what was added here to a new one. */
  private branchOff(id: string): void {
    const mine = this.unsaved.get(id);
    const added = mine && unlessEmpty(additions(this.bases.get(id) ?? null, mine));
    this.unsaved.delete(id);
    this.undos = this.undos.filter((undo) => undo.id !== id);
    if (added) this.edit(added, added);
    this.offshoot = added?.id;
    this.refuse(CLASHED);
  }

  private merge(): void {
    this.notes = [...[...this.unsaved].reduce(withChange, this.stored)].sort((a, b) => a.tick - b.tick);
    this.changed();
    const drafts = [...this.unsaved].map(([id, note]) => [id, note, this.bases.get(id)]);
    if (this.isSaved) localStorage.removeItem(this.draftKey);
    else localStorage.setItem(this.draftKey, JSON.stringify(drafts));
  }

  private get draftKey(): string {
    return `unsaved-notes-${this.id}`;
  }
}

const find = (notes: Note[], id: string): Version => notes.find((note) => note.id === id) ?? null;
const unlessEmpty = (note: Version): Version =>
  note?.text || note?.marks.length || note?.stop ? note : null;

/** By value, whatever the order of the keys: the station's differs from the page's. */
function isSame(one: object | null, other: object | null): boolean {
  const inOrder = (_: string, value: unknown) =>
    value instanceof Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  return JSON.stringify(one, inOrder) === JSON.stringify(other, inOrder);
}

/** As a new note. */
function additions(base: Version, note: Note): Note {
  const old: Mark[] = base?.marks ?? [];
  const marks = (note.marks as Mark[]).filter((mark) => !old.some((each) => isSame(each, mark)));
  return {
    ...blank(note.tick),
    text: note.text === base?.text ? "" : note.text,
    marks: marks as Note["marks"],
  };
}

function withChange(notes: Note[], [id, note]: [string, Version]): Note[] {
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
