// Picks from each `sound` message those to start: once each, and never late.
import type { Sounds, StartedSound } from "../../messages.generated";

const STALE_S = 0.35;
const REMEMBERS_S = 3;
const LONGEST_GAP_S = 0.25;

export class NewSounds {
  private known = new Set<number>();
  /** How far this clock was ahead of the station's, at each message lately. The least was not held up. */
  private lags: { lagS: number; listenedS: number }[] = [];
  /** It all but stops in a stall, so that what comes after one is judged by what came before. */
  private listenedS = 0;
  private lastAtS = 0;

  take({ started, time_s }: Sounds, nowS: number): StartedSound[] {
    this.listenedS += Math.min(nowS - this.lastAtS, LONGEST_GAP_S);
    this.lastAtS = nowS;
    this.lags = this.lags.filter(({ listenedS }) => this.listenedS - listenedS < REMEMBERS_S);
    this.lags.push({ lagS: nowS - time_s, listenedS: this.listenedS });
    const stationS = nowS - Math.min(...this.lags.map(({ lagS }) => lagS));
    const fresh = started.filter((sound) => !this.known.has(sound.id) && stationS - sound.time_s < STALE_S);
    this.known = new Set(started.map(({ id }) => id));
    return fresh;
  }
}
