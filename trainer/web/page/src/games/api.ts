// The gateway's routes for saved games. Each function rejects with an Error whose message is fit to show.
import type { Entry, Frame, GameDetails, Note, Unreadable, Wanted } from "../../messages.generated";

export const MAX_FILM_ROWS = 600;
export const MAX_UPLOAD_BYTES = 32_000_000;
const NO_STATION = "The station does not answer. Check that it is running, and try again.";

const at = (id: string, rest = "") => `games/${encodeURIComponent(id)}${rest}`;

export const listGames = () => json<Entry[]>("GET", "games");
export const listUnreadable = () => json<Unreadable[]>("GET", "unreadable-games");
export const createGame = (wanted: Wanted) => json<Entry>("POST", "games", wanted);
export const getGame = (id: string) => json<GameDetails>("GET", at(id));
export const renameGame = (id: string, name: string) => json<Entry>("PATCH", at(id), { name });
export const getNotes = (id: string) => json<Note[]>("GET", at(id, "/notes"));
export const putNote = (id: string, note: Note) => json<Note>("PUT", at(id, `/notes/${note.id}`), note);
/** Replaces that player's tour, and gives all the game's notes. */
export const makeTour = (id: string, player: number) => json<Note[]>("POST", at(id, "/tour"), { player });
/** For the `href` of a link with `download`. */
export const fileUrl = (id: string) => at(id, "/file");

export function getStaged(id: string, tick: number, seed: number, seconds: number): Promise<Frame[]> {
  return json("GET", at(id, `/staged?tick=${Math.round(tick)}&seed=${seed}&seconds=${seconds}`));
}

/** Rows as trainer/review/film.py lays them out; fewer than `count` at the film's end. */
export async function getFilm(id: string, start: number, count: number): Promise<Float32Array> {
  const answer = await ask("GET", at(id, `/film?start=${start}&count=${count}`));
  return new Float32Array(await answer.arrayBuffer().catch(unanswered));
}

/** A game file, or a clip CSV. */
export async function uploadGame(file: File): Promise<Entry> {
  if (file.size > MAX_UPLOAD_BYTES)
    throw new Error(`That is too large: send at most ${MAX_UPLOAD_BYTES / 1e6} MB.`);
  const answer = await ask("POST", `games/upload?name=${encodeURIComponent(file.name)}`, file);
  return answer.json().catch(unanswered);
}

export async function deleteGame(id: string): Promise<void> {
  await ask("DELETE", at(id));
}

export async function deleteNote(id: string, noteId: string): Promise<void> {
  await ask("DELETE", at(id, `/notes/${noteId}`));
}

async function json<T>(method: string, url: string, body?: object): Promise<T> {
  const sent = body && new Blob([JSON.stringify(body)], { type: "application/json" });
  return (await ask(method, url, sent)).json().catch(unanswered);
}

async function ask(method: string, url: string, body?: Blob): Promise<Response> {
  const answer = await fetch(url, { method, body: body ?? null }).catch(unanswered);
  if (answer.ok) return answer;
  const isJson = answer.headers.get("Content-Type")?.includes("json"); // the access guard answers in plain text
  throw new Error(isJson ? (await answer.json()).error : await answer.text());
}

function unanswered(): never {
  throw new Error(NO_STATION);
}
