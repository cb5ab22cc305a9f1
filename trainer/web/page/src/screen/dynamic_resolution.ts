// Trades pixels for frames on a machine that cannot keep up.
const LEAST = 0.35;
const STEP = 0.75;
const SLOW_MS = 40; // a phone that is saving power holds 33 whatever it draws
const QUICK_MS = 19;
const LOWER_AFTER_MS = 500;
const FIRST_RAISE_AFTER_MS = 4000;
const STALL_MS = 250; // one long stall counts for no more

export class DynamicResolution {
  /** Of the screen's pixels, along each side. */
  share = 1;
  private slowMs = 0;
  private quickMs = 0;
  private raiseAfterMs = FIRST_RAISE_AFTER_MS;

  /** Takes the time from one drawn frame to the next. */
  note(frameMs: number): void {
    this.slowMs = Math.max(0, this.slowMs + (frameMs > SLOW_MS ? Math.min(frameMs, STALL_MS) : -frameMs));
    this.quickMs = frameMs < QUICK_MS ? this.quickMs + frameMs : this.quickMs * 0.9;
    if (this.slowMs > LOWER_AFTER_MS) {
      this.change(STEP);
    } else if (this.quickMs > this.raiseAfterMs && this.share < 1) {
      this.change(1 / STEP);
      this.raiseAfterMs *= 1.5; // so that a machine on the edge does not see-saw
    }
  }

  private change(factor: number): void {
    this.share = Math.min(1, Math.max(LEAST, this.share * factor));
    this.slowMs = this.quickMs = 0;
  }
}
