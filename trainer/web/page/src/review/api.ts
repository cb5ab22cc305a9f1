// The gateway's routes for a game's notes and tours. A change names its author, and is refused as anyone else's.
import type { KeyEvent, Note } from "../../messages.generated";
import { gamePath } from "../games/api";
import { hasStatus, json, request } from "../requests";

/** Null stands for no such note. */
export type Version = Note | null;
/** Whoever has the station. A rider's `author` is the same at every visit, and a guest's never returns. */
export type Author = { author: string; is_rider: boolean };

const NOT_FOUND = 404;
const CHANGED_MEANWHILE = 412;
const SHUT_OUT = [401, 403];
const FINAL = [400, 403, NOT_FOUND, 413];

const notesOf = (game: string) => gamePath(game, "/notes");
const tourOf = (game: string) => gamePath(game, "/tour");
const by = (author: string) => `?${new URLSearchParams({ author })}`;

export const getAuthor = () => json<Author>("GET", "game-author");
export const getNotes = (game: string) => json<Note[]>("GET", notesOf(game));
/** Worded for that player as "you". */
export const getKeyEvents = (game: string, you: number | null) =>
  json<KeyEvent[]>("GET", gamePath(game, `/key-events/${you ?? ""}`));

/** Refused if it clashes with someone else's change since the note `was` so. */
export async function editNote(author: string, game: string, id: string, was: Version, now: Version) {
  await request("PATCH", `${notesOf(game)}/${id}${by(author)}`, { was, now });
}

/** Gives all the game's notes, as does `removeTour`. */
export const makeTour = (author: string, game: string, player: number) =>
  json<Note[]>("POST", `${tourOf(game)}${by(author)}`, { player });
export const removeTour = (author: string, game: string, player: number) =>
  json<Note[]>("DELETE", `${tourOf(game)}/${player}${by(author)}`);

export const wasChangedMeanwhile = (error: unknown) => hasStatus(error, CHANGED_MEANWHILE);
export const isGone = (error: unknown) => hasStatus(error, NOT_FOUND);
export const isShutOut = (error: unknown) => SHUT_OUT.some((status) => hasStatus(error, status));
/** Asking again would get the same answer. */
export const isFinal = (error: unknown) => FINAL.some((status) => hasStatus(error, status));
