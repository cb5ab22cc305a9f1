// Making, comparing and combining versions of a note.
import type { Arrow, Circle, Note } from "../../messages.generated";
import type { Version } from "./api";

export type Mark = Arrow | Circle;

export const find = (notes: Note[], id: string): Version => notes.find((note) => note.id === id) ?? null;
export const unlessEmpty = (note: Version): Version =>
  note?.text || note?.marks.length || note?.stop ? note : null;

/** By value. The station orders the keys in its own way, and leaves some nulls out. */
export function isSame(one: object | null, other: object | null): boolean {
  const inOrder = (_: string, value: unknown) =>
    value instanceof Object ? Object.fromEntries(Object.entries(value).sort()) : (value ?? undefined);
  return JSON.stringify(one, inOrder) === JSON.stringify(other, inOrder);
}

/** What `note` has that `base` has not, as a new note. */
export function additions(base: Version, note: Note): Version {
  const old: Mark[] = base?.marks ?? [];
  const marks = (note.marks as Mark[]).filter((mark) => !old.some((each) => isSame(each, mark)));
  return unlessEmpty({
    ...blank(note.tick),
    text: note.text === base?.text ? "" : note.text,
    marks: marks as Note["marks"],
  });
}

export function withChange(notes: Note[], { id, now }: { id: string; now: Version }): Note[] {
  const place = notes.findIndex((each) => each.id === id);
  const changed = [...notes];
  changed.splice(place < 0 ? notes.length : place, 1, ...(now ? [now] : []));
  return changed;
}

export function blank(tick: number): Note {
  // randomUUID needs HTTPS, which a phone on the station's network may not have.
  const id = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
  return { id, tick, text: "", marks: [], source: "page", stop: null };
}
