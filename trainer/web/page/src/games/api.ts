// The gateway's routes for saved games.
import type { Entry, Frame, GameDetails, GameRequest, Unreadable } from "../../messages.generated";
import { json, request, unanswered } from "../requests";

const MAX_UPLOAD_BYTES = 32_000_000;

export const gamePath = (id: string, rest = "") => `games/${encodeURIComponent(id)}${rest}`;

export const listGames = () => json<Entry[]>("GET", "games");
export const listUnreadable = () => json<Unreadable[]>("GET", "unreadable-games");
export const createGame = (wanted: GameRequest) => json<Entry>("POST", "games", wanted);
export const getGame = (id: string) => json<GameDetails>("GET", gamePath(id));
export const renameGame = (id: string, name: string) => json<Entry>("PATCH", gamePath(id), { name });
export const fileUrl = (id: string) => gamePath(id, "/file");

export function getStaged(id: string, tick: number, seed: number, seconds: number): Promise<Frame[]> {
  return json("GET", gamePath(id, `/staged?tick=${Math.round(tick)}&seed=${seed}&seconds=${seconds}`));
}

/** Rows as trainer/review/frames.py lays them out; fewer than `count` at the recording's end. */
export async function getFrames(id: string, start: number, count: number): Promise<Float32Array> {
  const answer = await request("GET", gamePath(id, `/film?start=${start}&count=${count}`));
  return new Float32Array(await answer.arrayBuffer().catch(unanswered));
}

/** A game file, or a clip CSV. */
export async function uploadGame(file: File): Promise<Entry> {
  if (file.size > MAX_UPLOAD_BYTES)
    throw new Error(`That is too large: send at most ${MAX_UPLOAD_BYTES / 1e6} MB.`);
  return json("POST", `games/upload?name=${encodeURIComponent(file.name)}`, file);
}

export async function deleteGame(id: string): Promise<void> {
  await request("DELETE", gamePath(id));
}
