// What the station has been told to start with, and how long it will remember. The form must not outlast that:
// it would show a rider, while the pedals started a guest without that rider's cap.
import type { Session } from "../../messages.generated";
import LAPSES from "./lapses.json";

export class ToldChoices<Choices> {
  private lapseAtMs = Number.POSITIVE_INFINITY;

  /** The station has `told` already, and a repeat would undo what the headset's menu has chosen since. */
  constructor(private told: Choices | undefined) {}

  /** Says whether they are news. */
  tell(choices: Choices, nowMs: number): boolean {
    if (choices === this.told) return false;
    this.told = choices;
    this.lapseAtMs = nowMs + LAPSES.choice_s * 1000;
    return true;
  }

  /** A start uses a choice up, and the last rider's cap outlives the finish only briefly. */
  enter(phase: Session["phase"], nowMs: number): void {
    if (phase === "finished") this.lapseAtMs = nowMs + LAPSES.after_finish_s * 1000;
    else if (phase !== "idle") this.lapseAtMs = Number.POSITIVE_INFINITY;
  }

  hasLapsed(nowMs: number): boolean {
    return nowMs >= this.lapseAtMs;
  }

  /** A station that has restarted knows nothing. */
  forget(): void {
    this.told = undefined;
  }
}
