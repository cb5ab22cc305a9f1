// Changes to notes that the station has not yet stored. They are sent from any page, and only as their author.
import { isFree } from "../rider/signed_in";
import type { Station } from "../station/station";
import {
  type Author,
  editNote,
  getAuthor,
  isFinal,
  isGone,
  isShutOut,
  type Version,
  wasChangedMeanwhile,
} from "./api";
import { AuthoredStore, type Place } from "./authored_store";
import { Signal } from "./signal";
import { additions, isSame } from "./versions";

export const RETRY_MS = 2000;
const SHUT_OUT: Author = { author: "shut out", is_rider: false };
export const GAME_GONE = "The game has been deleted, or is no longer yours.";

export interface Change extends Place {
  gameName: string;
  /** The stored note that it was made from. */
  was: Version;
  now: Version;
  /** Sent with no answer, so the station may have it. */
  unanswered?: { now: Version };
  /** Why the station will not take it. It is not sent again unasked. */
  refusal?: string;
  /** That it was left behind has been said. */
  isTold?: boolean;
}

/** The open game's notes. */
export interface Watcher {
  game: string;
  noteStored(id: string, now: Version): void;
  noteClashed(id: string, offshoot: Version): void;
}

class Outbox extends Signal {
  /** Why the last attempt failed, if another may not. */
  problem?: string;
  /** Counts the times that the station has passed on. */
  handovers = 0;
  watcher?: Watcher;
  private readonly changes = new AuthoredStore<Change>("unsent-note");
  private author?: Author;
  private lost: Author[] = [];
  private sending?: Promise<void>;

  /** The present author's. */
  get unsent(): Change[] {
    return this.changes.all.filter(
      (change) => change.author === this.author?.author && AuthoredStore.isInTurn(change),
    );
  }

  /** Those whose notes were still unsent when the station passed on. */
  get leftBehind(): Author[] {
    return this.lost.filter(({ author, is_rider }) => !is_rider || author !== this.author?.author);
  }

  /** Until the returned function is called. */
  run(station: Station): () => void {
    let turn: string | undefined;
    const unwatch = station.watch(({ seat }) => {
      if (seat?.turn === turn) return;
      if (turn !== undefined || this.author === SHUT_OUT) this.handOver(undefined);
      turn = seat?.turn;
      AuthoredStore.guestTurn = isFree(seat) ? "" : turn;
      if (seat) this.leaveBehind((entry) => !AuthoredStore.isInTurn(entry));
    });
    const timer = setInterval(this.send, RETRY_MS);
    document.addEventListener("visibilitychange", this.send); // a phone may not wake the page again
    this.send();
    return () => {
      unwatch();
      clearInterval(timer);
      document.removeEventListener("visibilitychange", this.send);
    };
  }

  /** Asks the station, which knows of a new rider before this page is told. */
  async identify(): Promise<Author> {
    const handovers = this.handovers;
    const found = await getAuthor().catch((error) => {
      if (isShutOut(error)) return SHUT_OUT;
      throw error;
    });
    if (handovers !== this.handovers) return this.identify();
    if (this.author && this.author.author !== found.author) this.handOver(found);
    this.author = found;
    this.leaveBehind(({ author }) => author !== found.author);
    return found;
  }

  /** A change to a note that is already waiting keeps its `was`. */
  put(change: Change): void {
    const { was = change.was, unanswered } = this.changes.get(change) ?? {};
    if (!unanswered && isSame(was, change.now)) this.changes.delete(change);
    else this.changes.set({ ...change, was, unanswered });
    this.changed();
  }

  retry(changes: Change[]): void {
    for (const change of changes) this.changes.set({ ...change, refusal: undefined });
    this.changed();
    this.send();
  }

  discard(changes: Change[]): void {
    for (const change of changes) this.changes.delete(change);
    this.changed();
  }

  forgetLeftBehind(): void {
    this.lost = [];
    this.changed();
  }

  /** Ends when everything is stored or refused, or an attempt has failed. */
  send = (): Promise<void> => {
    this.sending ??= this.sendAll().finally(() => {
      this.sending = undefined;
    });
    return this.sending;
  };

  private handOver(author: Author | undefined): void {
    this.handovers++;
    [this.author, this.problem] = [author, undefined];
    this.changed();
  }

  /** A rider's wait for them to come back. A guest never does, so theirs are discarded. */
  private leaveBehind(isOthers: (entry: Place) => boolean): void {
    for (const change of this.changes.all.filter((each) => isOthers(each) && !each.isTold)) {
      this.lost.push({ author: change.author, is_rider: change.is_rider });
      this.changes.set({ ...change, isTold: true });
    }
    AuthoredStore.forget((entry) => !entry.is_rider && isOthers(entry));
    this.changed();
  }

  private async sendAll(): Promise<void> {
    const next = () => this.unsent.find(({ refusal }) => !refusal);
    if (this.author ? !next() && !this.problem : this.changes.all.length === 0) return;
    try {
      if (this.problem || !this.author) await this.identify();
      for (let change = next(); change; change = next()) await this.deliver(change);
      this.problem = undefined;
    } catch (error) {
      this.problem = (error as Error).message;
    }
    this.changed();
  }

  /** The note may be edited again while the answer is awaited. */
  private async deliver(change: Change): Promise<void> {
    const { author, game, id, was } = change;
    const { now } = change.unanswered ?? change;
    const newest = () => this.changes.get(change);
    const watcher = () =>
      this.watcher?.game === game && this.author?.author === author ? this.watcher : undefined;
    this.changes.set({ ...change, unanswered: { now } });
    try {
      await editNote(author, game, id, was, now);
    } catch (error) {
      if (!isFinal(error) && !wasChangedMeanwhile(error)) throw error;
      const mine = newest();
      if (!mine) return;
      if (wasChangedMeanwhile(error)) {
        const offshoot = this.branchOff(mine);
        watcher()?.noteClashed(id, offshoot);
      } else {
        const refusal = isGone(error) ? GAME_GONE : (error as Error).message;
        this.changes.set({ ...mine, unanswered: undefined, refusal });
      }
      return;
    }
    const mine = newest();
    this.changes.delete(change);
    if (mine && !isSame(mine.now, now)) this.changes.set({ ...mine, was: now, unanswered: undefined });
    watcher()?.noteStored(id, now);
  }

  /** Leaves the note to whoever changed it first, and moves what was added here to a new one. */
  private branchOff(change: Change): Version {
    const added = change.now && additions(change.was, change.now);
    this.changes.delete(change);
    if (added) this.changes.set({ ...change, id: added.id, was: null, now: added, unanswered: undefined });
    return added;
  }
}

export const outbox = new Outbox();
