// What this browser keeps about games, by author, so that one rider never finds another's.
import { ifAllowed } from "../screen/use_stored_flag";
import type { Author } from "./api";

const VERSION = 1;
const KEPT_MS = 30 * 24 * 3600 * 1000;

export interface Place extends Author {
  game: string;
  /** Of a note, or whatever else tells a game's entries apart. */
  id: string;
  /** For one who is not signed in: the `guestTurn` in which it was written. */
  turn?: string;
}

/** In localStorage, an item to an entry. Where that is forbidden or full, it lasts as long as the page. */
export class AuthoredStore<T extends Place> {
  /** The seat's turn; empty while the seat is free, which a restart leaves it. Undefined until it is known. */
  static guestTurn?: string;
  private static readonly stores: AuthoredStore<Place>[] = [];
  private readonly entries = new Map<string, T>();

  constructor(private readonly name: string) {
    AuthoredStore.stores.push(this);
    for (const key of ifAllowed(() => Object.keys(localStorage)) ?? []) {
      if (!key.startsWith(`${name}/`)) continue;
      const item = ifAllowed(() => JSON.parse(localStorage.getItem(key) ?? ""));
      if (item?.v !== VERSION) continue;
      if (Date.now() - item.atMs < KEPT_MS) this.entries.set(key, item.entry);
      else localStorage.removeItem(key);
    }
  }

  /** A home's own screen is one author for all its guests, so their turns tell them apart. */
  static isInTurn({ turn }: Place): boolean {
    return turn === undefined || turn === AuthoredStore.guestTurn;
  }

  /** From every store. */
  static forget(isOver: (entry: Place) => boolean): void {
    for (const store of AuthoredStore.stores) {
      for (const entry of store.all.filter(isOver)) store.delete(entry);
    }
  }

  get all(): T[] {
    return [...this.entries.values()];
  }

  get(place: Place): T | undefined {
    const entry = this.entries.get(this.keyOf(place));
    return entry && AuthoredStore.isInTurn(entry) ? entry : undefined;
  }

  set(written: T): void {
    const entry = written.is_rider ? written : { ...written, turn: written.turn ?? AuthoredStore.guestTurn };
    const key = this.keyOf(entry);
    this.entries.set(key, entry);
    ifAllowed(() => localStorage.setItem(key, JSON.stringify({ v: VERSION, atMs: Date.now(), entry })));
  }

  delete(place: Place): void {
    this.entries.delete(this.keyOf(place));
    ifAllowed(() => localStorage.removeItem(this.keyOf(place)));
  }

  private keyOf({ author, game, id }: Place): string {
    return [this.name, author, game, id].join("/");
  }
}
